// Spreads a crowd over an interval, before its size is known.

/** Multiples of the golden ratio are evenly spread however many there turn out to be. */
const STEP = (math.sqrt(5) - 1) / 2;

/** Returns a fraction of an interval for the agent with this index. The first agent, whose index is 0, gets 0. */
export function spreadFraction(index: number): number {
	return (index * STEP) % 1;
}
