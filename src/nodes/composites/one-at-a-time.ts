//!native
//!optimize 2
// For composites with one running child at most: the children share their slots, and one more holds its index.
import { column } from "../../core/column";
import type { Compiled, Halt } from "../../core/compiled";
import type { Site } from "../../core/program";
import { numberAt, State } from "../../core/state";

export interface OneAtATime {
	/** Where the running child's index is kept, from the base. */
	readonly indexOffset: number;
	readonly halt: Halt;
	readonly size: number;
	readonly runningChild: (state: State, base: number | undefined) => number | undefined;
}

export function widest(children: ReadonlyArray<Compiled>): number {
	return children.reduce((most, child) => math.max(most, child.size), 0);
}

export function oneAtATime(site: Site, children: ReadonlyArray<Compiled>): OneAtATime {
	const indexOffset = widest(children);
	const halts = column(children, (child) => child.halt);
	site.locateChildren((state, base, index) => (state[base + indexOffset] === index ? base : undefined));
	return {
		indexOffset,
		size: indexOffset + 1,
		halt: (board, agent, state, base) => {
			const running = state[base + indexOffset] as number | false;
			if (running === false) return;
			state[base + indexOffset] = false;
			halts[running](board, agent, state, base);
		},
		runningChild: (state, base) => (base === undefined ? undefined : numberAt(state, base + indexOffset)),
	};
}
