// Which cohort each context is in. A context that moves takes its time with it, so none is made or lost.
import type { ContextRecord } from "../agent/record";
import { admit, dismiss, ticketOf } from "./cohort";
import { DueList, Wheel } from "./wheel";

/** Less than this is rounding, and would only spoil a dt of exactly one interval. */
const ROUNDING = 1e-8;

/** How a context stood when it left its cohort. */
export interface Standing {
	readonly interval: number;
	/** How far it was to its next tick, from 0 to 1. */
	readonly fraction: number;
	/** Frame time that no tick has been given yet. */
	readonly owed: number;
}

export class Timetable {
	private readonly wheels = new Map<number, Wheel>();

	constructor(private readonly spread: boolean) {}

	advance(dt: number, due: DueList): void {
		for (const [, wheel] of this.wheels) wheel.advance(dt, due);
	}

	/** For a context that starts. */
	join(context: ContextRecord, phase: number): void {
		admit(this.wheelOf(context).cohortToStart(this.spread ? phase : 0), context, 0);
	}

	/**
	 * For a context that resumes or changes its rate. It stays as far through its interval as it was, which keeps
	 * a crowd spread. Those that have just ticked are all at the same point, so a slower rate spreads them anew.
	 */
	rejoin(context: ContextRecord, standing: Standing, hasJustTicked: boolean): void {
		const wheel = this.wheelOf(context);
		let { fraction } = standing;
		if (standing.interval === 0 && wheel.interval > 0 && standing.owed > ROUNDING) {
			// It has only passed through rate 0, with no tick there, and still has the time that it brought.
			fraction = (standing.owed / wheel.interval) % 1;
		} else if (wheel.interval > standing.interval && (hasJustTicked || standing.interval === 0)) {
			const phase = this.spread ? wheel.phases.take() : 0;
			fraction = phase === 0 ? (fraction * standing.interval) / wheel.interval : phase;
		}
		const cohort = wheel.cohortAt(fraction);
		const extra = standing.owed - wheel.progressOf(cohort);
		admit(cohort, context, math.abs(extra) < ROUNDING ? 0 : extra);
	}

	standingOf(context: ContextRecord): Standing {
		const [cohort, row] = ticketOf(context);
		assert(cohort);
		const { interval } = cohort.pace;
		const progress = (cohort.pace as Wheel).progressOf(cohort);
		return {
			interval,
			fraction: interval > 0 ? progress / interval : 0,
			owed: cohort.earned - cohort.paid[row] + progress,
		};
	}

	leave(context: ContextRecord): void {
		const ticket = ticketOf(context);
		const [cohort] = ticket;
		if (!cohort) return;
		dismiss(cohort, ticket);
		if (cohort.members > 0) return;
		const wheel = cohort.pace as Wheel;
		wheel.remove(cohort);
		if (wheel.isEmpty()) this.wheels.delete(wheel.rate);
	}

	private wheelOf({ rate }: ContextRecord): Wheel {
		let wheel = this.wheels.get(rate);
		if (!wheel) this.wheels.set(rate, (wheel = new Wheel(rate)));
		return wheel;
	}
}
