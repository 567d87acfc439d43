// Puts each started context in a cohort, on the wheel of its rate. A context that changes cohort keeps its pending dt,
// so no time is gained or lost.
import type { ContextRecord } from "../agent/record";
import { addToCohort, removeFromCohort, handleOf } from "./cohort";
import { DueList, Wheel } from "./wheel";

/** A pending dt below this is a rounding error. It is dropped, so that the next dt is exactly one interval. */
const ROUNDING = 1e-8;

/** A context's place in its interval when it left its cohort, for a pause or a change of rate. */
export interface SavedProgress {
	readonly interval: number;
	/** How far the context had got towards its next tick, from 0 to 1. */
	readonly fraction: number;
	/** Seconds that have passed, and that no tick of the context has been given as dt yet. */
	readonly pendingDt: number;
}

export class CohortTable {
	private readonly wheels = new Map<number, Wheel>();

	constructor(private readonly spread: boolean) {}

	advance(dt: number, due: DueList): void {
		for (const [, wheel] of this.wheels) wheel.advance(dt, due);
	}

	/**
	 * Adds a context that has just been started. `phase` is the fraction of its first interval that counts as already
	 * over.
	 */
	join(context: ContextRecord, phase: number): void {
		addToCohort(this.wheelOf(context).cohortToStart(this.spread ? phase : 0), context, 0);
	}

	/**
	 * Adds a context that resumes or has changed its rate. It stays as far through its interval as it was, which keeps a
	 * crowd spread. Contexts that have just ticked are all at the same point, so a slower rate gives those new phases.
	 */
	rejoin(context: ContextRecord, saved: SavedProgress, hasJustTicked: boolean): void {
		const wheel = this.wheelOf(context);
		let { fraction } = saved;
		if (saved.interval === 0 && wheel.interval > 0 && saved.pendingDt > ROUNDING) {
			// The context was set to rate 0 and back without a tick, so its pending dt says how far through the interval it
			// was.
			fraction = (saved.pendingDt / wheel.interval) % 1;
		} else if (wheel.interval > saved.interval && (hasJustTicked || saved.interval === 0)) {
			const phase = this.spread ? wheel.phases.take() : 0;
			fraction = phase === 0 ? (fraction * saved.interval) / wheel.interval : phase;
		}
		const cohort = wheel.cohortAt(fraction);
		const extra = saved.pendingDt - wheel.progressOf(cohort);
		addToCohort(cohort, context, math.abs(extra) < ROUNDING ? 0 : extra);
	}

	saveProgress(context: ContextRecord): SavedProgress {
		const [cohort, row] = handleOf(context);
		assert(cohort);
		const { interval } = cohort.timing;
		const progress = (cohort.timing as Wheel).progressOf(cohort);
		return {
			interval,
			fraction: interval > 0 ? progress / interval : 0,
			pendingDt: cohort.elapsed - cohort.ticked[row] + progress,
		};
	}

	leave(context: ContextRecord): void {
		const handle = handleOf(context);
		const [cohort] = handle;
		if (!cohort) return;
		removeFromCohort(cohort, handle);
		if (cohort.members > 0) return;
		const wheel = cohort.timing as Wheel;
		wheel.remove(cohort);
		if (wheel.isEmpty()) this.wheels.delete(wheel.rate);
	}

	private wheelOf({ rate }: ContextRecord): Wheel {
		let wheel = this.wheels.get(rate);
		if (!wheel) this.wheels.set(rate, (wheel = new Wheel(rate)));
		return wheel;
	}
}
