// The trace format, which the viewer shares. See docs/trace-format.md before changing it: users keep these files.

/** How a node stood at the end of a tick. */
export type TraceResult = "success" | "failure" | "running" | "halted" | "error";

/** The root's status, or why there was none. */
export type TraceStatus = "success" | "failure" | "running" | "stopped" | "error";

/** A node that a tick visited or halted. `node` counts from 1. A running one has the time at which it was entered. */
export type TraceVisit = readonly [node: number, result: TraceResult, visits: number, since?: number];

/** One entry of the board, as text. A table has its own entries, down to a small depth. */
export type TraceValue = readonly [key: string, type: string, value: string, members?: ReadonlyArray<TraceValue>];

/** A node that was entered again soon after it was halted, and the node that had it halted. */
export type TraceRestart = readonly [node: number, by: number];

/** A running task, and the script and line at which it is waiting. */
export type TraceWait = readonly [node: number, place: string];

/** One node of a tree. */
export interface TraceNode {
	/** As in a snapshot. */
	readonly kind: string;
	/** The root is at 0. */
	readonly depth: number;
	/** The name, on a node of kind `tag`. */
	readonly tag?: string;
	/** Its settings, or the name of its callback. */
	readonly detail?: string;
	/** The key that picks it, on a child of a switch. */
	readonly case?: string;
}

/** An error that a tick or a stop ran into. */
export interface TraceError {
	/** Counted from 1. */
	readonly node: number;
	/** What was thrown. */
	readonly message: string;
	/** Which of the node's functions threw, if it has several. */
	readonly hook?: string;
	/** A line for each frame, but for Canopy's own. */
	readonly traceback?: string;
}

/** One tick, or a stop between ticks. `dt`, `status` and `visits` are absent if they are as in the tick before. */
export interface TraceTick {
	/** Counted from 1, from the start of the recording. */
	readonly tick: number;
	/** Seconds since the run's first recording began. */
	readonly time: number;
	/** The dt of the tick. */
	readonly dt?: number;
	/** The root's status, or why there was none. */
	readonly status?: TraceStatus;
	/** In the order of the tree. */
	readonly visits?: ReadonlyArray<TraceVisit>;
	/** The time in each of the visits, with that of its children. */
	readonly microseconds: ReadonlyArray<number>;
	/** The whole board when the tick ended, sorted by key. */
	readonly board?: ReadonlyArray<TraceValue>;
	/** Without `board`: the entries that differ from the tick before. One that has gone has the type `"nil"`. */
	readonly changes?: ReadonlyArray<TraceValue>;
	/** In the order that they were thrown. */
	readonly errors?: ReadonlyArray<TraceError>;
	/** The branches that this tick began again. */
	readonly restarts?: ReadonlyArray<TraceRestart>;
}

/** The recording of one context with one tree. */
export interface TraceAgent {
	/** Tells the recording from the others of its run. */
	readonly id: number;
	/** The context's name. */
	readonly name: string;
	/** The context's number, which errors show after a name that it shares. */
	readonly number: number;
	/** Its place in the trace's `trees`, from 1. */
	readonly tree: number;
	/** No more ticks will come: the context was destroyed or given another tree, or its stream was stopped. */
	readonly ended?: boolean;
	/** Its context was paused after the last of its ticks here. */
	readonly paused?: boolean;
	/** Its running tasks, as they stood after the last of its ticks here. */
	readonly waiting?: ReadonlyArray<TraceWait>;
	/** Oldest first. The first, and any after a gap, has `dt`, `status`, `visits` and `board`. */
	readonly ticks: ReadonlyArray<TraceTick>;
}

/** Recordings, ready for `HttpService.JSONEncode`. */
export interface Trace {
	/** Marks the data as a trace. */
	readonly format: "canopy-trace";
	/** The version of the format. */
	readonly version: 2;
	/** Differs for each run of a game. */
	readonly run: string;
	/** In the last part of a stream: the game is closing. */
	readonly ended?: boolean;
	/** Each in pre-order. */
	readonly trees: ReadonlyArray<ReadonlyArray<TraceNode>>;
	/** One for each context. */
	readonly agents: ReadonlyArray<TraceAgent>;
}

/** The options of `bt.stream` and `bt.streamAll`. */
export interface StreamOptions {
	/** The port that `canopy view` listens on: 7717 by default. */
	readonly port?: number;
}
