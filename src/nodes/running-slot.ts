//!native
//!optimize 2
// For parents that can be running while a child is not, or must not pass a halt to an idle child.
import type { Compiled, Halt, Tick } from "../core/compiled";
import { tickTime } from "../core/owner";
import type { NodeBuilder } from "../core/program";
import type { State } from "../core/state";
import type { Status } from "../types";

/** The slot holds the time at which the child was entered, and false unless it is running. */
export function noteStatus(state: State, slot: number, status: Status): void {
	if (status !== "running") state[slot] = false;
	else if (state[slot] === false) state[slot] = tickTime(state);
}

/** Adds a slot for `noteStatus`, and halts the child only if it is running. */
export function withRunningSlot(child: Compiled): Compiled {
	const { tick: tickChild, halt: haltChild, size } = child;
	const tick: Tick = (board, agent, dt, state, base) => {
		const status = tickChild(board, agent, dt, state, base);
		noteStatus(state, base + size, status);
		return status;
	};
	const halt: Halt = (board, agent, state, base) => {
		if (state[base + size] === false) return;
		state[base + size] = false;
		haltChild(board, agent, state, base);
	};
	return { tick, halt, size: size + 1, resetsWhenIdle: false, peekResult: child.peekResult };
}

/** For a parent whose first own slot is kept by `noteStatus`. */
export function locateByFirstSlot(builder: NodeBuilder, { size }: Compiled): void {
	builder.locateChildren((state, base) => (state[base + size] === false ? undefined : base));
	builder.timeChildren(() => size);
}

/** The child with a halt that has no effect unless it is running. Most children are like that already. */
export function haltOnlyIfRunning(child: Compiled): Compiled {
	return child.resetsWhenIdle ? withRunningSlot(child) : child;
}

/**
 * For a rate limiter that can be closed by another of its positions while this one's child is running.
 * The halt that comes second is for that case, and does not exist for a limiter that stands in one place.
 */
export function interruptible(child: Compiled, reused: boolean): [inner: Compiled, interrupt?: Halt] {
	if (!reused) return [child];
	const { tick, size, halt } = withRunningSlot(child);
	const { resetsWhenIdle, peekResult } = child;
	return [{ tick, halt: haltAndClear(child, 1), size, resetsWhenIdle, peekResult }, halt];
}

/** Frees a decorator's own `slots`, and passes the halt down whether or not the child is running. */
export function haltAndClear({ halt, size }: Compiled, slots: number): Halt {
	return (board, agent, state, base) => {
		for (const slot of $range(base + size, base + size + slots - 1)) state[slot] = false;
		halt(board, agent, state, base);
	};
}
