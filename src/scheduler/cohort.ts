// A cohort is the contexts that share a rate and a phase. They fall due together, so time is counted once for all.
import type { ContextRecord } from "../agent/record";

export interface Timing {
	readonly rate: number;
	/** Seconds between ticks, or 0 for every frame. */
	readonly interval: number;
	/** The dt of a tick that is on time: the interval, or the latest frame's. */
	dt: number;
}

/** Where a started context is. It has no cohort while it is paused. A pair takes less room than two fields. */
export type CohortHandle = [cohort: Cohort | false, row: number];

export interface Cohort {
	readonly timing: Timing;
	/** The time within the interval at which it falls due. */
	readonly offset: number;
	/** By row, in the order that they joined. One that leaves becomes false, so that no other moves in mid-frame. */
	contexts: Array<ContextRecord | false>;
	/** By row: the part of `earned` that the context's ticks have been given. */
	ticked: Array<number>;
	members: number;
	/** Seconds that have fallen due. */
	elapsed: number;
	/** What that was before the latest frame in which it fell due. */
	elapsedBefore: number;
	/** The ticks that fell due in the latest frame in which any did. */
	ticks: number;
	/** How many of the first rows are to be ticked. It is 0 unless the cohort is in the queue. */
	due: number;
}

export function handleOf(context: ContextRecord): CohortHandle {
	return context.handle as CohortHandle;
}

export function createCohort(timing: Timing, offset: number): Cohort {
	return {
		timing,
		offset,
		contexts: [],
		ticked: [],
		members: 0,
		elapsed: 0,
		elapsedBefore: 0,
		ticks: 0,
		due: 0,
	};
}

/** `extra` is added to the dt of its first tick. */
export function addToCohort(cohort: Cohort, context: ContextRecord, extra: number): void {
	const handle = handleOf(context);
	[handle[0], handle[1]] = [cohort, cohort.contexts.push(context) - 1];
	cohort.ticked.push(cohort.elapsed - extra);
	cohort.members += 1;
}

export function removeFromCohort(cohort: Cohort, handle: CohortHandle): void {
	cohort.contexts[handle[1]] = false;
	cohort.members -= 1;
	handle[0] = false;
	if (cohort.due === 0) closeGaps(cohort, 0);
}

/** Waits until half of the rows are gaps, so that leaving takes constant time. Returns where `row` then is. */
export function closeGaps(cohort: Cohort, row: number): number {
	const { contexts } = cohort;
	if (cohort.members * 2 >= contexts.size()) return row;
	cohort.ticked = cohort.ticked.filter((_ticked, oldRow) => contexts[oldRow] !== false);
	cohort.contexts = contexts.filter((context) => context !== false);
	cohort.contexts.forEach((context, newRow) => (handleOf(context as ContextRecord)[1] = newRow));
	return contexts.filter((context, oldRow) => context !== false && oldRow < row).size();
}
