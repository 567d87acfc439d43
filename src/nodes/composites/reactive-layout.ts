//!native
//!optimize 2
// The slots of reactive composites, in which any child may take over from the running one.
//
// While one child is running, any other that is ticked is a challenger. The running child may keep its progress until
// that tick is over, so two children can hold progress at once, but never three. Two banks of slots are enough for all
// of them, and a challenger uses the bank that is free.
import { column } from "../../core/column";
import type { Compiled, Halt, PeekResult } from "../../core/compiled";
import { tickTime } from "../../core/owner";
import type { Locate, NodeBuilderOf } from "../../core/program";
import type { ReactiveSlots } from "../../core/shape";
import { numberAt, State } from "../../core/state";
import { EndsWith, peekRunningChild, widest } from "./one-at-a-time";

export interface ReactiveLayout extends ReactiveSlots {
	readonly size: number;
	readonly halt: Halt;
	readonly peekResult?: PeekResult;
	/** Returns the base for ticking child `index`: its current one if it is running, and otherwise one that is free. */
	readonly baseOf: (state: State, base: number, index: number) => number;
}

export function layOutReactive(
	builder: NodeBuilderOf<"select" | "priority" | "utility" | "reactiveSequence">,
	children: ReadonlyArray<Compiled>,
	endsWith: EndsWith,
): ReactiveLayout {
	const bankSize = widest(children);
	const starts = new Array<number>();
	let sideBySide = 0;
	for (const { size } of children) {
		starts.push(sideBySide);
		sideBySide += size;
	}
	// If that takes no more slots than two banks, each child has slots of its own. Nested selects then do not double in
	// size at every level.
	const banked = sideBySide > 2 * bankSize;
	const indexOffset = banked ? 2 * bankSize : sideBySide;
	const shift = banked ? bankSize : 0;
	const offsets = column(starts, (start) => (banked ? 0 : start));
	const halts = column(children, (child) => child.halt);

	const locate: Locate = (state, base, index) =>
		state[base + indexOffset] === index ? (state[base + indexOffset + 1] as number) : undefined;
	builder.locateChildren(locate);
	builder.timeChildren(() => indexOffset + 2);
	builder.report((state, base) => ({
		runningChild: base === undefined ? undefined : numberAt(state, base + indexOffset),
	}));

	return {
		indexOffset,
		offsets,
		shift,
		size: indexOffset + 3,
		peekResult: peekRunningChild(children, indexOffset, locate, endsWith),
		baseOf: (state, base, index) => {
			const runningBase = state[base + indexOffset + 1] as number;
			if (state[base + indexOffset] === index) return runningBase;
			const childBase = base + offsets[index];
			return childBase === runningBase ? childBase + shift : childBase;
		},
		recordStatus: (board, agent, state, base, index, childBase, status) => {
			const slot = base + indexOffset;
			const previous = state[slot] as number | false;
			const previousBase = state[slot + 1] as number;
			if (status === "running") {
				state[slot] = index;
				state[slot + 1] = childBase;
				if (previous !== index) state[slot + 2] = tickTime(state);
			} else {
				state[slot] = false;
				state[slot + 1] = false;
				state[slot + 2] = false;
			}
			if (previous !== false && previous !== index) halts[previous](board, agent, state, previousBase);
			return status;
		},
		halt: (board, agent, state, base) => {
			const slot = base + indexOffset;
			const running = state[slot] as number | false;
			if (running === false) return;
			const childBase = state[slot + 1] as number;
			state[slot] = false;
			state[slot + 1] = false;
			state[slot + 2] = false;
			halts[running](board, agent, state, childBase);
		},
	};
}
