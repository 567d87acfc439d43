// Which cohort each context is in. A context that moves takes its time with it, so none is made or lost.
import type { ContextRecord } from "../agent/record";
import { addToCohort, removeFromCohort, handleOf } from "./cohort";
import { DueList, Wheel } from "./wheel";

/** Less than this is rounding, and would only spoil a dt of exactly one interval. */
const ROUNDING = 1e-8;

/** How a context stood when it left its cohort. */
export interface SavedProgress {
	readonly interval: number;
	/** How far it was to its next tick, from 0 to 1. */
	readonly fraction: number;
	/** Frame time that no tick has been given yet. */
	readonly pendingDt: number;
}

export class CohortTable {
	private readonly wheels = new Map<number, Wheel>();

	constructor(private readonly spread: boolean) {}

	advance(dt: number, due: DueList): void {
		for (const [, wheel] of this.wheels) wheel.advance(dt, due);
	}

	/** For a context that starts. */
	join(context: ContextRecord, phase: number): void {
		addToCohort(this.wheelOf(context).cohortToStart(this.spread ? phase : 0), context, 0);
	}

	/**
	 * For a context that resumes or changes its rate. It stays as far through its interval as it was, which keeps
	 * a crowd spread. Those that have just ticked are all at the same point, so a slower rate spreads them anew.
	 */
	rejoin(context: ContextRecord, saved: SavedProgress, hasJustTicked: boolean): void {
		const wheel = this.wheelOf(context);
		let { fraction } = saved;
		if (saved.interval === 0 && wheel.interval > 0 && saved.pendingDt > ROUNDING) {
			// It has only passed through rate 0, with no tick there, and still has the time that it brought.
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
