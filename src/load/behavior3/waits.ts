// Finds a Sequence of two Waits, which finishes in behavior3js only through a leak, and would never finish here.
import type { Definition } from "../../core/program";

export class WaitChecker {
	readonly warnings = new Array<string>();
	/** Definitions that cannot succeed without waiting. */
	private readonly waiting = new Set<Definition>();

	noteAlias(alias: Definition, original: Definition): void {
		if (this.waiting.has(original)) this.waiting.add(alias);
	}

	noteBuiltIn(name: string, built: Definition, children: ReadonlyArray<Definition>, label: string): void {
		const waits = children.filter((child) => this.waiting.has(child)).size();
		const needed = name === "Sequence" || name === "MemSequence" ? 1 : children.size();
		if (name === "Wait" || (waits > 0 && waits >= needed && name !== "Inverter")) this.waiting.add(built);
		if (name === "Sequence" && waits > 1) {
			this.warnings.push(
				`${label} may never finish: a Sequence starts again on every tick, so its first Wait keeps interrupting the next. Use MemSequence.`,
			);
		}
	}
}
