//!native
//!optimize 2
// Puts the rows of a cohort to sleep, and wakes them. A sleeper keeps its row, and is paid for each tick that it misses.
import type { ContextRecord, RunState } from "../agent/record";
import { creditSleep, findAlarm, findDtLeft, LEAST_TICKS, MARGIN, planSleep } from "../agent/sleep";
import { pollByPacer } from "../agent/tick";
import type { Vigil } from "../core/plan";
import { spreadFraction } from "../core/spread";
import { Slot } from "../core/state";
import type { Cohort } from "./cohort";

/** A context that cannot sleep is asked less and less often, down to once in this many ticks. */
const MAX_PATIENCE = 128;
/** A crowd that wakes together makes its forecasts over this many ticks, so that no frame has them all. */
const STAGGER = 3;
/** One long frame must not put a try off for minutes. */
const USUAL_FRAME = 1 / 30;

let tries = 0;

/** The row has `ticks` ticks, or a few more, before it next tries to sleep. */
function putOff({ wakeAt, marks, pace }: Cohort, row: number, paid: number, ticks: number): false {
	marks[row] = ticks;
	wakeAt[row] =
		paid + (ticks + (row % STAGGER) + 0.5) * (pace.interval > 0 ? pace.interval : math.min(pace.dt, USUAL_FRAME));
	return false;
}

/** Whether it is worth it. A poll that can be called in its sleep does not cut it short. */
function isLongEnough({ timers }: Vigil, state: RunState, dtLeft: number, dt: number, now: number): boolean {
	return dtLeft > LEAST_TICKS * dt && (timers.isEmpty() || findAlarm(timers, state) - now > (LEAST_TICKS - 1) * dt);
}

/** For a row whose tick is due, and not yet paid. Asking after a tick would add to the frame in which a crowd wakes. */
export function trySleep(cohort: Cohort, row: number, context: ContextRecord, now: number): Vigil | false {
	const { pace, marks } = cohort;
	const { state } = context;
	const paid = cohort.paid[row];
	if (!state[Slot.Program].maySleep) return putOff(cohort, row, paid, MAX_PATIENCE);
	const vigil = state[Slot.Thread] === false && context.rate === pace.rate && planSleep(context, state, now, pace.dt);
	const dtLeft = vigil ? findDtLeft(vigil, state) : 0;
	if (!vigil || !isLongEnough(vigil, state, dtLeft, pace.dt, now)) {
		// It varies, or it could meet a tree that loops at the same bad moment for ever.
		const longest = math.ceil(MAX_PATIENCE * (1 - spreadFraction(++tries) / 2));
		return putOff(cohort, row, paid, math.min(4 * marks[row] + 1, longest));
	}
	state[Slot.Standby] = "asleep";
	pace.sleepers += 1;
	cohort.vigils[row] = vigil;
	marks[row] = paid;
	cohort.wakeAt[row] = paid + dtLeft - MARGIN;
	cohort.wakeBy[row] = findAlarm(vigil.alarms, state);
	return vigil;
}

/** Gives a sleeper the ticks that it has been paid for. */
export function creditRow(cohort: Cohort, row: number, state: RunState): void {
	const paid = cohort.paid[row];
	const { interval } = cohort.pace;
	const slept = paid - cohort.marks[row];
	// On a server that has run for days, the difference has lost more digits than a wait allows for.
	const whole = interval > 0 ? math.round(slept / interval) * interval : slept;
	cohort.marks[row] = paid;
	creditSleep(state, cohort.vigils[row] as Vigil, math.abs(whole - slept) < MARGIN ? whole : slept);
}

export function wakeRow(cohort: Cohort, row: number, state: RunState): void {
	creditRow(cohort, row, state);
	state[Slot.Standby] = false;
	cohort.pace.sleepers -= 1;
	cohort.vigils[row] = false;
	putOff(cohort, row, cohort.paid[row], 1);
}

/** Returns false if it was neither asleep nor about to try. */
export function keepAwake(cohort: Cohort, row: number): boolean {
	const { contexts, vigils, wakeAt, earned } = cohort;
	if (vigils[row]) wakeRow(cohort, row, (contexts[row] as ContextRecord).state);
	else if (earned <= wakeAt[row]) return false;
	putOff(cohort, row, earned, 1);
	return true;
}

/** For a sleeper whose next tick will leave it `paid`. It is woken unless that can be skipped, or a poll will do. */
export function judgeTick(
	cohort: Cohort,
	row: number,
	context: ContextRecord,
	paid: number,
	now: number,
): "skip" | "poll" | "tick" {
	const { holds, polls, holdsBeforePolls } = cohort.vigils[row] as Vigil;
	const { board, state } = context;
	if (paid < cohort.wakeAt[row]) {
		if (now < cohort.wakeBy[row]) {
			if (!holds || holds(board, state)) return "skip";
		} else if (polls && (!holdsBeforePolls || holdsBeforePolls(board, state))) {
			return "poll";
		}
	}
	wakeRow(cohort, row, state);
	return "tick";
}

export function pollRow(
	cohort: Cohort,
	row: number,
	context: ContextRecord,
	dt: number,
	thread: thread,
	now: number,
): void {
	const { marks } = cohort;
	// If it wakes, the rest of the tick gives its waits this dt.
	marks[row] += dt;
	const alarm = pollByPacer(context, cohort.vigils[row] as Vigil, dt, thread, now);
	if (alarm === false) return;
	marks[row] -= dt;
	cohort.wakeBy[row] = alarm;
}
