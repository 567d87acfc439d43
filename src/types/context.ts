// Contexts and schedulers.
import type { Field } from "./callback";
import type { Node, Signal, Status } from "./node";
import type { NpcAgent } from "./npc";

/** A Roblox `Random`, or a stand-in for one. */
export interface RandomSource {
	/** A number from 0 to 1. */
	NextNumber(): number;
}

/** A function that returns seconds, or `"dt"` for the sum of the ticks' dt. */
export type ClockOption = (() => number) | "dt";

/** The last argument of `bind` and `run`. */
export interface ContextOptions<Board = unknown, Agent = unknown> {
	/** Names the context in errors and traces. By default, the name of its model, or of an agent that is an Instance. */
	readonly name?: string;
	/** The Instance that stands for an agent which is not one. The context ends with it, and `bt.npc` moves it. */
	readonly model?: Field<Instance>;
	/** Takes the errors of a started context, in place of the output. */
	readonly onError?: (this: void, message: string, context: Context<Board, Agent>) => void;
	/** Makes the draws of `random` and `shuffle`. By default, `math.random`. */
	readonly random?: RandomSource;
	/** The time that cooldowns, timeouts, throttles and polls see. By default, `os.clock`. */
	readonly clock?: ClockOption;
}

/** Options whose `model` is the body that `bt.npc` needs, so that the agent may be anything. */
export type WithBody<Options> = Options & { readonly model: NpcAgent };

/** One agent's run of a tree. */
export interface Context<out Board = unknown, out Agent = unknown> {
	/** The data that callbacks get first. */
	readonly board: Board;
	/** The value that callbacks get second. */
	readonly agent: Agent;
	/** The dt of the latest tick. */
	readonly dt: number;
	/** Ticks the tree once and returns its status. `dt` defaults to 0. Raises what a callback throws. */
	tick(dt?: number): Status;
	/** Ticks `rate` times a second from now on, or every frame with 0. By default, at its last rate. Ignored if started or destroyed. */
	start(rate?: number): void;
	/** Changes the rate, and keeps all state. On a stopped context, it is the rate for the next `start`. */
	setRate(rate: number): void;
	/** Ticks a second, or 0 for every frame. */
	getRate(): number;
	/** Halts what is running, and goes on with `root` at the next tick. Cooldowns of the same node or tag are kept. */
	setTree(root: Node<Board, Agent>): void;
	/** Stops ticking, halts what is running and forgets everything, cooldowns included. Works from anywhere. */
	stop(): void;
	/** Stops for good. */
	destroy(): void;
	/** Whether it has been destroyed. */
	isDestroyed(): boolean;
	/** Whether it is started. */
	isRunning(): boolean;
	/** Suspends ticks, stops every timer, and halts the bodies of running tasks. */
	pause(): void;
	/** Ends a pause, and starts those bodies again. */
	resume(): void;
	/** Whether it is paused. */
	isPaused(): boolean;
	/** Records the last `ticks` ticks (600 by default). `false` stops recording and keeps what there is. */
	trace(ticks?: number | boolean): void;
}

/** The options of `bt.scheduler`. */
export interface SchedulerOptions {
	/** Seconds of ticking a frame. Contexts that do not fit wait, longest-waiting first. */
	readonly budget?: number;
	/** Fires on each frame, with its dt as the last argument, in place of Heartbeat. `false` leaves stepping to you. */
	readonly signal?: Signal<[dt: number]> | Signal<[time: number, dt: number]> | false;
	/** `false` keeps contexts that start together in lock step. */
	readonly spread?: boolean;
}

/** How a scheduler stands after its latest step. */
export interface SchedulerStats {
	/** Contexts that are started, paused ones included. */
	readonly agents: number;
	/** Ticks that the step made. */
	readonly ticks: number;
	/** Seconds that the step took. */
	readonly time: number;
	/** Contexts and walks that were due and did not fit the budget. */
	readonly waiting: number;
	/** Seconds owed to the one that has waited longest, or 0. */
	readonly behind: number;
}

/** A scheduler of your own. */
export interface Scheduler {
	/** As `bt.run`, on this scheduler. */
	run<B, A>(root: Node<B, A>, board: B, agent: A, rate?: number, options?: ContextOptions<B, A>): Context<B, A>;
	/** As `bt.run`, on this scheduler, with a model for the body. */
	run<B, A>(
		root: Node<B, A & NpcAgent>,
		board: B,
		agent: A,
		rate: number | undefined,
		options: WithBody<ContextOptions<B, A>>,
	): Context<B, A>;
	/** As `bt.run`, on this scheduler, with no agent. */
	run<B>(root: Node<B, undefined>, board: B): Context<B, undefined>;
	/** Runs one frame of `dt` seconds. */
	step(dt: number): void;
	/** How it stands after its latest step. */
	stats(): SchedulerStats;
	/** Destroys its started contexts, and starts no more. */
	destroy(): void;
}
