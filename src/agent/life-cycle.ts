// Starting, pausing and stopping a context, and changing its tree.
import { rootOf } from "../core/definition";
import { Slot } from "../core/state";
import { checkAmount, refuse } from "../core/validate";
import { createClock, pauseClock, readClock, resumeClock } from "./clock";
import { chooseProgram } from "./program-choice";
import type { ContextRecord } from "./record";
import { deliver, raise, warnAgain } from "./reporting";
import { enrol, nameOf, unenrol } from "./roster";
import { spreadPause } from "./sweep";
import { clearStalledTick, endRun, isMidTick } from "./teardown";

export function isStarted(context: ContextRecord): boolean {
	return context.ticket !== undefined;
}

export function isPaused(context: ContextRecord): boolean {
	return context.state[Slot.Standby] === "paused";
}

export function isDestroyed(context: ContextRecord): boolean {
	return context.state[Slot.Standby] === "destroyed";
}

export function start(context: ContextRecord, rate = context.rate): void {
	checkAmount("ctx:start", "rate", rate);
	if (isStarted(context) || isDestroyed(context)) return;
	const { pacer } = context.settings;
	if (pacer.isDestroyed) refuse("ctx:start", "its scheduler has been destroyed");
	const watch = context.state[Slot.Watch];
	if (watch && watch.isDestroyed()) {
		warn(`[Canopy] ${nameOf(context)}: its agent has already been destroyed, so the context is destroyed too.`);
		return destroy(context);
	}
	context.rate = rate;
	pacer.add(context);
	enrol(context);
	if (watch) watch.begin(() => destroy(context));
	if (isPaused(context)) pacer.pause(context);
	// A new run that an old yield is blocking must not be silent.
	if (context.state.previous) warnAgain(context);
}

export function setRate(context: ContextRecord, rate: number): void {
	checkAmount("ctx:setRate", "rate", rate);
	context.rate = rate;
	if (isStarted(context)) context.settings.pacer.followRate(context);
}

/** What halts throw is raised only to someone who ticks the context by hand, and is not in one of its ticks. */
function reporterFor(context: ContextRecord): typeof raise {
	return isStarted(context) || isMidTick(context) ? deliver : raise;
}

export function setTree(context: ContextRecord, root: unknown): void {
	const definition = rootOf("ctx:setTree", root);
	clearStalledTick(context);
	if (isDestroyed(context)) return;
	const { state } = context;
	// A halt may start a cooldown, which the new tree inherits.
	if (!isMidTick(context)) state[Slot.Now] = readClock(state[Slot.Clock]);
	const report = reporterFor(context);
	const faults = endRun(context, chooseProgram(context, definition), true);
	report(context, faults);
}

function shutDown(context: ContextRecord, standby: "destroyed" | false): void {
	// Also when it is destroyed already, since a tick that was stopped may have been cancelled since.
	clearStalledTick(context);
	if (isDestroyed(context)) return;
	const { state } = context;
	const report = reporterFor(context);
	if (isStarted(context)) {
		context.settings.pacer.remove(context);
		unenrol(context);
		if (state[Slot.Watch]) state[Slot.Watch].finish();
	}
	state[Slot.Standby] = standby;
	// No timer is left, so it need not be resumed, which would call user code.
	state[Slot.Clock] = createClock(context.settings.clock);
	report(context, endRun(context, state[Slot.Program], false));
}

export function stop(context: ContextRecord): void {
	shutDown(context, false);
}

export function destroy(context: ContextRecord): void {
	shutDown(context, "destroyed");
}

export function pause(context: ContextRecord): void {
	const { state } = context;
	if (state[Slot.Standby] !== false) return;
	state[Slot.Clock] = pauseClock(state[Slot.Clock]);
	state[Slot.Standby] = "paused";
	if (isStarted(context)) context.settings.pacer.pause(context);
	reporterFor(context)(context, spreadPause(context, state));
}

export function resume(context: ContextRecord): void {
	const { state } = context;
	if (!isPaused(context)) return;
	state[Slot.Clock] = resumeClock(state[Slot.Clock]);
	state[Slot.Standby] = false;
	if (isStarted(context)) context.settings.pacer.resume(context);
	reporterFor(context)(context, spreadPause(context, state));
}
