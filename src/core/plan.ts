// A plan is all that a sleeping context relies on. Contexts that rely on the same share one.
import type { Tick } from "./compiled";
import type { State } from "./state";

/** More than a real tree has. Past it, a context that would need another stays awake. */
const MAX_PLANS = 20_000;

export type Key = string | number;
/** It calls no user code, and does not throw. */
export type Holds = (board: unknown, state: State) => boolean;

export type Reading = (state: State) => number;

export type Need =
	/** The slot holds a wait's sum of dt, which has yet to reach its limit. */
	| { readonly is: "wait"; readonly slot: number; readonly limit: Reading }
	/** The context's clock has yet to reach `dueAt`. */
	| { readonly is: "timer"; readonly dueAt: Reading }
	/** The same, for a node whose `tick` always succeeds, and does nothing more if it is repeated at the same time. */
	| { readonly is: "poll"; readonly dueAt: Reading; readonly tick: Tick; readonly callsUser: boolean }
	/** The agent is in the game, which is asked before a tick; or it is alive. Only the user's code changes either. */
	| { readonly is: "present" | "alive"; readonly holds: Holds }
	/** The entry is false or nil. */
	| { readonly is: "unset"; readonly key: Key }
	/** The entry is a number, and no less than `least`. */
	| { readonly is: "atLeast"; readonly key: Key; readonly least: number }
	| { readonly is: "other"; readonly holds: Holds };

export interface Plan {
	/** The plans that have one need more. */
	readonly next: Map<Need, Plan>;
	readonly need?: Need;
	readonly before?: Plan;
	/** Shared by the plans of one program. */
	readonly count: { plans: number };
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

export function createPlan(): Plan {
	return { next: new Map(), count: { plans: 0 } };
}

/** Where every forecast ends up once there are too many plans. */
export const OVERFLOW = createPlan();

export function extendPlan(before: Plan, need: Need): Plan {
	const { count } = before;
	if (before === OVERFLOW || count.plans === MAX_PLANS) return OVERFLOW;
	count.plans += 1;
	const plan: Plan = { next: new Map(), need, before, count };
	before.next.set(need, plan);
	return plan;
}
