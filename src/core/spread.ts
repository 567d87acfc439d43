// Spreads a crowd over an interval, before its size is known.

/** Multiples of the golden ratio are evenly spread however many there turn out to be. */
const STEP = (math.sqrt(5) - 1) / 2;

/** A fraction of an interval. That for index 0 is 0. */
export function spreadFraction(index: number): number {
	return (index * STEP) % 1;
}
