// The `bt` table.
import type { Answer, NotAsync } from "./callback";
import type { Context, ContextOptions, Scheduler, SchedulerOptions, WithBody } from "./context";
import type { LoadOptions, NodeMap } from "./load";
import type {
	ActionDef,
	AgentOf,
	AnyNode,
	BoardOf,
	KeyOf,
	Node,
	NodeDef,
	PerAgent,
	Scope,
	TaskResult,
	Signal,
	Status,
	WithKey,
} from "./node";
import type { Npc, NpcAgent } from "./npc";
import type { ShowOptions } from "./overlay";
import type { SnapshotEntry } from "./snapshot";
import type { StreamOptions, Trace } from "./trace";

type Joined<N extends AnyNode> = Node<BoardOf<N>, AgentOf<N>>;

/** The second signature serves children that need different parts of the board. */
interface Composite<Board, Agent> {
	<B = Board, A = Agent>(this: void, children: ReadonlyArray<Node<B, A>>): Node<B, A>;
	<N extends AnyNode>(this: void, children: ReadonlyArray<N>): Joined<N>;
}

// `Board & B`, because a child that needs less must not narrow what an unannotated callback beside it sees.
interface Draw<Board, Agent> {
	<B = Board, A = Agent>(
		this: void,
		children: ReadonlyArray<Node<B, A>>,
		weights?: ReadonlyArray<PerAgent<Board & B, Agent & A>>,
	): Node<Board & B, Agent & A>;
	<N extends AnyNode, B = Board, A = Agent>(
		this: void,
		children: ReadonlyArray<N>,
		weights?: ReadonlyArray<PerAgent<Board & B, Agent & A>>,
	): Joined<N | Node<Board & B, Agent & A>>;
}

interface Rank<Board, Agent> {
	<B = Board, A = Agent>(
		this: void,
		children: ReadonlyArray<Node<B, A>>,
		scores: ReadonlyArray<PerAgent<Board & B, Agent & A>>,
		margin?: number,
	): Node<Board & B, Agent & A>;
	<N extends AnyNode, B = Board, A = Agent>(
		this: void,
		children: ReadonlyArray<N>,
		scores: ReadonlyArray<PerAgent<Board & B, Agent & A>>,
		margin?: number,
	): Joined<N | Node<Board & B, Agent & A>>;
}

/** The second signature serves children that need different parts of the board. */
interface Custom<Board, Agent> {
	<B = Board, A = Agent, State = undefined, Late = never>(
		this: void,
		definition: NodeDef<Board & B, Agent & A, State, Late>,
		children?: ReadonlyArray<Node<B, A>>,
	): Node<Board & B, Agent & A>;
	<N extends AnyNode, B = Board, A = Agent, State = undefined, Late = never>(
		this: void,
		definition: NodeDef<Board & B, Agent & A, State, Late>,
		children?: ReadonlyArray<N>,
	): Joined<N | Node<Board & B, Agent & A>>;
}

type EntryOf<Board, Key> = Key extends keyof Board ? Board[Key] : unknown;

interface Compare<Board, Agent> {
	<Key extends KeyOf<Board>>(
		this: void,
		key: Key,
		op: "<" | "<=" | ">" | ">=",
		value: EntryOf<Board, Key> & number,
	): Node<WithKey<Board, Key, number>, Agent>;
	<Key extends KeyOf<Board>>(
		this: void,
		key: Key,
		op: "<" | "<=" | ">" | ">=",
		value: EntryOf<Board, Key> & string,
	): Node<WithKey<Board, Key, string>, Agent>;
	<Key extends KeyOf<Board>>(
		this: void,
		key: Key,
		...comparison: [] | [op: "==" | "~=", value: EntryOf<Board, Key> | undefined]
	): Node<WithKey<Board, Key>, Agent>;
}

/** Not an array, whose first item is at 1 when it runs. */
type Cases<Key extends string | number, N> = { readonly [K in Key]?: N } & { readonly _nominal_Array?: never };

/** Cases are a Map with any keys, or an object. The last signature serves cases that need different things. */
interface Switch<Board, Agent> {
	<Key, B = Board, A = Agent, N extends AnyNode = Node<B, A>>(
		this: void,
		key: (board: Board & B, agent: Agent & A) => Key | undefined,
		cases: ReadonlyMap<Key, N>,
		fallback?: Node<B, A>,
	): Joined<N | Node<Board & B, Agent & A>>;
	<Key extends string | number, B = Board, A = Agent>(
		this: void,
		key: (board: Board & B, agent: Agent & A) => Key | undefined,
		cases: Cases<NoInfer<Key>, Node<B, A>>,
		fallback?: Node<B, A>,
	): Node<Board & B, Agent & A>;
	<Key extends string | number, C extends Record<keyof C, AnyNode>, B = Board, A = Agent, F extends AnyNode = Node>(
		this: void,
		key: (board: Board & B, agent: Agent & A) => Key | undefined,
		cases: C & Record<Exclude<keyof C, Key>, never>,
		fallback?: F,
	): Joined<C[keyof C] | F | Node<Board & B, Agent & A>>;
}

interface Common<Board, Agent> {
	/** Succeeds unless `condition` returns false or nil. 0 and "" count as true. */
	readonly check: <B = Board, A = Agent, Result = unknown, Late = never>(
		condition: (board: B, agent: A) => Answer<Result, Late>,
	) => Node<B, A>;
	/** A condition on an entry of the board: that it is neither false nor nil, or that it passes a comparison. */
	readonly when: Compare<Board, Agent>;
	/** Succeeds once for each firing of the signal that `filter` lets through, after calling `onFire`. Else fails. */
	readonly fired: <B = Board, A = Agent, Args extends Array<unknown> = Array<unknown>, Result = unknown, Late = never>(
		source: Signal<Args> | ((board: B, agent: A) => Signal<Args>),
		onFire?: (board: B, agent: A, ...payload: Args) => void,
		filter?: (board: B, agent: A, ...payload: Args) => Answer<Result, Late>,
	) => Node<B, A>;
	/** Calls `work`, and succeeds. It must not yield. */
	readonly call: <B = Board, A = Agent, Late = never>(work: (board: B, agent: A) => NotAsync<void, Late>) => Node<B, A>;
	/** Does work: a function that is called on every tick, or hooks for work that spans ticks. It must not yield. */
	readonly action: <B = Board, A = Agent, State = undefined, Late = never>(
		work: ((board: B, agent: A, dt: number) => Status) | ActionDef<B, A, State, Late>,
	) => Node<B, A>;
	/** Runs `body` on its own thread, where it may yield or return a Promise. A halt or a pause cancels it and calls `halt`. */
	readonly task: <B = Board, A = Agent>(
		body: (board: B, agent: A, scope: Scope) => TaskResult | PromiseLike<TaskResult>,
		halt?: (board: B, agent: A) => void,
	) => Node<B, A>;
	/** Runs until the ticks' dt adds up to `seconds`. */
	readonly wait: <B = Board, A = Agent>(seconds: PerAgent<B, A>) => Node<B, A>;
	/** Runs until the signal fires. `onFire` sees the payload and gives the result; running keeps waiting. */
	readonly event: <B = Board, A = Agent, Args extends Array<unknown> = Array<unknown>>(
		source: Signal<Args> | ((board: B, agent: A) => Signal<Args>),
		onFire?: (board: B, agent: A, ...payload: Args) => Status,
	) => Node<B, A>;
	/** Always succeeds, and calls `update` at most once every `interval` seconds. */
	readonly poll: <B = Board, A = Agent, Late = never>(
		interval: PerAgent<B, A>,
		update: (board: B, agent: A) => NotAsync<void, Late>,
	) => Node<B, A>;

	/** The first child that does not fail, asked from the top on every tick. */
	readonly select: Composite<Board, Agent>;
	/** As `select`, but the running child is halted before the one that takes over acts. */
	readonly priority: Composite<Board, Agent>;
	/** A priority in order of score, read on every tick. The running child gets `margin` more; 0 or less never runs. */
	readonly utility: Rank<Board, Agent>;
	/** A sequence that keeps its place through a halt. */
	readonly steps: Composite<Board, Agent>;
	/** The first child that does not fail, resuming at the one that is running. */
	readonly memorySelect: Composite<Board, Agent>;
	/** Each child in turn until one does not succeed, resuming at the one that is running. */
	readonly sequence: Composite<Board, Agent>;
	/** Each child in turn until one does not succeed, asked from the top on every tick. */
	readonly reactiveSequence: Composite<Board, Agent>;
	/** Runs the children side by side until `succeed` have succeeded or `fail` (by default, all) have failed. */
	readonly parallel: (succeed: number, fail?: number) => Composite<Board, Agent>;
	/** Draws one child, and stays with it while it runs. */
	readonly random: Draw<Board, Agent>;
	/** Tries the children in a weighted random order until one succeeds. */
	readonly shuffle: Draw<Board, Agent>;
	/** Runs the case that `key` picks on each tick. The old case is halted before the new one is ticked. */
	readonly switch: Switch<Board, Agent>;
	/** Makes a leaf, a decorator or a composite of your own, whose `tick` decides which children are ticked. */
	readonly node: Custom<Board, Agent>;
	/** Makes a tree from a BTrees folder, or from a behavior3 file as JSON text or as a decoded table. */
	readonly load: <B = Board, A = Agent>(
		source: string | object,
		nodes?: NodeMap<B, A>,
		options?: LoadOptions,
	) => Node<B, A>;

	/** Nodes that move, sense and animate a Humanoid. */
	readonly npc: Npc<Board, Agent>;

	/** The contexts that are started, on any scheduler, oldest first. */
	readonly contexts: () => Array<Context>;
	/** Makes a scheduler of your own, with a frame budget or another signal. */
	readonly scheduler: (options?: SchedulerOptions) => Scheduler;
	/** The state of every node, in pre-order. */
	readonly snapshot: (context: Context) => Array<SnapshotEntry>;
	/** The tree as text: the running path, timers and, if it is traced, each node's last result. */
	readonly explain: (context: Context) => string;
	/** What has been recorded of a context, or of those in a list that are traced. */
	readonly export: (contexts: Context | ReadonlyArray<Context>) => Trace;
	/** Calls `trace(ticks)` on every context, and on each that is made later. */
	readonly traceAll: (ticks?: number | boolean) => void;
	/** As `stream`, for every context, and for each that is made later. */
	readonly streamAll: (options?: StreamOptions) => () => void;
	/** Traces the context and sends its ticks to `canopy view` on this computer. Returns a function that stops sending. */
	readonly stream: (context: Context, options?: StreamOptions) => () => void;
	/** Draws over the NPC in the game: a label, its path, its view and its target. Returns a function that removes it all. */
	readonly show: (context: Context, options?: ShowOptions) => () => void;
	/** As `show`, for every context that is started, now or later. */
	readonly showAll: (options?: ShowOptions) => () => void;
	/** The same API with both types fixed, so that callbacks need no annotations. */
	readonly typed: <B, A = unknown>() => TypedApi<B, A>;
}

type AgentAnd<Agent, Rest extends Array<unknown>> = undefined extends Agent
	? [agent?: Agent, ...Partial<Rest>]
	: [agent: Agent, ...Partial<Rest>];

/** The API for one board type and one agent type. */
export interface TypedApi<Board, Agent = unknown> extends Common<Board, Agent> {
	/** Makes a context that you tick yourself. */
	readonly bind: {
		(
			this: void,
			root: Node<Board, Agent>,
			board: Board,
			...rest: AgentAnd<Agent, [options: ContextOptions<Board, Agent>]>
		): Context<Board, Agent>;
		(
			this: void,
			root: Node<Board, Agent & NpcAgent>,
			board: Board,
			agent: Agent,
			options: WithBody<ContextOptions<Board, Agent>>,
		): Context<Board, Agent>;
	};
	/** Makes a context and starts it: `rate` ticks a second, or one a frame with no rate. */
	readonly run: {
		(
			this: void,
			root: Node<Board, Agent>,
			board: Board,
			...rest: AgentAnd<Agent, [rate: number, options: ContextOptions<Board, Agent>]>
		): Context<Board, Agent>;
		(
			this: void,
			root: Node<Board, Agent & NpcAgent>,
			board: Board,
			agent: Agent,
			rate: number | undefined,
			options: WithBody<ContextOptions<Board, Agent>>,
		): Context<Board, Agent>;
	};
}

/** The API. Each node takes its types from the annotations of its callbacks. */
export interface Api extends Common<unknown, unknown> {
	/** Makes a context that you tick yourself. */
	readonly bind: {
		<B, A>(this: void, root: Node<B, A>, board: B, agent: A, options?: ContextOptions<B, A>): Context<B, A>;
		<B, A>(
			this: void,
			root: Node<B, A & NpcAgent>,
			board: B,
			agent: A,
			options: WithBody<ContextOptions<B, A>>,
		): Context<B, A>;
		<B>(this: void, root: Node<B, undefined>, board: B): Context<B, undefined>;
	};
	/** Makes a context and starts it: `rate` ticks a second, or one a frame with no rate. */
	readonly run: {
		<B, A>(
			this: void,
			root: Node<B, A>,
			board: B,
			agent: A,
			rate?: number,
			options?: ContextOptions<B, A>,
		): Context<B, A>;
		<B, A>(
			this: void,
			root: Node<B, A & NpcAgent>,
			board: B,
			agent: A,
			rate: number | undefined,
			options: WithBody<ContextOptions<B, A>>,
		): Context<B, A>;
		<B>(this: void, root: Node<B, undefined>, board: B): Context<B, undefined>;
	};
}
