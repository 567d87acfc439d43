// A plan is all that a sleeping context relies on. Contexts that rely on the same share one.
import type { Tick } from "./compiled";
import type { State } from "./state";

const [LEAST_ROOM, PLANS_A_POSITION] = [1000, 4];

export type Key = string | number;
/** It means to call no user code. If it throws all the same, its context is woken. */
export type Holds = (board: unknown, state: State) => boolean;

export type Reading = (state: State) => number;

export type Need =
	/** The slot holds a wait's sum of dt, which has yet to reach its limit. */
	| { readonly is: "wait"; readonly slot: number; readonly limit: Reading }
	/** The context's clock has yet to reach `dueAt`. */
	| { readonly is: "timer"; readonly dueAt: Reading }
	/** The same, for a node that leads its tree (see `leadsTree`). Its `tick` always succeeds, and does nothing more if it is repeated at the same time. */
	| { readonly is: "poll"; readonly dueAt: Reading; readonly tick: Tick }
	/** The agent is in the game, which is asked before a tick; or it is alive. Only the user's code changes either. */
	| { readonly is: "present" | "alive"; readonly holds: Holds }
	/** The entry is false or nil. */
	| { readonly is: "unset"; readonly key: Key }
	/** The entry is a number, and no less than `least`. */
	| { readonly is: "atLeast"; readonly key: Key; readonly least: number }
	| { readonly is: "other"; readonly holds: Holds };

/** The plans of one program. */
interface Family {
	readonly first: Map<Need, Plan>;
	size: number;
	readonly maxSize: number;
}

export interface Plan {
	/** The plans that have one need more. */
	readonly next: Map<Need, Plan>;
	readonly need?: Need;
	readonly before?: Plan;
	readonly family: Family;
	/** Made when a context first sleeps on it. */
	vigil?: Vigil;
}

/** A plan, in the form that is quickest to check. */
export interface Vigil {
	readonly waits: ReadonlyArray<Need & { is: "wait" }>;
	/** The polls that a tick comes to before anything that they could affect. They are called without waking it. */
	readonly polls: ReadonlyArray<Tick> | false;
	/** What the tick asks before those. */
	readonly holdsBeforePolls: Holds | false;
	/** When each other timer falls due. */
	readonly timers: ReadonlyArray<Reading>;
	/** When each of both kinds does. */
	readonly alarms: ReadonlyArray<Reading>;
	/** False if it needs nothing. */
	readonly holds: Holds | false;
}

/** The empty plan, from which those of a program grow. */
export function createPlan(positions: number): Plan {
	const first = new Map<Need, Plan>();
	return { next: first, family: { first, size: 0, maxSize: LEAST_ROOM + PLANS_A_POSITION * positions } };
}

export function extendPlan(before: Plan, need: Need): Plan {
	const { family } = before;
	// Branches that open and close independently multiply the plans. Those in use are soon made again.
	if (++family.size > family.maxSize) {
		family.first.clear();
		family.size = 0;
	}
	const plan: Plan = { next: new Map(), need, before, family };
	before.next.set(need, plan);
	return plan;
}
