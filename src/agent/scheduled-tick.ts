// What happens before a tick that nobody makes by hand: the context may be in a tick already, or its agent gone.
import { capture, INTERRUPTED } from "../core/errors";
import { Slot } from "../core/state";
import { readClock } from "./clock";
import { destroy, isPaused, isStarted, stop } from "./life-cycle";
import type { ContextRecord, RunState } from "./record";
import { reportFaults, warnOfYield } from "./reporting";
import { tickScheduled } from "./tick";
import { abandonTick, clearStalledTick, currentNode, isMidTick } from "./teardown";

/** Warns, if a callback of the context has yielded. */
export function noteYield(context: ContextRecord): void {
	clearStalledTick(context);
	if (isMidTick(context)) warnOfYield(context, currentNode(context), "tick");
}

/** Whether the tick may go ahead. Ends a context whose agent is gone. */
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
	// Clearing up runs halts, which may have stopped or paused it.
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

/** Deferred, since the news may come from inside one of its own ticks. */
export function tickSoon(context: ContextRecord, whilePaused: () => void): void {
	task.defer(tickEarly, context, context.state, whilePaused);
}
