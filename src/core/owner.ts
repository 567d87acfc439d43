//!native
//!optimize 2
// What a node may ask of its context.
import type { NodeFault } from "./errors";
import { Owner, Slot, State } from "./state";

/** One for all contexts, which have no room for more fields. */
export interface OwnerServices {
	readonly now: (owner: never) => number;
	readonly tickSoon: (owner: never, whilePaused: () => void) => void;
	readonly reportFaults: (owner: never, faults: ReadonlyArray<NodeFault>) => void;
}

function servicesOf(owner: Owner): OwnerServices {
	return (getmetatable(owner) as { services: OwnerServices }).services;
}

/** The context's clock. It may be the user's, and throw. */
export function readOwnersClock(state: State): number {
	const owner = state[Slot.Owner];
	return servicesOf(owner).now(owner as never);
}

/** The time of this tick. For a tree that has no timer, the clock is not read until it is needed. */
export function tickTime(state: State): number {
	if ((state[Slot.Now] as number | false) === false) state[Slot.Now] = readOwnersClock(state);
	return state[Slot.Now];
}

/** For an error that no tick is there to raise. */
export function reportFault(owner: Owner, fault: NodeFault): void {
	servicesOf(owner).reportFaults(owner as never, [fault]);
}

/**
 * Has a started context make a tick with no dt in this frame, for news that cannot wait for its rate.
 * A paused one calls `whilePaused` instead, with the protection of a tick.
 */
export function requestTick(state: State, whilePaused: () => void): void {
	const owner = state[Slot.Owner];
	servicesOf(owner).tickSoon(owner as never, whilePaused);
}
