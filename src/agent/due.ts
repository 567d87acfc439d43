// What a pacer does before a tick that has fallen due, if the context is in a tick already or has an agent to watch.
import { Slot } from "../core/state";
import { destroy, stop } from "./life-cycle";
import type { ContextRecord } from "./record";
import { warnOfYield } from "./reporting";
import { clearStalledTick, currentNode, isMidTick } from "./teardown";

/** Warns, if a callback of the context has yielded. */
export function noteYield(context: ContextRecord): void {
	clearStalledTick(context);
	if (isMidTick(context)) warnOfYield(context, currentNode(context), "tick");
}

/** Whether the tick may go ahead. Ends a context whose agent is gone. */
export function prepareForTick(context: ContextRecord): boolean {
	const { state, ticket } = context;
	const watch = state[Slot.Watch];
	const fate = watch ? watch.findFate() : undefined;
	if (fate !== undefined) {
		if (fate === "destroyed") destroy(context);
		else stop(context);
		return false;
	}
	if (!state[Slot.Thread]) return true;
	noteYield(context);
	// Clearing up runs halts, which may have stopped or paused it.
	return context.ticket === ticket && !context.state[Slot.Thread] && context.state[Slot.Standby] === false;
}
