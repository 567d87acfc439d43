// A context's run state: one flat array, laid out when its tree is compiled.
//
//     header (Slot) | memory that outlives halts | progress of running nodes, by position
//
// A slot that is not in use holds `false`, so the array never has holes and never grows.
import type { RandomSource, Status } from "../types";

export const enum Slot {
	/**
	 * The id of the position whose callback is running. It is written before every callback, which names the
	 * node in an error, and is where a stopped tick is made to unwind (see agent/sweep.ts).
	 */
	CurrentNode = 1,
	/** The clock, read once at the start of the tick. A tree that has no timer must use `tickTime`. */
	Now,
	/** Jobs to run when the tick is over, or `true` for none. Anything but `false` takes the tick off its fast way out. */
	AfterTick,
	/** The root's last status. */
	Status,
	/** When the root was entered, while it is running. */
	EnteredAt,
	Owner,
	/** Why the context takes no ticks, if it takes none. */
	Inactive,
	// The rest are the context's own: see agent/record.ts.
	Thread,
	Program,
	Clock,
	Lifetime,
	FirstFree,
}

/** What a node may ask of the context that it runs in. */
export interface Owner {
	readonly board: unknown;
	readonly agent: unknown;
	readonly settings: { readonly random?: RandomSource; readonly model?: Instance };
	/** Present while it is started. */
	readonly handle?: object;
}

export interface State {
	[Slot.CurrentNode]: number;
	[Slot.Now]: number;
	[Slot.AfterTick]: Array<() => void> | boolean;
	[Slot.Status]: Status | false;
	[Slot.EnteredAt]: number;
	[Slot.Owner]: Owner;
	[Slot.Inactive]: "paused" | "destroyed" | false;
	/** Present in a tick whose dt makes up for lost time: the most of it that a wait may count on entry. */
	usualDt?: number;
	[slot: number]: unknown;
}

export function createState(slots: number, owner: Owner): State {
	const state = table.create(slots, false) as unknown as State;
	state[Slot.CurrentNode] = 0;
	state[Slot.Now] = 0;
	state[Slot.Owner] = owner;
	return state;
}

/** Whether the tick that is using this state has been stopped, and will unwind at its next callback. */
export function isStopped(state: State): boolean {
	return (state[Slot.CurrentNode] as number | undefined) === undefined;
}

/** Whether its context is paused or destroyed. */
export function isInactive(state: State): boolean {
	return state[Slot.Inactive] !== false;
}

export function numberAt(state: State, slot: number): number | undefined {
	const value = state[slot] as number | false;
	return value === false ? undefined : value;
}

export function afterTick(state: State, job: () => void): void {
	const jobs = state[Slot.AfterTick];
	if (typeIs(jobs, "table")) jobs.push(job);
	else state[Slot.AfterTick] = [job];
}

/** A number from 0 to 1, from the context's `random` option. */
export function drawRandom(state: State): number {
	const { random } = state[Slot.Owner].settings;
	return random ? random.NextNumber() : math.random();
}
