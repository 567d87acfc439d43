// Spreads the contexts that start in one frame over their interval.
import { spreadFraction } from "../core/spread";

/**
 * Each of the first 256 contexts of a frame has its own phase. The next 256 share phases in twos, the next in threes,
 * and so on.
 */
const CONTEXTS_PER_WIDENING = 256;

/**
 * Hands out phases. In a large crowd, contexts that are neighbours in memory share one, since scattering them costs 50%
 * more in cache misses.
 */
export class Phases {
	private taken = 0;
	private steps = 0;

	/** Returns the next phase, as a fraction of an interval. The first after a reset is 0. */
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
