//!native
//!optimize 2
// A traced context runs a second compilation of its tree over the same state, in which each node writes to a log.
import type { ContextRecord, RunState } from "../../agent/record";
import { Halt, replaceTick, Tick } from "../../core/compiled";
import type { Instrument, TreeNode } from "../../core/program";
import { Slot, State } from "../../core/state";
import { OPEN, VisitLog } from "./visit-log";

export interface Logger {
	beginTick(state: RunState): VisitLog;
}

/** The log is kept under a key rather than in a slot, so that a state which is not traced is no larger. */
type TracedState = State & { log: VisitLog };

let stopwatch = os.clock;

/**
 * Replaces the clock that times nodes. The headless host needs that, since its os.clock stands still within a frame.
 */
export function timeNodesBy(clock: () => number): void {
	stopwatch = clock;
}

function mayRepeat({ parent }: TreeNode): boolean {
	return parent !== undefined && (parent.definition.repeats === true || mayRepeat(parent));
}

function loggingTick(tick: Tick, treeNode: TreeNode): Tick {
	const { id } = treeNode;
	const repeats = mayRepeat(treeNode);
	return (board, agent, dt, state, base) => {
		// A stop sets Slot.CurrentNode to nil. The tick is about to unwind, so nothing more is logged.
		if (state[Slot.CurrentNode] === undefined) return tick(board, agent, dt, state, base);
		const { log } = state as TracedState;
		const { seconds, results } = log;
		let row = repeats ? log.revisit(id) : undefined;
		let before = 0;
		if (row === undefined) {
			row = log.rows + 1;
			log.rows = row;
			if (log.ids[row] !== id) log.place(id);
		} else {
			before = seconds[row];
		}
		seconds[row] = OPEN;
		const began = stopwatch();
		const status = tick(board, agent, dt, state, base);
		seconds[row] = before + (stopwatch() - began);
		if (results[row] !== status) {
			results[row] = status;
			log.hasChanged = true;
		}
		return status;
	};
}

function beginningTick(tick: Tick): Tick {
	return (board, agent, dt, state, base) => {
		const logger = (state[Slot.Owner] as ContextRecord).observer as unknown as Logger;
		(state as TracedState).log = logger.beginTick(state as RunState);
		// `closeTick` tells the observer of the end of a tick only if this slot is set.
		state[Slot.AfterTick] = true;
		return tick(board, agent, dt, state, base);
	};
}

export const withLogging: Instrument = (compiled, treeNode) => {
	const { halt: haltNode, size, resetsWhenIdle, peekResult } = compiled;
	const tick = loggingTick(compiled.tick, treeNode);
	if (!treeNode.parent) return replaceTick(compiled, beginningTick(tick));

	const halt: Halt = (board, agent, state, base) => {
		const { log } = state as TracedState;
		if (log.isRunning(treeNode.id)) log.noteHalt(treeNode, peekResult?.(state, base, math.huge) ?? "halted");
		haltNode(board, agent, state, base);
	};
	return { tick, halt, size, resetsWhenIdle, peekResult };
};
