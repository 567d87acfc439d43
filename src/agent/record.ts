// The data of a context, and the two parts that plug into it: a pacer ticks it, and an observer records it.
import type { NodeFault } from "../core/errors";
import type { Instrument, Program } from "../core/program";
import type { Owner, Slot, State } from "../core/state";
import type { ClockOption, RandomSource } from "../types";
import type { Clock } from "./clock";
import type { InstanceLifetime } from "./instance-lifetime";

/** A state, with the part of its header that only the context reads. */
export interface RunState extends State {
	/** The thread of the tick or the teardown that is under way. */
	[Slot.Thread]: thread | false;
	[Slot.Program]: Program;
	[Slot.Clock]: Clock;
	[Slot.Lifetime]: InstanceLifetime | false;
	/** The error that ended the last tick, until another has ended. */
	failure?: NodeFault;
	/** The state that this one replaced, until everything in that one has ended. */
	previous?: { readonly state: RunState; readonly keepsMemory: boolean };
}

/** Decides when started contexts tick. A context is given to it between `add` and `remove`. */
export interface ContextScheduler {
	readonly isDestroyed: boolean;
	add(context: ContextRecord): void;
	remove(context: ContextRecord): void;
	pause(context: ContextRecord): void;
	resume(context: ContextRecord): void;
	/** The context's `rate` has been set. */
	followRate(context: ContextRecord): void;
}

export interface Observer {
	/** Applied to the context's tree, for as long as it is not false. */
	readonly instrument: Instrument | false;
	/** The state's tick is over, or everything in it has been halted between ticks. */
	afterTick(state: RunState, faults: ReadonlyArray<NodeFault>): void;
	/** Everything in the state is about to be halted, in a tick or between two. */
	beforeStop(state: RunState): void;
	afterStop(faults: ReadonlyArray<NodeFault>): void;
}

/** What is fixed when a context is made. Contexts that have no options share one. */
export interface Settings {
	readonly scheduler: ContextScheduler;
	readonly name?: string;
	readonly model?: Instance;
	readonly onError?: (message: string, context: never) => void;
	readonly random?: RandomSource;
	readonly clock?: ClockOption;
}

/** Eight fields, with `ticket`: a ninth doubles the size of the table, so only a traced context has one. */
export interface ContextRecord extends Owner {
	/** A field, since Luau finds a method faster there than in a metatable. */
	readonly tick: Callback;
	readonly settings: Settings;
	dt: number;
	/** Ticks a second, or 0 for every frame. It outlives `stop`. */
	rate: number;
	state: RunState;
	/** The pacer's own record of it, present while it is started. */
	handle?: object;
	observer?: Observer;
}
