// A cohort is the contexts that share a rate and a phase. They are due in the same frames, so time is counted once for
// all of them. Each context has a row, which is its index in the cohort's arrays.
import type { ContextRecord } from "../agent/record";

export interface Timing {
	readonly rate: number;
	/** Seconds between ticks, or 0 for every frame. */
	readonly interval: number;
	/** The dt of a tick that is on time: the interval, or at rate 0 the latest frame's dt. */
	dt: number;
}

/**
 * A started context's cohort and row. A paused context has no cohort. An array takes less memory than a table with two
 * fields.
 */
export type CohortHandle = [cohort: Cohort | false, row: number];

export interface Cohort {
	readonly timing: Timing;
	/** The value of the wheel's accumulator at which this cohort is due. */
	readonly offset: number;
	/**
	 * The contexts by row, in the order in which they joined. One that leaves becomes false, so that no other changes row
	 * in mid-frame.
	 */
	contexts: Array<ContextRecord | false>;
	/** By row: how much of `elapsed` the context's ticks have been given as dt. The rest is its pending dt. */
	ticked: Array<number>;
	members: number;
	/** The sum of the dt of all the ticks that have been due to this cohort. */
	elapsed: number;
	/**
	 * The value of `elapsed` before the cohort was last due. A row whose `ticked` equals it is exactly one frame's ticks
	 * behind.
	 */
	elapsedBefore: number;
	/** How many ticks each context was due when the cohort was last due. It is more than 1 only after a long frame. */
	dueTicks: number;
	/** How many rows, from the first, are waiting for a tick. It is 0 unless the cohort is in the queue. */
	dueRows: number;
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
		dueTicks: 0,
		dueRows: 0,
	};
}

/** Gives the context the cohort's next row. `extra` is added to the dt of its first tick. */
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
	if (cohort.dueRows === 0) closeGaps(cohort, 0);
}

/**
 * Removes the rows of contexts that have left, once those are half of all, so that leaving takes constant time on
 * average. Returns the new number of row `row`.
 */
export function closeGaps(cohort: Cohort, row: number): number {
	const { contexts } = cohort;
	if (cohort.members * 2 >= contexts.size()) return row;
	cohort.ticked = cohort.ticked.filter((_ticked, oldRow) => contexts[oldRow] !== false);
	cohort.contexts = contexts.filter((context) => context !== false);
	cohort.contexts.forEach((context, newRow) => (handleOf(context as ContextRecord)[1] = newRow));
	return contexts.filter((context, oldRow) => context !== false && oldRow < row).size();
}
