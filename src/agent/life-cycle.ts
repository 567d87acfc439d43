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
		warn(`[Canopy] ${nameOf(context)}: its Instance has already been destroyed, so the context is destroyed too.`);
		return destroy(context);
	}
	context.rate = rate;
	scheduler.add(context);
	markStarted(context);
	if (lifetime) lifetime.begin(() => destroy(context));
	if (isPaused(context)) scheduler.pause(context);
	// A callback of the previous run has yielded, and blocks this run. The user must be warned of that again.
	if (context.state.previous) warnAgain(context);
}

export function setRate(context: ContextRecord, rate: number): void {
	checkAmount("ctx:setRate", "rate", rate);
	context.rate = rate;
	if (isStarted(context)) context.settings.scheduler.followRate(context);
}

/**
 * Chooses where the errors of halts go. They are thrown only to a caller who ticks the context by hand, and is outside
 * its tick.
 */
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
	// This comes before the check for a destroyed context, whose last tick may have yielded and been cancelled since.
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
	// The clock is replaced rather than resumed, since resuming would call the user's `clock` option.
	state[Slot.Clock] = createClock(context.settings.clock);
	report(context, endRun(context, state[Slot.Program], false));
}

export function stop(context: ContextRecord): void {
	shutDown(context, false);
}

export function destroy(context: ContextRecord): void {
	shutDown(context, "destroyed");
}

/** Tells the observer and the running nodes that the context has been paused or resumed. */
function announcePause(context: ContextRecord): void {
	const report = reporterFor(context);
	context.observer?.followPause();
	const faults = notifyPause(context, context.state);
	context.observer?.noteFaults(faults);
	report(context, faults);
}

export function pause(context: ContextRecord): void {
	const { state } = context;
	if (state[Slot.Inactive] !== false) return;
	state[Slot.Clock] = pauseClock(state[Slot.Clock]);
	state[Slot.Inactive] = "paused";
	if (isStarted(context)) context.settings.scheduler.pause(context);
	announcePause(context);
}

export function resume(context: ContextRecord): void {
	const { state } = context;
	if (!isPaused(context)) return;
	state[Slot.Clock] = resumeClock(state[Slot.Clock]);
	state[Slot.Inactive] = false;
	if (isStarted(context)) context.settings.scheduler.resume(context);
	announcePause(context);
}
