// Starting, pausing and stopping a context.
import { Slot } from "../core/state";
import { checkAmount, refuse } from "../core/validate";
import { createClock, pauseClock, resumeClock } from "./clock";
import type { ContextRecord } from "./record";
import { deliver, raise, warnAgain } from "./reporting";
import { enrol, unenrol } from "./roster";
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

export function start(context: ContextRecord, rate = 0): void {
	checkAmount("ctx:start", "rate", rate);
	if (isStarted(context) || isDestroyed(context)) return;
	const { pacer } = context.settings;
	if (pacer.isDestroyed) refuse("ctx:start", "its scheduler has been destroyed");
	context.rate = rate;
	pacer.add(context);
	enrol(context);
	const watch = context.state[Slot.Watch];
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

function shutDown(context: ContextRecord, standby: "destroyed" | false): void {
	// Also when it is destroyed already, since a tick that was stopped may have been cancelled since.
	clearStalledTick(context);
	if (isDestroyed(context)) return;
	const { state } = context;
	const hasCaller = !isStarted(context) && !isMidTick(context);
	if (isStarted(context)) {
		context.settings.pacer.remove(context);
		unenrol(context);
		if (state[Slot.Watch]) state[Slot.Watch].finish();
	}
	state[Slot.Standby] = standby;
	// No timer is left, so it need not be resumed, which would call user code.
	state[Slot.Clock] = createClock(context.settings.clock);
	const faults = endRun(context, state[Slot.Program], false);
	if (hasCaller) raise(context, faults);
	else deliver(context, faults);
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
}

export function resume(context: ContextRecord): void {
	const { state } = context;
	if (!isPaused(context)) return;
	state[Slot.Clock] = resumeClock(state[Slot.Clock]);
	state[Slot.Standby] = false;
	if (isStarted(context)) context.settings.pacer.resume(context);
}
