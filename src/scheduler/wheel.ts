//!native
//!optimize 2
// A timing wheel: the cohorts of one rate, each at its own offset within the interval. One accumulator counts the
// frames' time and wraps round at the interval. A frame visits only the cohorts whose offsets the accumulator passes.
import { Cohort, createCohort, Timing } from "./cohort";
import { Phases } from "./phases";

const MAX_CATCH_UP = 4;
/** Contexts that are due within this many seconds of each other share a cohort, which bounds how many there are. */
const SAME_PHASE = 1e-4;
/**
 * Once a wheel has MANY_COHORTS, a new context of a crowd joins any cohort within SAME_SPREAD seconds of its phase.
 * Each cohort costs a frame about as much as a tick does.
 */
const [SAME_SPREAD, MANY_COHORTS] = [7e-4, 144];
/** A cohort's offset is made this much earlier, so that rounding cannot delay it by a frame. */
const ROUNDING = 1e-9;
const MAX_INTERVAL = 2 ** 40;

export interface DueList {
	add(cohort: Cohort, ticks: number): void;
}

export class Wheel implements Timing {
	readonly interval: number;
	dt: number;
	/** Spreads the contexts that slow themselves down to this rate in one frame. */
	readonly phases = new Phases();
	/** Sorted by offset, which is above 0 and at most the interval. */
	private readonly cohorts = new Array<Cohort>();
	/** Seconds of frame time since the accumulator last wrapped round. */
	private accumulator = 0;
	private hasAdvanced = false;

	constructor(readonly rate: number) {
		this.interval = rate > 0 ? math.min(1 / rate, MAX_INTERVAL) : 0;
		this.dt = this.interval;
	}

	isEmpty(): boolean {
		return this.cohorts.isEmpty();
	}

	/** Returns the seconds since the cohort was last due. */
	progressOf({ offset }: Cohort): number {
		return offset <= this.accumulator ? this.accumulator - offset : this.accumulator - offset + this.interval;
	}

	/** Returns the cohort for a context that starts `phase` of the way to its first tick. */
	cohortToStart(phase: number): Cohort {
		// The first context of a new wheel gets an offset of exactly one interval, so that it ticks in the same frames as
		// in Arbor,
		// the library whose recorded runs Canopy must reproduce.
		if (phase !== 0 || this.hasAdvanced)
			return this.cohortAt(phase, phase !== 0 && this.cohorts.size() >= MANY_COHORTS ? SAME_SPREAD : SAME_PHASE);
		const last = this.cohorts[this.cohorts.size() - 1] as Cohort | undefined;
		return last?.offset === this.interval ? last : this.insert(this.interval);
	}

	/**
	 * Returns a cohort that is `fraction` of the way to its next tick, and makes one if none is within `tolerance`
	 * seconds of that.
	 */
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

	/** Adds a frame's dt to the accumulator, and passes each cohort that is now due to `due`. It runs no user code. */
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
			// A very long frame drops the time beyond the catch-up limit. All cohorts lose the same amount, so they stay
			// spread.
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

	/** Returns how many cohorts have this offset or less. */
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
