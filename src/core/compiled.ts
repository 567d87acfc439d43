// What a node compiles to: closures that every context of the tree shares.
import type { Status } from "../types";
import type { State } from "./state";

/** `base` is the first progress slot of the node's subtree. A node's own slots come after its children's. */
export type Tick = (board: unknown, agent: unknown, dt: number, state: State, base: number) => Status;
/** Frees every progress slot of the subtree. It must be safe to call on a node that is not running. */
export type Halt = (board: unknown, agent: unknown, state: State, base: number) => void;

/** Ticks a child while a sibling of that child is running. `base` is the composite's, and `childBase` the child's. */
export type TickChallenger = (
	tick: Tick,
	board: unknown,
	agent: unknown,
	dt: number,
	state: State,
	base: number,
	childBase: number,
) => Status;

export type Result = "success" | "failure";
/**
 * Returns the pending result of a running node: the result that a finished task in it gives it, if no other node has to
 * be entered first. A guard is not asked. Only a task that finished by `deadline`, on the context's clock, counts.
 */
export type PeekResult = (state: State, base: number, deadline: number) => Result | undefined;

/** A user's condition. */
export type Condition = (board: unknown, agent: unknown) => unknown;
/** A user's condition, typed as boolean so that roblox-ts tests its result by Luau's rule rather than JavaScript's. */
export type Test = (board: unknown, agent: unknown) => boolean;
/** A user's action. Whoever calls it must check the status. */
export type Act = (board: unknown, agent: unknown, dt: number) => Status;
export type UserFunction = (...args: Array<never>) => unknown;

/** Every field is required, so that each node states its own. ESLint refuses a spread of a child's fields. */
export interface Compiled {
	readonly tick: Tick;
	readonly halt: Halt;
	/** How many progress slots the subtree needs. */
	readonly size: number;
	/** Whether `halt` has an effect on a node that is not running, as it resets a poll's timer. */
	readonly resetsWhenIdle: boolean;
	/** Nil unless the subtree has a task whose result can become this node's. */
	readonly peekResult: PeekResult | undefined;
}

/** The compiled form of a leaf that keeps no progress, and so has nothing to halt. */
export function statelessLeaf(tick: Tick): Compiled {
	return { tick, halt: () => {}, size: 0, resetsWhenIdle: false, peekResult: undefined };
}

/** Changes the tick alone. It is for a wrapper that adds no slot, and has the halt and the pending result of `compiled`. */
export function replaceTick({ halt, size, resetsWhenIdle, peekResult }: Compiled, tick: Tick): Compiled {
	return { tick, halt, size, resetsWhenIdle, peekResult };
}
