// Finds the nodes that are running in a state, and what can be said of them.
import { readClock } from "../agent/clock";
import type { ContextRecord, RunState } from "../agent/record";
import type { TreeNode } from "../core/program";
import { numberAt, Slot } from "../core/state";

/** Returns the base of each running tree node, by id. It visits only the running path. */
export function findRunning(state: RunState): Map<number, number> {
	const program = state[Slot.Program];
	const bases = new Map<number, number>();
	const visit = ({ id, children, locate }: TreeNode, base: number): void => {
		bases.set(id, base);
		for (const child of children) {
			const childBase = locate!(state, base, child.index);
			if (childBase !== undefined) visit(child, childBase);
		}
	};
	if (state[Slot.Status] === "running") visit(program.treeNodes[0], program.base);
	return bases;
}

/** Returns for how many seconds of the context's clock each running tree node has run, by id. */
export function findRunTimes(state: RunState): Map<number, number> {
	const bases = findRunning(state);
	const times = new Map<number, number>();
	if (bases.isEmpty()) return times;
	const now = readClock(state[Slot.Clock]);
	const visit = ({ id, children, entryOffset }: TreeNode, enteredAt: number): void => {
		times.set(id, math.max(now - enteredAt, 0));
		for (const child of children) {
			if (!bases.has(child.id)) continue;
			const offset = entryOffset?.(child.index);
			visit(child, (offset === undefined ? undefined : numberAt(state, bases.get(id)! + offset)) ?? enteredAt);
		}
	};
	visit(state[Slot.Program].treeNodes[0], state[Slot.EnteredAt]);
	return times;
}

/** Returns the thread of the context's tick, if a callback has yielded in it and so holds the context up. */
export function findStalledThread({ state }: ContextRecord): thread | undefined {
	const thread = state[Slot.Thread];
	return thread && coroutine.status(thread) === "suspended" ? thread : undefined;
}

/** Returns the script and line at which each running task has yielded, by id. */
export function findWaiting(state: RunState): Map<number, string> {
	const { treeNodes } = state[Slot.Program];
	const places = new Map<number, string>();
	for (const [id, base] of findRunning(state)) {
		const place = treeNodes[id - 1].waitingAt?.(state, base);
		if (place !== undefined) places.set(id, place);
	}
	return places;
}

/** Returns the context's time without calling user code: the time of the tick stands in for a `clock` option. */
export function peekClock(state: RunState): number {
	const clock = state[Slot.Clock];
	return typeIs(clock, "number") ? readClock(clock) : (numberAt(state, Slot.Now) ?? 0);
}

/** Returns what an NPC node is doing, or why it has just failed. */
export function readNote(
	{ report }: TreeNode,
	state: RunState,
	base: number | undefined,
	now: number,
): string | undefined {
	return (report?.(state, base, now) as { readonly note?: string } | undefined)?.note;
}
