// Finds a node by words from its name, and from the names above it.
import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { useKey } from "../controls";
import type { Player } from "../model/player";
import { Box, pathOf, Tree } from "../model/tree";
import { formatCount } from "../text";

const MAX_RESULTS = 50;

/** Each word must be in the node's own text or its path, and one at least in its own. The closest names come first. */
function findBoxes({ boxes }: Tree, query: string): Array<Box> {
	const phrase = query.trim().toLowerCase();
	const words = phrase.split(/\s+/);
	const textOf = ({ name, subtitle }: Box): string => `${name} ${subtitle}`.toLowerCase();
	const rankOf = (box: Box): number => (box.name.toLowerCase() === phrase ? 0 : textOf(box).includes(phrase) ? 1 : 2);
	return boxes
		.filter((box) => words.some((word) => textOf(box).includes(word)))
		.filter((box) => words.every((word) => textOf(box).includes(word) || pathOf(box).toLowerCase().includes(word)))
		.sort((a, b) => rankOf(a) - rankOf(b));
}

export function Search({ player }: { player: Player }): VNode {
	const field = useRef<HTMLInputElement>(null);
	const [query, setQuery] = useState("");
	const [isOpen, setIsOpen] = useState(false);
	const [active, setActive] = useState(0);
	const found = useMemo(() => (query.trim() === "" ? [] : findBoxes(player.tree, query)), [player.tree, query]);
	const listed = found.slice(0, MAX_RESULTS);
	useKey("/", () => field.current!.select());

	const pick = (box: Box): void => {
		field.current!.blur();
		player.show(box);
	};
	const onInput = (text: string): void => {
		setQuery(text);
		setActive(0);
	};
	const onKeyDown = (event: KeyboardEvent): void => {
		if (event.key === "Enter" && listed[active]) pick(listed[active]);
		else if (event.key === "Escape") field.current!.blur();
		else if (event.key === "ArrowDown") setActive(Math.min(active + 1, listed.length - 1));
		else if (event.key === "ArrowUp") setActive(Math.max(active - 1, 0));
		else return;
		event.preventDefault();
	};
	return (
		<div class="search">
			<input
				id="search"
				ref={field}
				type="search"
				placeholder="Find a node ( / )"
				aria-label="Find a node"
				autocomplete="off"
				value={query}
				onInput={({ currentTarget }) => onInput(currentTarget.value)}
				onFocus={() => setIsOpen(true)}
				onBlur={() => setIsOpen(false)}
				onKeyDown={onKeyDown}
			/>
			{isOpen && query.trim() !== "" && (
				// A press would take the focus from the field, and close the list before the click.
				<ul id="found" role="listbox" onMouseDown={(event) => event.preventDefault()}>
					{listed.map((box, index) => (
						<li
							key={box.id}
							role="option"
							aria-selected={index === active}
							ref={(item) => void (index === active && item?.scrollIntoView({ block: "nearest" }))}
							onClick={() => pick(box)}
						>
							{box.name}
							<small>{pathOf(box)}</small>
						</li>
					))}
					{found.length === 0 && <li class="quiet">No node has that name</li>}
					{found.length > MAX_RESULTS && <li class="quiet">and {formatCount(found.length - MAX_RESULTS)} more</li>}
				</ul>
			)}
		</div>
	);
}
