// The checks before a tick that the user does not make by hand, and the extra tick that a node can request.
import { capture, INTERRUPTED } from "../core/errors";
import { Slot } from "../core/state";
import { readClock } from "./clock";
import { destroy, isPaused, isStarted, stop } from "./life-cycle";
import type { ContextRecord, RunState } from "./record";
import { reportFaults, warnOfYield } from "./reporting";
import { tickScheduled } from "./tick";
import { abandonTick, clearStalledTick, currentNode, isMidTick } from "./teardown";

/** Warns if a callback of the context has yielded, and cleans up if that callback's thread has been cancelled. */
export function noteYield(context: ContextRecord): void {
	clearStalledTick(context);
	if (isMidTick(context)) warnOfYield(context, currentNode(context), "tick");
}

/**
 * Returns whether the context may be ticked now. It may not if it is in a tick already, or if its Instance is gone,
 * which also ends it.
 */
export function prepareForTick(context: ContextRecord): boolean {
	const { state, handle } = context;
	const lifetime = state[Slot.Lifetime];
	const status = lifetime ? lifetime.status() : undefined;
	if (status !== undefined) {
		if (status === "destroyed") destroy(context);
		else stop(context);
		return false;
	}
	if (!state[Slot.Thread]) return true;
	noteYield(context);
	// `noteYield` may have run halts, and those may have stopped or paused the context.
	return context.handle === handle && !context.state[Slot.Thread] && context.state[Slot.Inactive] === false;
}

function actInPause(context: ContextRecord, state: RunState, act: () => void): void {
	state[Slot.Thread] = coroutine.running();
	// A halt may start a cooldown.
	state[Slot.Now] = readClock(state[Slot.Clock]);
	act();
	if (context.state !== state) error(INTERRUPTED);
	state[Slot.Thread] = false;
}

function tickEarly(context: ContextRecord, state: RunState, whilePaused: () => void): void {
	if (!isStarted(context) || !prepareForTick(context) || context.state !== state) return;
	const [ok, thrown] = isPaused(context)
		? xpcall(actInPause, capture, context, state, whilePaused)
		: xpcall(tickScheduled, capture, context, state, 0, coroutine.running(), os.clock());
	if (!ok) reportFaults(context, abandonTick(context, state, thrown));
}

/**
 * Makes the extra tick of `requestTick`. It is deferred, since the request may come from inside one of the context's
 * own ticks.
 */
export function tickSoon(context: ContextRecord, whilePaused: () => void): void {
	task.defer(tickEarly, context, context.state, whilePaused);
}
