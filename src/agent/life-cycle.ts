// Starting, pausing and stopping a context, and changing its tree.
import { rootOf } from "../core/definition";
import { Slot } from "../core/state";
import { checkAmount, refuse } from "../core/validate";
import { createClock, pauseClock, readClock, resumeClock } from "./clock";
import { chooseProgram } from "./program-choice";
import type { ContextRecord } from "./record";
import { reportFaults, throwFaults, warnAgain } from "./reporting";
import { markStarted, nameOf, markStopped } from "./registry";
import { notifyPause } from "./cleanups";
import { clearStalledTick, endRun, isMidTick } from "./teardown";

export function isStarted(context: ContextRecord): boolean {
	return context.handle !== undefined;
}

export function isPaused(context: ContextRecord): boolean {
	return context.state[Slot.Inactive] === "paused";
}

export function isDestroyed(context: ContextRecord): boolean {
	return context.state[Slot.Inactive] === "destroyed";
}

export function start(context: ContextRecord, rate = context.rate): void {
	checkAmount("ctx:start", "rate", rate);
	if (isStarted(context) || isDestroyed(context)) return;
	const { scheduler } = context.settings;
	if (scheduler.isDestroyed) refuse("ctx:start", "its scheduler has been destroyed");
	const lifetime = context.state[Slot.Lifetime];
	if (lifetime && lifetime.isDestroyed()) {
		warn(`[Canopy] ${nameOf(context)}: its agent has already been destroyed, so the context is destroyed too.`);
		return destroy(context);
	}
	context.rate = rate;
	scheduler.add(context);
	markStarted(context);
	if (lifetime) lifetime.begin(() => destroy(context));
	if (isPaused(context)) scheduler.pause(context);
	// A new run that an old yield is blocking must not be silent.
	if (context.state.previous) warnAgain(context);
}

export function setRate(context: ContextRecord, rate: number): void {
	checkAmount("ctx:setRate", "rate", rate);
	context.rate = rate;
	if (isStarted(context)) context.settings.scheduler.followRate(context);
}

/** What halts throw is raised only to someone who ticks the context by hand, and is not in one of its ticks. */
function reporterFor(context: ContextRecord): typeof throwFaults {
	return isStarted(context) || isMidTick(context) ? reportFaults : throwFaults;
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

function shutDown(context: ContextRecord, inactive: "destroyed" | false): void {
	// Also when it is destroyed already, since a tick that was stopped may have been cancelled since.
	clearStalledTick(context);
	if (isDestroyed(context)) return;
	const { state } = context;
	const report = reporterFor(context);
	if (isStarted(context)) {
		context.settings.scheduler.remove(context);
		markStopped(context);
		if (state[Slot.Lifetime]) state[Slot.Lifetime].finish();
	}
	state[Slot.Inactive] = inactive;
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
	if (state[Slot.Inactive] !== false) return;
	state[Slot.Clock] = pauseClock(state[Slot.Clock]);
	state[Slot.Inactive] = "paused";
	if (isStarted(context)) context.settings.scheduler.pause(context);
	reporterFor(context)(context, notifyPause(context, state));
}

export function resume(context: ContextRecord): void {
	const { state } = context;
	if (!isPaused(context)) return;
	state[Slot.Clock] = resumeClock(state[Slot.Clock]);
	state[Slot.Inactive] = false;
	if (isStarted(context)) context.settings.scheduler.resume(context);
	reporterFor(context)(context, notifyPause(context, state));
}
