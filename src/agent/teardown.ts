// The ways in which a run is cut short: a stop, a throw, or a tick whose thread was cancelled.
//
// Each gives the context a fresh state first, and then releases the cleanups in the old one. Code that is still using
// the old state can then no longer disturb the next run. docs/development.md has a diagram.
import { capture, INTERRUPTED, NodeFault } from "../core/errors";
import type { TreeNode, Program } from "../core/program";
import { createState, Slot } from "../core/state";
import { carryOverMemory } from "./memory";
import type { ContextRecord, RunState } from "./record";
import { reportFaults } from "./reporting";
import { currentNodeOf, faultsOfInterruption, interrupt, releaseCleanups, releaseStalled } from "./cleanups";

/** The slots that belong to the context rather than to one run of it. */
const LASTING_SLOTS = [Slot.Inactive, Slot.Thread, Slot.Clock, Slot.Lifetime];

/** Whether a tick or a teardown is under way, perhaps in a callback that has yielded. */
export function isMidTick(context: ContextRecord): boolean {
	const thread = context.state[Slot.Thread];
	return thread && coroutine.status(thread) !== "dead";
}

/** Returns the tree node whose callback is running, or has yielded. */
export function currentNode({ state }: ContextRecord): TreeNode {
	return currentNodeOf(state.previous?.state ?? state);
}

function replaceState(context: ContextRecord, program: Program, keepsMemory: boolean): void {
	const old = context.state;
	const fresh = createState(program.slots, context) as RunState;
	for (const slot of LASTING_SLOTS) fresh[slot] = old[slot] as never;
	fresh[Slot.Program] = program;
	fresh.previous = {
		state: old.previous?.state ?? old,
		keepsMemory: keepsMemory && old.previous?.keepsMemory !== false,
	};
	if (keepsMemory) carryOverMemory(old, fresh);
	context.state = fresh;
}

/** Lets the context tick again, now that everything in the previous state has ended. */
function reopen({ state }: ContextRecord): void {
	// The halts of the previous state may have started a cooldown, so its memory is copied again.
	if (state.previous?.keepsMemory) carryOverMemory(state.previous.state, state);
	state.previous = undefined;
	state[Slot.Thread] = false;
}

/** Halts everything, and gives the context a fresh state for `program`. Returns what was thrown. */
export function endRun(context: ContextRecord, program: Program, keepsMemory: boolean): Array<NodeFault> {
	const { state, observer } = context;
	const thread = isMidTick(context) && state[Slot.Thread];
	observer?.beforeStop(state);
	replaceState(context, program, keepsMemory);
	// A state that has a previous one has had no tick yet, so there is no tick on it to interrupt.
	if (thread) return state.previous ? releaseCleanups(context, state) : interrupt(context, state, thread);

	context.state[Slot.Thread] = coroutine.running();
	const faults = releaseCleanups(context, state);
	reopen(context);
	observer?.afterStop(faults);
	return faults;
}

/** Ends a tick that threw or was stopped. Returns what was thrown. */
export function abandonTick(context: ContextRecord, state: RunState, thrown: unknown): Array<NodeFault> {
	const own = thrown === INTERRUPTED ? [] : [{ fault: capture(thrown), treeNode: currentNodeOf(state) }];
	if (context.state === state) {
		context.observer?.beforeStop(state);
		replaceState(context, state[Slot.Program], true);
	}
	const faults = [...own, ...faultsOfInterruption(state), ...releaseCleanups(context, state)];
	if (!own.isEmpty()) context.state.lastFault = own[0];
	reopen(context);
	context.observer?.afterTick(state, faults);
	return faults;
}

/**
 * Cleans up after a tick that cannot do so itself: one that was stopped and has yielded, or one whose thread was
 * cancelled.
 */
export function clearStalledTick(context: ContextRecord): void {
	const { previous, [Slot.Thread]: thread } = context.state;
	if (!thread) return;
	const isCancelled = coroutine.status(thread) === "dead";
	if (!previous) {
		if (isCancelled) reportFaults(context, endRun(context, context.state[Slot.Program], true));
		return;
	}
	if (isCancelled) context.state[Slot.Thread] = coroutine.running();
	const faults = releaseStalled(context, previous.state, thread);
	if (isCancelled) reopen(context);
	reportFaults(context, faults);
}
