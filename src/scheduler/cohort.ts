// A cohort is the contexts that share a rate and a phase. They fall due together, so time is counted once for all.
import type { ContextRecord } from "../agent/record";

export interface Pace {
	readonly rate: number;
	/** Seconds between ticks, or 0 for every frame. */
	readonly interval: number;
	/** The dt of a tick that is on time: the interval, or the latest frame's. */
	dt: number;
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
		members: 0,
		earned: 0,
		earnedBefore: 0,
		ticks: 0,
		due: 0,
	};
}

/** `extra` is added to the dt of its first tick. */
export function admit(cohort: Cohort, context: ContextRecord, extra: number): void {
	const ticket = ticketOf(context);
	[ticket[0], ticket[1]] = [cohort, cohort.contexts.push(context) - 1];
	cohort.paid.push(cohort.earned - extra);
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
	cohort.paid = cohort.paid.filter((_paid, oldRow) => contexts[oldRow] !== false);
	cohort.contexts = contexts.filter((context) => context !== false);
	cohort.contexts.forEach((context, newRow) => (ticketOf(context as ContextRecord)[1] = newRow));
	return contexts.filter((context, oldRow) => context !== false && oldRow < row).size();
}
