// Spreads the contexts that start in one frame over their interval.
import { spreadFraction } from "../core/spread";

/** Each this many contexts, one more shares each phase. */
const CONTEXTS_PER_WIDENING = 256;

/** In a large crowd, neighbours in memory share a phase. Scattering them costs half as much again in cache misses. */
export class Phases {
	private taken = 0;
	private steps = 0;

	/** A fraction of an interval. The first is 0. */
	take(): number {
		const phase = spreadFraction(math.floor(this.steps));
		this.taken += 1;
		this.steps += 1 / math.ceil(this.taken / CONTEXTS_PER_WIDENING);
		return phase;
	}

	reset(): void {
		this.taken = 0;
		this.steps = 0;
	}
}
