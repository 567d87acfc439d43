//!native
//!optimize 2
// For parents that can be running while a child is not, or must not pass a halt to an idle child.
import type { Compiled, Halt, Tick } from "../core/compiled";
import type { Locate } from "../core/program";

/** Adds a slot that says whether the child is running, and halts it only then. */
export function tracked(child: Compiled): Compiled {
	const { tick: tickChild, halt: haltChild, size } = child;
	const tick: Tick = (board, agent, dt, state, base) => {
		const status = tickChild(board, agent, dt, state, base);
		state[base + size] = status === "running";
		return status;
	};
	const halt: Halt = (board, agent, state, base) => {
		if (state[base + size] === false) return;
		state[base + size] = false;
		haltChild(board, agent, state, base);
	};
	return { ...child, tick, halt, size: size + 1, resetsWhenIdle: false };
}

/** For a parent whose first own slot says whether the child is running. */
export function locateByFlag({ size }: Compiled): Locate {
	return (state, base) => (state[base + size] === true ? base : undefined);
}

/** The child with a halt that has no effect unless it is running. Most children are like that already. */
export function quietWhenIdle(child: Compiled): Compiled {
	return child.resetsWhenIdle ? tracked(child) : child;
}

/**
 * For a rate limiter that can be closed by another of its positions while this one's child is running.
 * The halt that comes second is for that case, and does not exist for a limiter that stands in one place.
 */
export function interruptible(child: Compiled, reused: boolean): [inner: Compiled, interrupt?: Halt] {
	if (!reused) return [child];
	const { tick, size, halt } = tracked(child);
	return [{ ...child, tick, size, halt: haltAndClear(child, 1) }, halt];
}

/** Frees a decorator's own `slots`, and passes the halt down whether or not the child is running. */
export function haltAndClear({ halt, size }: Compiled, slots: number): Halt {
	return (board, agent, state, base) => {
		for (const slot of $range(base + size, base + size + slots - 1)) state[slot] = false;
		halt(board, agent, state, base);
	};
}
