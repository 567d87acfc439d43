//!native
//!optimize 2
// One tick of a context: `openTick`, then the program's tick, then `closeTick`. A manual tick makes its own xpcall, and
// throws any error to its caller. A scheduler makes one xpcall for a whole frame, and reports errors. Options that change
// a tick are in the context's program: see program-choice.ts.
import { capture, INTERRUPTED, NodeFault } from "../core/errors";
import { tickTime } from "../core/owner";
import type { Program } from "../core/program";
import { Slot } from "../core/state";
import { checkColon, refuse, refuseValue } from "../core/validate";
import type { Status } from "../types";
import type { ContextRecord, RunState } from "./record";
import { describeLocation, throwFaults } from "./reporting";
import { abandonTick, clearStalledTick, currentNode, isMidTick } from "./teardown";

const NO_FAULTS: ReadonlyArray<NodeFault> = [];

/** Calls the functions in Slot.AfterTick, and tells the observer. Returns false if the context has been stopped. */
function runAfterTick(context: ContextRecord, state: RunState): boolean {
	const jobs = state[Slot.AfterTick];
	if (jobs && context.state === state) {
		state[Slot.AfterTick] = false;
		state[Slot.CurrentNode] = 0;
		if (jobs !== true) for (const job of jobs) job();
	}
	if (context.state !== state) return false;
	state[Slot.Thread] = false;
	context.observer?.afterTick(state, NO_FAULTS);
	return true;
}

function changeStatus(state: RunState, status: Status): void {
	state[Slot.Status] = status;
	if (state.lastFault) state.lastFault = undefined;
	if (status === "running") state[Slot.EnteredAt] = tickTime(state);
}

// `openTick` and `closeTick` are kept small enough for Luau to inline.

function openTick(context: ContextRecord, state: RunState, dt: number, thread: thread, osClock?: number): Program {
	const program = state[Slot.Program];
	context.dt = dt;
	state[Slot.Thread] = thread;
	state[Slot.Now] = (program.usesClock && (osClock ?? os.clock()) - (state[Slot.Clock] as number)) as number;
	return program;
}

function closeTick(context: ContextRecord, state: RunState, status: Status): boolean {
	if (status !== state[Slot.Status]) changeStatus(state, status);
	if (state[Slot.AfterTick]) return runAfterTick(context, state);
	state[Slot.Thread] = false;
	return true;
}

/**
 * Ticks a context for a scheduler. The context must not be in a tick, paused or destroyed. The caller makes one xpcall
 * with `capture` for the whole frame, and passes any throw to `abandonTick`.
 */
export function tickScheduled(
	context: ContextRecord,
	state: RunState,
	dt: number,
	thread: thread,
	osClock: number,
): void {
	const { tick, base } = openTick(context, state, dt, thread, osClock);
	// With `rawget`, a nil agent is not looked for in the metatable.
	if (!closeTick(context, state, tick(context.board, rawget(context, "agent"), dt, state, base))) error(INTERRUPTED);
}

function tickIfFree(context: ContextRecord, dt: number): Status {
	clearStalledTick(context);
	const inactive = context.state[Slot.Inactive];
	if (inactive === "destroyed") return "failure";
	if (isMidTick(context)) {
		refuse(
			"ctx:tick",
			`${describeLocation(context, currentNode(context))} is already in a tick. A callback may not tick its own context; if one has yielded, use bt.task`,
		);
	}
	return inactive === "paused" ? "running" : tickManually(context, dt);
}

export function tickManually(context: ContextRecord, dt?: number): Status {
	// A call with a dot, `ctx.tick(dt)`, leaves `dt` nil, so only this branch needs to check the receiver.
	if (dt === undefined) {
		if (!typeIs(context, "table")) checkColon("ctx", "tick", false);
		dt = 0;
	} else if (dt !== context.dt) {
		if (!typeIs(dt, "number") || !(dt >= 0)) refuseValue("ctx:tick", "dt", "a number >= 0", dt);
	}
	const { state } = context;
	if (state[Slot.Thread] || (state[Slot.Inactive] as boolean)) return tickIfFree(context, dt);

	const { tick, base } = openTick(context, state, dt, coroutine.running());
	const [ok, result] = xpcall(tick, capture, context.board, rawget(context, "agent"), dt, state, base);
	if (ok) {
		if (closeTick(context, state, result)) return result;
	}
	throwFaults(context, abandonTick(context, state, ok ? INTERRUPTED : result));
	return "failure";
}
