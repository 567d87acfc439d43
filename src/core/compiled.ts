// What a node compiles to: closures that every context of the tree shares.
import type { Status } from "../types";
import type { State } from "./state";

/** `base` is the first progress slot of the node's subtree. A node's own slots come after its children's. */
export type Tick = (board: unknown, agent: unknown, dt: number, state: State, base: number) => Status;
/** Frees every progress slot of the subtree. Safe on a node that is not running. */
export type Halt = (board: unknown, agent: unknown, state: State, base: number) => void;

export type Result = "success" | "failure";
/**
 * The result that a running node already has in hand, because a task in it has finished and the way up enters no
 * other node. Only a task that finished by `deadline`, on the context's clock, counts.
 */
export type PeekResult = (state: State, base: number, deadline: number) => Result | undefined;

/** A user's condition. */
export type Condition = (board: unknown, agent: unknown) => unknown;
/** The same function. Typed as boolean, its result is tested by Luau's rule rather than JavaScript's. */
export type Test = (board: unknown, agent: unknown) => boolean;
/** A user's action. Whoever calls it must check the status. */
export type Act = (board: unknown, agent: unknown, dt: number) => Status;
export type UserFunction = (...args: Array<never>) => unknown;

/** All of it holds for a decorator that adds nothing, so a decorator starts from `...child`. */
export interface Compiled {
	readonly tick: Tick;
	readonly halt: Halt;
	/** How many progress slots the subtree needs. */
	readonly size: number;
	/** It never returns running. */
	readonly instant?: boolean;
	/** A halt resets a poll's timer even when this node is not running. */
	readonly resetsWhenIdle?: boolean;
	/** Present if there is a task in it. */
	readonly peekResult?: PeekResult;
}

export function doNothing(): void {}
