// Buttons that have a key, and the hooks that several parts of the page share.
import type { ComponentChildren, RefObject, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

const KEY_NAMES: Record<string, string> = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" };

/** Such as "e", "Shift+e" or "+". Shift is left out where it only serves to type the character. */
function nameOf({ key, shiftKey }: KeyboardEvent): string {
	if (key.length === 1 && key.toLowerCase() === key.toUpperCase()) return key === "=" ? "+" : key;
	return (shiftKey ? "Shift+" : "") + (key.length === 1 ? key.toLowerCase() : key);
}

/** The key works wherever the focus is, but for a text field, and Space on a button. */
export function useKey(key: string | undefined, run: () => void): void {
	useLayoutEffect(() => {
		if (key === undefined) return;
		const onKey = (event: KeyboardEvent): void => {
			if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return;
			if (nameOf(event) !== key || (key === " " && event.target instanceof HTMLButtonElement)) return;
			event.preventDefault();
			run();
		};
		window.addEventListener("keydown", onKey);
		return () => window.removeEventListener("keydown", onKey);
	});
}

export function useSize(element: RefObject<Element | null>): { width: number; height: number } {
	const [size, setSize] = useState({ width: 0, height: 0 });
	useLayoutEffect(() => {
		const observer = new ResizeObserver(([{ contentRect }]) => setSize(contentRect));
		observer.observe(element.current!);
		return () => observer.disconnect();
	}, []);
	return size;
}

interface CommandProps {
	readonly id: string;
	readonly label: string;
	readonly shortcut?: string;
	readonly isPressed?: boolean;
	readonly isDisabled?: boolean;
	readonly run: () => void;
	/** What the button shows, if not its label. */
	readonly children?: ComponentChildren;
}

export function Command({ id, label, shortcut, isPressed, isDisabled, run, children }: CommandProps): VNode {
	useKey(shortcut, () => isDisabled || run());
	const keyName = shortcut?.replace(/(?<=^|\+)[^+]+$/, (key) => KEY_NAMES[key] ?? key.toUpperCase());
	return (
		<button
			id={id}
			title={keyName ? `${label} (${keyName})` : label}
			aria-label={label}
			aria-pressed={isPressed}
			disabled={isDisabled}
			onClick={() => run()}
		>
			{children ?? label}
		</button>
	);
}
