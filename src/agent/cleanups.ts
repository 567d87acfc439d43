// Ends everything that is running in a state which its context has let go of.
import { Cleanup, isCleanup, Release } from "../core/cleanup";
import { capture, INTERRUPTED, NodeFault } from "../core/errors";
import type { TreeNode } from "../core/program";
import { Slot, State } from "../core/state";
import type { ContextRecord, RunState } from "./record";
import { reportFaults, warnOfYield } from "./reporting";

/** Left on a state that was stopped in mid-tick, for that tick to find. */
interface Interruption {
	readonly currentNode: number;
	readonly faults: Array<NodeFault>;
}

type InterruptedState = RunState & { interruption?: Interruption };

// Every callback is preceded by a write to Slot.CurrentNode. With that slot emptied, the write lands here
// and unwinds the tick, so a tick that nobody stops never has to check whether it was stopped.
const TRAP: LuaMetatable<State> = {
	__newindex: (state, slot, value) => {
		if (slot === Slot.CurrentNode) error(INTERRUPTED);
		rawset(state, slot, value);
	},
};

function innermostFirst({ treeNode: a }: Cleanup, { treeNode: b }: Cleanup): boolean {
	return a.last === b.last ? a.id > b.id : a.last < b.last;
}

interface Found {
	readonly cleanup: Cleanup;
	readonly slot: number;
}

/** In the order of an ordinary halt. */
function findCleanups(state: RunState, wanted: (cleanup: Cleanup) => boolean): Array<Found> {
	const found = new Array<Found>();
	for (const slot of $range(Slot.FirstFree, state[Slot.Program].slots)) {
		const cleanup = state[slot];
		if (isCleanup(cleanup) && wanted(cleanup)) found.push({ cleanup, slot });
	}
	return found.sort((a, b) => innermostFirst(a.cleanup, b.cleanup));
}

/** Calls what `nextStep` gives for each slot until it gives nothing, and returns what was thrown. Never yields. */
function runIsolated(
	context: ContextRecord,
	state: RunState,
	found: ReadonlyArray<Found>,
	nextStep: (cleanup: Cleanup, isFirst: boolean) => Release | undefined,
): Array<NodeFault> {
	const faults = new Array<NodeFault>();
	let finished = false;
	const runSteps = (slot: number): void => {
		for (let isFirst = true; isCleanup(state[slot]); isFirst = false) {
			const cleanup = state[slot] as Cleanup;
			const step = nextStep(cleanup, isFirst);
			if (!step) return;
			const [ok, thrown] = xpcall(step, capture, context.board, context.agent, state, slot);
			if (ok) continue;
			const nodeFault = { fault: capture(thrown), treeNode: cleanup.treeNode };
			if (finished) reportFaults(context, [nodeFault]);
			else faults.push(nodeFault);
		}
	};
	for (const { slot, cleanup } of found) {
		// A thread each, so that a hook which yields holds up neither the others nor the caller.
		const thread = coroutine.create(runSteps);
		coroutine.resume(thread, slot);
		if (coroutine.status(thread) !== "dead") warnOfYield(context, cleanup.treeNode, "halt");
	}
	finished = true;
	return faults;
}

/** Releases what is running, and returns what was thrown. */
export function releaseCleanups(
	context: ContextRecord,
	state: RunState,
	spare?: (cleanup: Cleanup) => boolean,
): Array<NodeFault> {
	const found = findCleanups(state, (cleanup) => !spare?.(cleanup));
	for (const { cleanup, slot } of found) cleanup.traits.prepare?.(state, slot);
	return runIsolated(context, state, found, (cleanup) => cleanup.release);
}

/** Tells the running tasks that their context has been paused or resumed, and returns what was thrown. */
export function notifyPause(context: ContextRecord, state: RunState): Array<NodeFault> {
	const found = findCleanups(state, ({ traits }) => traits.followPause !== undefined);
	return runIsolated(context, state, found, ({ traits }, isFirst) => (isFirst ? traits.followPause : undefined));
}

/** Releases what a stopped tick would release as it unwinds, if that tick has yielded or has been cancelled. */
export function releaseStalled(context: ContextRecord, state: RunState, thread: thread): Array<NodeFault> {
	const status = coroutine.status(thread);
	if (status === "dead") return releaseCleanups(context, state);
	return status === "suspended" ? releaseCleanups(context, state, (cleanup) => cleanup.traits.entering === true) : [];
}

/**
 * Stops a state whose tick is still under way on `thread`. What that tick has yet to settle is left for it
 * to sweep when it unwinds. Returns the errors that it will not be there to report.
 */
export function interrupt(context: ContextRecord, state: InterruptedState, thread: thread): Array<NodeFault> {
	const currentNode = state[Slot.CurrentNode];
	const faults = new Array<NodeFault>();
	state.interruption = { currentNode, faults };
	state[Slot.AfterTick] = [];
	rawset(state, Slot.CurrentNode, undefined);
	setmetatable(state, TRAP);

	if (coroutine.status(thread) === "suspended") return releaseStalled(context, state, thread);

	// The calling action may still finish by itself, and the branches around it must end after it.
	const isAroundCaller = ({ treeNode }: Cleanup): boolean => treeNode.id <= currentNode && currentNode <= treeNode.last;
	for (const fault of releaseCleanups(context, state, isAroundCaller)) faults.push(fault);
	return [];
}

/** What halts threw when the state was stopped in mid-tick. */
export function faultsOfInterruption(state: InterruptedState): ReadonlyArray<NodeFault> {
	return state.interruption?.faults ?? [];
}

/** The position whose callback the state's tick is in, or was in when it was stopped. */
export function currentNodeOf(state: InterruptedState): TreeNode {
	const id = state.interruption?.currentNode ?? state[Slot.CurrentNode];
	return state[Slot.Program].treeNodes[math.max(id, 1) - 1];
}
