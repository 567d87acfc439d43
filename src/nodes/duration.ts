//!native
//!optimize 2
// Durations, which are either fixed or read from each agent when a timer starts.
import { describeValue } from "../core/naming";
import type { CarryOver, NodeBuilder } from "../core/program";
import { Slot, State } from "../core/state";
import { refuseValue } from "../core/validate";
import type { PerAgent } from "../types";

export type Duration = PerAgent<unknown, unknown>;

/** Ten ticks of 0.1 add up to just under 1, so a timer ends a billionth early rather than a tick late. */
const TOLERANCE = 1 - 1e-9;

/** A timer uses one slot for its start time or its sum. A per-agent duration is stored in a second. */
export interface Timer {
	readonly slots: number;
	/** The duration less the tolerance, or false if the duration is per agent. */
	readonly fixedLimit: number | false;
	/** Calls the user's function and stores the duration in `slot + 1`. It is absent for a fixed duration. */
	readonly readDuration?: (board: unknown, agent: unknown, state: State, slot: number, isAfterStop?: boolean) => void;
	/** What to pass to `allocateShared`, for a timer that `setTree` keeps. */
	readonly carryOver: CarryOver;
	/** Returns the duration, or nil for a per-agent one that has not been read. */
	seconds(state: State, slot: number | undefined): number | undefined;
}

export function checkDuration(where: string, name: string, value: unknown): void {
	if (!typeIs(value, "function") && !(typeIs(value, "number") && value >= 0)) {
		refuseValue(where, name, "a number >= 0, or a function that returns one", value);
	}
}

export function storedLimit(state: State, slot: number): number {
	return (state[slot + 1] as number) * TOLERANCE;
}

export function createTimer(builder: NodeBuilder, duration: Duration): Timer {
	if (typeIs(duration, "number")) {
		return {
			slots: 1,
			carryOver: { byName: true, implied: [duration] },
			fixedLimit: duration * TOLERANCE,
			seconds(): number {
				return duration;
			},
		};
	}
	const { id } = builder.treeNode;
	return {
		slots: 2,
		carryOver: { byName: true },
		fixedLimit: false,
		readDuration: (board, agent, state, slot, isAfterStop) => {
			// A cooldown or a throttle still starts if its child stopped the context and finished. This write would unwind
			// the tick before that.
			if (!isAfterStop) state[Slot.CurrentNode] = id;
			const seconds = duration(board, agent);
			if (!(typeIs(seconds, "number") && seconds >= 0)) {
				error(`the duration function returned ${describeValue(seconds)}; expected a number >= 0`, 0);
			}
			state[slot + 1] = seconds;
		},
		seconds(state: State, slot: number | undefined): number | undefined {
			return slot === undefined || state[slot] === false ? undefined : (state[slot + 1] as number);
		},
	};
}

/** Returns the seconds left on a timer whose slot holds its start time, or nil if it has not started. */
export function timeLeft(timer: Timer, state: State, slot: number, now: number): number | undefined {
	const started = state[slot] as number | false;
	if (started === false) return undefined;
	const seconds = timer.seconds(state, slot)!;
	return now - started >= seconds * TOLERANCE ? 0 : seconds - (now - started);
}
