//!native
//!optimize 2
// For parents that must know whether a child is running. A running slot holds the time at which the child was entered,
// or false if it is not running.
import type { Compiled, Halt, Tick } from "../core/compiled";
import { tickTime } from "../core/owner";
import type { NodeBuilder } from "../core/program";
import type { State } from "../core/state";
import type { Status } from "../types";

/** Updates a running slot with the status that the child has just returned. */
export function noteStatus(state: State, slot: number, status: Status): void {
	if (status !== "running") state[slot] = false;
	else if (state[slot] === false) state[slot] = tickTime(state);
}

/**
 * Wraps `child` with a running slot, which comes after its own slots. The wrapper passes on a halt only if the child is
 * running.
 */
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

/** Calls `locateChildren` and `timeChildren` for a decorator whose first own slot is a running slot. */
export function locateByFirstSlot(builder: NodeBuilder, { size }: Compiled): void {
	builder.locateChildren((state, base) => (state[base + size] === false ? undefined : base));
	builder.timeChildren(() => size);
}

/** Returns the child with a halt that has no effect unless it is running. Most children need no wrapper for that. */
export function haltOnlyIfRunning(child: Compiled): Compiled {
	return child.resetsWhenIdle ? withRunningSlot(child) : child;
}

/**
 * For a cooldown or a limit that the tree uses more than once, so that another use can close it while this use's child
 * is running. Also returns a function that halts the child only if it is running.
 */
export function interruptible(child: Compiled, reused: boolean): [inner: Compiled, interrupt?: Halt] {
	if (!reused) return [child];
	const { tick, size, halt } = withRunningSlot(child);
	const { resetsWhenIdle, peekResult } = child;
	return [{ tick, halt: haltAndClear(child, 1), size, resetsWhenIdle, peekResult }, halt];
}

/**
 * Returns a decorator's halt, which frees its own `slots` and passes the halt down whether or not the child is running.
 */
export function haltAndClear({ halt, size }: Compiled, slots: number): Halt {
	return (board, agent, state, base) => {
		for (const slot of $range(base + size, base + size + slots - 1)) state[slot] = false;
		halt(board, agent, state, base);
	};
}
