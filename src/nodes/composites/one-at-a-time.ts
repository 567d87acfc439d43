//!native
//!optimize 2
// For composites with one running child at most: the children share their slots, and one more holds its index.
import { column } from "../../core/column";
import type { Compiled, Halt, PeekResult, Result } from "../../core/compiled";
import { tickTime } from "../../core/owner";
import type { Locate, NodeBuilder } from "../../core/program";
import { numberAt, State } from "../../core/state";

export interface OneAtATime {
	/** The slot that holds the running child's index, counted from the base. */
	readonly indexOffset: number;
	/** The slot that holds the time at which the running child was entered, or false if only one child can run. */
	readonly entryOffset: number | false;
	readonly halt: Halt;
	readonly size: number;
	readonly peekResult?: PeekResult;
	readonly setRunning: (state: State, base: number, index: number | false) => void;
	readonly runningChild: (state: State, base: number | undefined) => number | undefined;
}

export function widest(children: ReadonlyArray<Compiled>): number {
	return children.reduce((most, child) => math.max(most, child.size), 0);
}

/** Whether the composite finishes with `result` when child `index` returns it. */
export type EndsWith = (result: Result, index: number) => boolean;

/** The `EndsWith` of a composite that goes on to its next child whenever a child returns `proceed`. */
export function endsUnless(proceed: Result, children: ReadonlyArray<Compiled>): EndsWith {
	return (result, index) => result !== proceed || index === children.size();
}

/** Returns the composite's `peekResult`: the running child's pending result, if that would finish the composite. */
export function peekRunningChild(
	children: ReadonlyArray<Compiled>,
	indexOffset: number,
	locate: Locate,
	endsWith: EndsWith,
): PeekResult | undefined {
	if (!children.some((child) => child.peekResult !== undefined)) return undefined;
	return (state, base, deadline) => {
		const index = numberAt(state, base + indexOffset);
		if (index === undefined) return undefined;
		const result = children[index - 1].peekResult?.(state, locate(state, base, index)!, deadline);
		return result !== undefined && endsWith(result, index) ? result : undefined;
	};
}

export function oneAtATime(builder: NodeBuilder, children: ReadonlyArray<Compiled>, endsWith: EndsWith): OneAtATime {
	const indexOffset = widest(children);
	const halts = column(children, (child) => child.halt);
	const locate: Locate = (state, base, index) => (state[base + indexOffset] === index ? base : undefined);
	builder.locateChildren(locate);
	const { definition } = builder.treeNode;
	// If only one child can run, it was entered in the same tick as this node, so its time needs no slot.
	const needsTime = definition.repeats === true || definition.children.filter((child) => !child.isInstant).size() > 1;
	const entryOffset = needsTime && indexOffset + 1;
	if (entryOffset !== false) builder.timeChildren(() => entryOffset);
	return {
		indexOffset,
		entryOffset,
		size: indexOffset + (entryOffset === false ? 1 : 2),
		setRunning: (state, base, index) => {
			if (state[base + indexOffset] === index) return;
			state[base + indexOffset] = index;
			if (entryOffset !== false) state[base + entryOffset] = index !== false && tickTime(state);
		},
		peekResult: peekRunningChild(children, indexOffset, locate, endsWith),
		halt: (board, agent, state, base) => {
			const running = state[base + indexOffset] as number | false;
			if (running === false) return;
			state[base + indexOffset] = false;
			if (entryOffset !== false) state[base + entryOffset] = false;
			halts[running](board, agent, state, base);
		},
		runningChild: (state, base) => (base === undefined ? undefined : numberAt(state, base + indexOffset)),
	};
}
