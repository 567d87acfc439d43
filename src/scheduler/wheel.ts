//!native
//!optimize 2
// The cohorts of one rate, set round its interval as on a clock face. One accumulator turns the hand, and a
// frame visits only the cohorts that the hand passes.
import { Cohort, createCohort, Timing } from "./cohort";
import { Phases } from "./phases";

const MAX_CATCH_UP = 4;
/** Contexts that are due within this many seconds of each other share a cohort, which bounds how many there are. */
const SAME_PHASE = 1e-4;
/**
 * The same, for one whose phase only spreads a crowd that has this many cohorts already. Each cohort costs a frame
 * about as much as a tick does.
 */
const [SAME_SPREAD, MANY_COHORTS] = [7e-4, 144];
/** A cohort is set this much early, so that rounding cannot push it into the frame of the next. */
const ROUNDING = 1e-9;
const MAX_INTERVAL = 2 ** 40;

export interface DueList {
	add(cohort: Cohort, ticks: number): void;
}

export class Wheel implements Timing {
	readonly interval: number;
	dt: number;
	/** For the contexts that slow themselves down to this rate in one frame. */
	readonly phases = new Phases();
	/** By offset, which is above 0 and at most the interval. */
	private readonly cohorts = new Array<Cohort>();
	/** Frame time since the hand last came round. */
	private accumulator = 0;
	private hasAdvanced = false;

	constructor(readonly rate: number) {
		this.interval = rate > 0 ? math.min(1 / rate, MAX_INTERVAL) : 0;
		this.dt = this.interval;
	}

	isEmpty(): boolean {
		return this.cohorts.isEmpty();
	}

	/** Seconds since the cohort was last due. */
	progressOf({ offset }: Cohort): number {
		return offset <= this.accumulator ? this.accumulator - offset : this.accumulator - offset + this.interval;
	}

	/** The cohort for a context that starts `phase` of the way to its first tick. */
	cohortToStart(phase: number): Cohort {
		// The top of a new wheel has no allowance for rounding, so it ticks in the very frames that Arbor would.
		if (phase !== 0 || this.hasAdvanced)
			return this.cohortAt(phase, phase !== 0 && this.cohorts.size() >= MANY_COHORTS ? SAME_SPREAD : SAME_PHASE);
		const last = this.cohorts[this.cohorts.size() - 1] as Cohort | undefined;
		return last?.offset === this.interval ? last : this.insert(this.interval);
	}

	/** A cohort that is `fraction` of the way to its next tick. */
	cohortAt(fraction: number, tolerance = SAME_PHASE): Cohort {
		const { cohorts, interval } = this;
		if (interval === 0) return cohorts[0] ?? this.insert(0);
		const progress = fraction * interval;
		let offset = this.accumulator - progress - ROUNDING;
		if (offset <= 0) offset += interval;
		const index = this.countUpTo(offset);
		for (const near of cohorts.isEmpty() ? [] : [index - 1, index]) {
			const neighbour = cohorts[near % cohorts.size()];
			const isNear = math.abs(this.progressOf(neighbour) - progress) <= tolerance;
			if (isNear && neighbour.offset < interval) return neighbour;
		}
		return this.insert(offset);
	}

	remove(cohort: Cohort): void {
		let index = this.countUpTo(cohort.offset) - 1;
		while (this.cohorts[index] !== cohort) index -= 1;
		this.cohorts.remove(index);
	}

	/** Runs no user code. */
	advance(dt: number, due: DueList): void {
		const { cohorts, interval } = this;
		this.phases.reset();
		this.hasAdvanced = true;
		if (interval === 0) {
			this.dt = dt;
			return due.add(cohorts[0], 1);
		}

		const passed = this.countUpTo(this.accumulator);
		let accumulator = this.accumulator + dt;
		let intervals = 0;
		if (accumulator > MAX_CATCH_UP * interval) {
			// The time that a long frame drops is the same for all, so they stay as far apart as they were.
			intervals = accumulator >= (MAX_CATCH_UP + 1) * interval ? 1 : 0;
			accumulator = MAX_CATCH_UP * interval;
		}
		for (; accumulator >= interval; intervals++) accumulator -= interval;
		this.accumulator = accumulator;

		const count = cohorts.size();
		for (const step of $range(passed, passed + count - 1)) {
			const cohort = cohorts[step % count];
			const ticks = intervals + (cohort.offset <= accumulator ? 1 : 0) - (step >= count ? 1 : 0);
			if (ticks <= 0) break;
			due.add(cohort, math.min(ticks, MAX_CATCH_UP));
		}
	}

	private insert(offset: number): Cohort {
		const cohort = createCohort(this, offset);
		this.cohorts.insert(this.countUpTo(offset), cohort);
		return cohort;
	}

	/** How many cohorts have this offset or less. */
	private countUpTo(offset: number): number {
		const { cohorts } = this;
		let low = 0;
		let high = cohorts.size();
		while (low < high) {
			const middle = (low + high).idiv(2);
			if (cohorts[middle].offset <= offset) low = middle + 1;
			else high = middle;
		}
		return low;
	}
}
