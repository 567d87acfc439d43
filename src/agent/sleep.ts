//!native
//!optimize 2
// Whether a context can sleep through its next ticks, and what it is owed when it wakes. The pacer keeps the watch.
import { assume } from "../core/forecast";
import { createPlan, Need, Reading, Vigil } from "../core/plan";
import type { Nap, Position } from "../core/program";
import { Slot } from "../core/state";
import { createVigil } from "../core/vigil";
import { advanceClock, readClock } from "./clock";
import type { ContextRecord, RunState } from "./record";
import type { Watch } from "./watch";

/** Early, so that rounding cannot make a timer late. A tick that comes too soon just does nothing. */
export const MARGIN = 1e-6;
/** A forecast costs about as much as two ticks, so a shorter sleep is not worth having. */
export const LEAST_TICKS = 3;
const MAX_INDEX_CHAIN = 8;

const AGENT_IS_THERE: Need = {
	is: "present",
	holds: (_board, state) => ((state as RunState)[Slot.Watch] as Watch).findFate() === undefined,
};

const NO_PLAN = createPlan(0);
/** The latest forecast. It runs no user code, so one serves all. */
const nap: Nap = { board: false, now: 0, shortest: 0, plan: NO_PLAN, culprit: false };

/** Whether reading it runs none of the user's code. */
function isPlain(board: unknown): boolean {
	let holder = board;
	for (const _link of $range(1, MAX_INDEX_CHAIN)) {
		if (!typeIs(holder, "table")) return false;
		const metatable: unknown = getmetatable(holder);
		if (metatable === undefined) return true;
		holder = typeIs(metatable, "table") && rawget(metatable, "__index");
		if (holder === undefined) return true;
	}
	return false;
}

/** What keeps a context awake, if anything does for more than a tick. */
export type Obstacle = Position | "its board, which is not a plain table" | "its clock function" | "its recording";

/** Returns false if the tree would do something, and else what it relies on. */
function forecast(context: ContextRecord, state: RunState, now: number, dt: number): Vigil | false {
	const { positions, plans, base, readsBoard } = state[Slot.Program];
	const { board } = context;
	const status = state[Slot.Status];
	if (status === false) return false;
	if (readsBoard && !(typeIs(board, "table") && getmetatable(board) === undefined) && !isPlain(board)) return false;
	const shared = nap;
	shared.board = board;
	shared.now = now;
	shared.shortest = LEAST_TICKS * dt;
	shared.plan = plans;
	if (state[Slot.Watch]) assume(shared, AGENT_IS_THERE);
	const { forecast: root } = positions[0];
	const isQuiet = status === "running" ? root.rests(shared, state, base) : root.answers(shared, state) === status;
	const { plan } = shared;
	// It must keep nothing alive.
	shared.board = false;
	shared.plan = NO_PLAN;
	return isQuiet && (plan.vigil ?? (plan.vigil = createVigil(plan)));
}

function findOwnObstacle(context: ContextRecord): Obstacle | undefined {
	if (typeIs(context.settings.clock, "function")) return "its clock function";
	const observer = rawget(context, "observer") as ContextRecord["observer"];
	return observer?.instrument ? "its recording" : undefined;
}

/** For a context whose tick is due at `osClock`. */
export function planSleep(context: ContextRecord, state: RunState, osClock: number, dt: number): Vigil | false {
	if (findOwnObstacle(context) !== undefined) return false;
	const clock = state[Slot.Clock];
	const vigil = forecast(context, state, typeIs(clock, "number") ? osClock - clock : readClock(clock), dt);
	nap.culprit = false;
	return vigil;
}

function soonest(timers: ReadonlyArray<Reading>, state: RunState): number {
	let time = math.huge;
	for (const dueAt of timers) time = math.min(time, dueAt(state));
	return time;
}

/** The os.clock at which the first of these falls due. */
export function findAlarm(timers: ReadonlyArray<Reading>, state: RunState): number {
	const clock = state[Slot.Clock];
	return typeIs(clock, "number") ? soonest(timers, state) + clock - MARGIN : math.huge;
}

/** The dt after which the first wait ends, or the first timer on a clock that goes by dt. */
export function findDtLeft({ waits, alarms }: Vigil, state: RunState): number {
	const clock = state[Slot.Clock];
	let left = typeIs(clock, "number") ? math.huge : soonest(alarms, state) - readClock(clock);
	for (const { slot, limit } of waits) left = math.min(left, limit(state) - (state[slot] as number));
	return left;
}

/** Gives it what ticks of `seconds` in all would have. */
export function creditSleep(state: RunState, { waits }: Vigil, seconds: number): void {
	for (const { slot } of waits) (state[slot] as number) += seconds;
	const clock = state[Slot.Clock];
	if (!typeIs(clock, "number")) advanceClock(clock, seconds);
}

export function findObstacle(context: ContextRecord, now: number): Obstacle | undefined {
	const { state, board } = context;
	if (state[Slot.Program].readsBoard && !isPlain(board)) return "its board, which is not a plain table";
	forecast(context, state, now, context.dt);
	const { culprit } = nap;
	nap.culprit = false;
	return culprit || findOwnObstacle(context);
}

export function wake(context: ContextRecord): void {
	if (context.state[Slot.Standby] === "asleep") context.settings.pacer.wake(context);
}

/** Brings its timers up to date, for someone who reads them. */
export function catchUp(context: ContextRecord): void {
	if (context.state[Slot.Standby] === "asleep") context.settings.pacer.catchUp(context);
}
