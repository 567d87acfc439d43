//!native
//!optimize 2
// A traced context runs a second compilation of its tree over the same state, in which each node writes to a log.
import type { ContextRecord, RunState } from "../../agent/record";
import { Halt, replaceTick, Tick } from "../../core/compiled";
import type { Instrument, TreeNode } from "../../core/program";
import { Slot, State } from "../../core/state";
import type { Status } from "../../types";
import { isTimed, OPEN, VisitLog } from "./visit-log";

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

export function readStopwatch(): number {
	return stopwatch();
}

function mayRepeat({ parent }: TreeNode): boolean {
	return parent !== undefined && (parent.definition.repeats === true || mayRepeat(parent));
}

// The next three functions are small enough for Luau to inline.

function addRow(log: VisitLog, id: number): number {
	const row = log.rows + 1;
	log.rows = row;
	if (log.ids[row] !== id) log.place(id);
	return row;
}

function closeRow(log: VisitLog, row: number, status: Status): void {
	if (log.results[row] === status) return;
	log.results[row] = status;
	log.hasChanged = true;
}

/** A stop sets Slot.CurrentNode to nil. The tick is then about to unwind, so nothing more is logged. */
function isUnwinding(state: State): boolean {
	return (state[Slot.CurrentNode] as number | undefined) === undefined;
}

function loggingTick(tick: Tick, treeNode: TreeNode): Tick {
	const { id } = treeNode;
	const repeats = mayRepeat(treeNode);
	return (board, agent, dt, state, base) => {
		if (isUnwinding(state)) return tick(board, agent, dt, state, base);
		const { log } = state as TracedState;
		const { seconds } = log;
		let row = repeats ? log.revisit(id) : undefined;
		row ??= addRow(log, id);
		seconds[row] = OPEN;
		const status = tick(board, agent, dt, state, base);
		seconds[row] = 0;
		closeRow(log, row, status);
		return status;
	};
}

/** As `loggingTick`, and also measures the node's own time. */
function timedTick(tick: Tick, treeNode: TreeNode): Tick {
	const { id } = treeNode;
	const repeats = mayRepeat(treeNode);
	return (board, agent, dt, state, base) => {
		if (isUnwinding(state)) return tick(board, agent, dt, state, base);
		const { log } = state as TracedState;
		const { seconds } = log;
		let row = repeats ? log.revisit(id) : undefined;
		const before = row === undefined ? 0 : seconds[row];
		row ??= addRow(log, id);
		seconds[row] = OPEN;
		const began = stopwatch() - log.childSeconds;
		const status = tick(board, agent, dt, state, base);
		seconds[row] = before + (stopwatch() - log.childSeconds - began);
		closeRow(log, row, status);
		return status;
	};
}

/** Keeps a child's time, and that of logging it, out of its timed parent's. */
function childTick(tick: Tick): Tick {
	return (board, agent, dt, state, base) => {
		const { log } = state as TracedState;
		const began = stopwatch() - log.childSeconds;
		const status = tick(board, agent, dt, state, base);
		log.childSeconds = stopwatch() - began;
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
	const logged = (isTimed(treeNode) ? timedTick : loggingTick)(compiled.tick, treeNode);
	if (!treeNode.parent) return replaceTick(compiled, beginningTick(logged));
	const tick = isTimed(treeNode.parent) ? childTick(logged) : logged;

	const halt: Halt = (board, agent, state, base) => {
		const { log } = state as TracedState;
		if (log.isRunning(treeNode.id)) log.noteHalt(treeNode, peekResult?.(state, base, math.huge) ?? "halted");
		haltNode(board, agent, state, base);
	};
	return { tick, halt, size, resetsWhenIdle, peekResult };
};
