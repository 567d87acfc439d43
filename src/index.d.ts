// The entry for TypeScript. Its twin for Luau is init.luau, and the table itself is in api.ts.
import type * as types from "./types";

/** Canopy: behavior trees for Roblox servers. */
declare const bt: types.Api;

// Aliases, because a namespace that re-exports counts as a value and could not share its name with `bt`.
// eslint-disable-next-line roblox-ts/no-namespace-merging -- a declaration file is not compiled
declare namespace bt {
	/** A tree or a part of one, for that board and that agent. In TypeScript it also fits wherever there is more. */
	type Node<Board = unknown, Agent = unknown> = types.Node<Board, Agent>;
	/** One agent's run of a tree. */
	type Context<Board = unknown, Agent = unknown> = types.Context<Board, Agent>;
	/** What a tick returns. */
	type Status = types.Status;
	/** How something that had started came to an end. */
	type Outcome = types.Outcome;
	/** The hooks of an action that spans ticks. */
	type ActionDef<Board = unknown, Agent = unknown, State = undefined> = types.ActionDef<Board, Agent, State>;
	/** The name and the hooks of a node of your own. */
	type NodeDef<Board = unknown, Agent = unknown, State = undefined> = types.NodeDef<Board, Agent, State>;
	/** A child of a `bt.node`. */
	type Child = types.Child;
	/** The third argument of a task's body. */
	type Scope = types.Scope;
	/** A duration or a weight: fixed, or read from each agent. */
	type PerAgent<Board = unknown, Agent = unknown> = types.PerAgent<Board, Agent>;
	/** The last argument of `bind` and `run`. */
	type ContextOptions<Board = unknown, Agent = unknown> = types.ContextOptions<Board, Agent>;
	/** Where a node of `bt.npc` goes or looks. */
	type Goal<Board = unknown, Agent = unknown> = types.Goal<Board, Agent>;
	/** The goals of a patrol. */
	type Goals<Board = unknown, Agent = unknown> = types.Goals<Board, Agent>;
	/** What `bt.typed` returns. */
	type TypedApi<Board, Agent = unknown> = types.TypedApi<Board, Agent>;
	/** A scheduler of your own. */
	type Scheduler = types.Scheduler;
	/** The options of `bt.scheduler`. */
	type SchedulerOptions = types.SchedulerOptions;
	/** How a scheduler stands after its latest step. */
	type SchedulerStats = types.SchedulerStats;
	/** What each name in a behavior3 file means. */
	type NodeMap<Board = unknown, Agent = unknown> = types.NodeMap<Board, Agent>;
	/** The properties of a node in a behavior3 file. */
	type Props = types.Props;
	/** The options of `bt.load`. */
	type LoadOptions = types.LoadOptions;
	/** One node of a snapshot, told apart by `kind`. */
	type SnapshotEntry = types.SnapshotEntry;
	/** A recording, as `bt.export` returns it. */
	type Trace = types.Trace;
	/** The options of `bt.stream`. */
	type StreamOptions = types.StreamOptions;
	/** What `_G.headless` holds under `canopy run` and `canopy test`. */
	type Headless = types.Headless;
}

export = bt;
