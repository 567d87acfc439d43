// Nodes, and the values that they are made from.
import type { Answer, NotAsync } from "./callback";

/** What a tick of a node returns. */
export type Status = "success" | "failure" | "running";

/** How something that had started came to an end. */
export type Outcome = "success" | "failure" | "halted";

/** A duration or a weight: fixed, or read from each agent when the timer starts or the draw is made. */
export type PerAgent<Board, Agent> = number | ((board: Board, agent: Agent) => number);

/** The ends of its child that start a cooldown. `"end"` is success, failure or a halt. */
export type CooldownTrigger = "success" | "failure" | "end";

/** The comparisons of `bt.when`. */
export type Operator = "==" | "~=" | "<" | "<=" | ">" | ">=";

interface Open {
	/** Marks a board that is known only by the keys that nodes have named, and so may have others. @hidden */
	readonly _nominal_Open?: never;
}

type IfOpen<Board, Then, Else> = unknown extends Board ? Then : keyof Open extends keyof Board ? Then : Else;

/** The keys of a board, or any key if its type is not known. */
export type KeyOf<Board> = IfOpen<Board, string | number, keyof Board & (string | number)>;

/** A board of unknown type gains the entry that a node reads. */
export type WithKey<Board, Key extends string | number, Value = unknown> = IfOpen<
	Board,
	Board & Open & { [K in Key]?: Value },
	Board
>;

/** What a scope can release. */
export type Releasable = Instance | thread | (() => unknown) | PromiseLike<unknown> | Connection | { Destroy(): void };

/** The third argument of a task's body. */
export interface Scope {
	/** Returns `thing`, and releases it when the task ends, however it ends, last first. */
	add<T extends Releasable>(thing: T): T;
	/** Yields until the signal fires, and returns its payload. A halt leaves no connection behind. */
	wait<Args extends Array<unknown>>(signal: Signal<Args>): LuaTuple<Args>;
	/** Yields until the Promise resolves, and returns its value. A rejection throws, and a halt cancels it unless others await it. */
	wait<T>(promise: PromiseLike<T>): T;
}

/** What `Connect` returns. */
export interface Connection {
	/** Stops the calls to the handler. */
	Disconnect(): void;
}

/** A Roblox event, or any object that connects like one. */
export interface Signal<Args extends Array<unknown> = Array<unknown>> {
	/** Calls the handler each time the signal fires. */
	Connect(handler: (...args: Args) => void): Connection;
}

/** The hooks of an action that spans ticks. It needs `enter`, `tick` or both. */
export type ActionDef<Board = unknown, Agent = unknown, State = undefined, Late = never> = Hooks<
	Board,
	Agent,
	State,
	Late
> &
	({ readonly enter: unknown } | { readonly tick: unknown });

interface Hooks<Board, Agent, State, Late> {
	/** Makes scratch data for one activation, which the other hooks get last. */
	readonly state?: (this: void, board: Board, agent: Agent) => State;
	/** The first tick. */
	readonly enter?: (this: void, board: Board, agent: Agent, dt: number, state: NoInfer<State>) => Status;
	/** Each later tick, and the first if there is no `enter`. Without it the action runs until it is halted. */
	readonly tick?: (this: void, board: Board, agent: Agent, dt: number, state: NoInfer<State>) => Status;
	/** Called only when the action is interrupted while it is running. */
	readonly halt?: (this: void, board: Board, agent: Agent, state: NoInfer<State>) => NotAsync<void, Late>;
	/** Called once however the action ends, after `halt` if it is halted. */
	readonly exit?: (
		this: void,
		board: Board,
		agent: Agent,
		outcome: Outcome,
		state: NoInfer<State>,
	) => NotAsync<void, Late>;
}

/** A child of a `bt.node`. It can be used only inside that node's `tick`. */
export interface Child {
	/** Ticks the child with this tick's dt, and returns its status. */
	tick(): Status;
	/** Interrupts the child, if it is running. */
	halt(): void;
	/** Whether the child's last tick returned running, and it has not been halted since. */
	isRunning(): boolean;
}

/** The name and the hooks of a node of your own. */
export interface NodeDef<Board = unknown, Agent = unknown, State = undefined, Late = never> {
	/** Shown in errors, `explain`, snapshots and traces. */
	readonly name: string;
	/** Makes scratch data for one activation, which the other hooks get last. */
	readonly state?: (this: void, board: Board, agent: Agent) => State;
	/** Makes each tick. When it returns success or failure, the children that are running are halted. */
	readonly tick: (
		this: void,
		board: Board,
		agent: Agent,
		dt: number,
		children: ReadonlyArray<Child>,
		state: NoInfer<State>,
	) => Status;
	/** Called only when the node is interrupted while it is running, after its children have been halted. */
	readonly halt?: (this: void, board: Board, agent: Agent, state: NoInfer<State>) => NotAsync<void, Late>;
}

/**
 * A tree or a part of one. It is immutable and holds no run state, so it serves any number of agents.
 * `Board` and `Agent` are the least that it needs: it fits wherever there is more.
 */
export interface Node<in Board = unknown, in Agent = unknown> {
	/** Exists only for the type checker. @hidden */
	readonly _nominal_Node: (board: Board, agent: Agent) => void;
	/** Swaps success and failure. */
	invert(): Node<Board, Agent>;
	/** Replaces success or failure with `status`. */
	always(status: "success" | "failure"): Node<Board, Agent>;
	/** Repeats until a failure: `count` times within the tick, or with no count for ever, at one pass a tick. */
	loop(count?: number): Node<Board, Agent>;
	/** Makes `times` attempts in all, one a tick. With no count, goes on until one succeeds. */
	retry(times?: number): Node<Board, Agent>;
	/** Lets this node finish `times` times, then fails until the context is stopped. */
	limit(times: number): Node<Board, Agent>;
	/** Names this node in errors, snapshots and traces. Costs nothing in a tick. */
	tag(name: string): Node<Board, Agent>;
	/** Fails for `seconds` after each success, or after each end of the kind that `after` names. Survives halts. */
	cooldown<B = Board, A = Agent>(seconds: PerAgent<B, A>, after?: CooldownTrigger): Node<Board & B, Agent & A>;
	/** Halts this node and fails once it has run for `seconds`. */
	timeout<B = Board, A = Agent>(seconds: PerAgent<B, A>): Node<Board & B, Agent & A>;
	/** Repeats the last success or failure for `seconds` instead of ticking this node. */
	throttle<B = Board, A = Agent>(seconds: PerAgent<B, A>): Node<Board & B, Agent & A>;
	/** Asks `condition`, a function or a node that never runs or acts, first on every tick. Unless it holds, halts this node and fails. */
	guard<B = Board, A = Agent, Result = unknown, Late = never>(
		condition: ((board: B, agent: A) => Answer<Result, Late>) | Node<B, A>,
	): Node<Board & B, Agent & A>;
	/** Calls `onEnd` once each time this branch ends, however it ends. */
	finally<B = Board, A = Agent>(onEnd: (board: B, agent: A, outcome: Outcome) => void): Node<Board & B, Agent & A>;
	/** Fails unless `acquire` gives a value on entry. `release` gets that value once, when this node has ended. */
	holding<Value, B = Board, A = Agent, Late = never>(
		acquire: (board: B, agent: A) => Answer<Value, Late>,
		release: (board: B, agent: A, value: Exclude<Value, false | undefined>) => void,
	): Node<Board & B, Agent & A>;
	/** Halts this node and enters it again when `read` gives another value while it is running. */
	restartOn<B = Board, A = Agent, Result = unknown, Late = never>(
		read: (board: B, agent: A) => Answer<Result, Late>,
	): Node<Board & B, Agent & A>;
	/** Halts this node and enters it again when that entry of the board changes while it is running. */
	restartOn<B extends Board = Board, Key extends KeyOf<B> = KeyOf<B>>(key: Key): Node<WithKey<B, Key>, Agent>;
	/** Ticks the polls, in order, before each tick of this node. */
	serve<B = Board, A = Agent>(...polls: Array<Node<B, A>>): Node<Board & B, Agent & A>;
	/** Ticks the polls, which need different parts of the board, before each tick of this node. */
	serve<Polls extends Array<AnyNode>>(
		...polls: Polls
	): Node<Board & BoardOf<Polls[number]>, Agent & AgentOf<Polls[number]>>;
}

/** A node, whatever it needs. */
export type AnyNode = Node<never, never>;

/** All that the nodes in the union `N` need of the board. */
export type BoardOf<N extends AnyNode> = N["_nominal_Node"] extends (board: infer B, agent: never) => void ? B : never;

/** All that the nodes in the union `N` need of the agent. */
export type AgentOf<N extends AnyNode> = N["_nominal_Node"] extends (board: never, agent: infer A) => void ? A : never;

/** What a task's body returns. Nothing counts as success. */
export type TaskResult = "success" | "failure" | boolean | undefined | void;
