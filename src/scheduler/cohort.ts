// A cohort is the contexts that share a rate and a phase. They fall due together, so time is counted once for all.
import type { ContextRecord } from "../agent/record";
import type { Vigil } from "../core/plan";
import { Slot } from "../core/state";

export interface Pace {
	readonly rate: number;
	/** Seconds between ticks, or 0 for every frame. */
	readonly interval: number;
	/** The dt of a tick that is on time: the interval, or the latest frame's. */
	dt: number;
	sleepers: number;
}

/** Where a started context is. It has no cohort while it is paused. A pair takes less room than two fields. */
export type Ticket = [cohort: Cohort | false, row: number];

export interface Cohort {
	readonly pace: Pace;
	/** The time within the interval at which it falls due. */
	readonly offset: number;
	/** By row, in the order that they joined. One that leaves becomes false, so that no other moves in mid-frame. */
	contexts: Array<ContextRecord | false>;
	/** By row: the part of `earned` that the context's ticks have been given. */
	paid: Array<number>;
	/** By row: what a sleeper relies on, or false for one that is awake. See sleepers.ts. */
	vigils: Array<Vigil | false>;
	/** By row: the `paid` at which a sleeper wakes, or at which one that is awake next tries to sleep. */
	wakeAt: Array<number>;
	/** By row: the os.clock at which a sleeper wakes. */
	wakeBy: Array<number>;
	/** By row: the `paid` up to which a sleeper's waits are counted, or the ticks for which trying was last put off. */
	marks: Array<number>;
	/** It has had a member whose tree may sleep. Until then, nobody reads those four. */
	mindsSleep: boolean;
	members: number;
	/** Seconds that have fallen due. */
	earned: number;
	/** What that was before the latest frame in which it fell due. */
	earnedBefore: number;
	/** The ticks that fell due in the latest frame in which any did. */
	ticks: number;
	/** How many of the first rows are to be ticked. It is 0 unless the cohort is in the queue. */
	due: number;
}

export function ticketOf(context: ContextRecord): Ticket {
	return context.ticket as Ticket;
}

export function createCohort(pace: Pace, offset: number): Cohort {
	return {
		pace,
		offset,
		contexts: [],
		paid: [],
		vigils: [],
		wakeAt: [],
		wakeBy: [],
		marks: [],
		mindsSleep: false,
		members: 0,
		earned: 0,
		earnedBefore: 0,
		ticks: 0,
		due: 0,
	};
}

const COLUMNS = ["contexts", "paid", "vigils", "wakeAt", "wakeBy", "marks"] as const;

/** `extra` is added to the dt of its first tick. */
export function admit(cohort: Cohort, context: ContextRecord, extra: number): void {
	const ticket = ticketOf(context);
	[ticket[0], ticket[1]] = [cohort, cohort.contexts.push(context) - 1];
	cohort.paid.push(cohort.earned - extra);
	cohort.vigils.push(false);
	for (const cells of [cohort.wakeAt, cohort.wakeBy, cohort.marks]) cells.push(0);
	cohort.mindsSleep ||= context.state[Slot.Program].maySleep;
	cohort.members += 1;
}

export function dismiss(cohort: Cohort, ticket: Ticket): void {
	cohort.contexts[ticket[1]] = false;
	cohort.members -= 1;
	ticket[0] = false;
	if (cohort.due === 0) closeGaps(cohort, 0);
}

/** Waits until half of the rows are gaps, so that leaving takes constant time. Returns where `row` then is. */
export function closeGaps(cohort: Cohort, row: number): number {
	const { contexts } = cohort;
	if (cohort.members * 2 >= contexts.size()) return row;
	for (const name of COLUMNS) {
		cohort[name] = (cohort[name] as Array<defined>).filter((_cell, oldRow) => contexts[oldRow] !== false) as never;
	}
	cohort.contexts.forEach((context, newRow) => (ticketOf(context as ContextRecord)[1] = newRow));
	return contexts.filter((context, oldRow) => context !== false && oldRow < row).size();
}
