--!strict
-- The entry for Luau: Canopy's types, laid over the table that api.ts makes.
-- `npm run types` writes this file from src/types. Edit those.

--- A tree or a part of one, for that board and that agent. In TypeScript it also fits wherever there is more.
export type Node<Board = any, Agent = any> = {
	--- Exists only for the type checker.
	_nominal_Node: (board: Board, agent: Agent) -> (),
	--- Swaps success and failure.
	invert: (self: Node<Board, Agent>) -> Node<Board, Agent>,
	--- Replaces success or failure with `status`.
	always: (self: Node<Board, Agent>, status: "success" | "failure") -> Node<Board, Agent>,
	--- Repeats until a failure: `count` times within the tick, or with no count for ever, at one pass a tick.
	loop: (self: Node<Board, Agent>, count: number?) -> Node<Board, Agent>,
	--- Makes `times` attempts in all, one a tick. With no count, goes on until one succeeds.
	retry: (self: Node<Board, Agent>, times: number?) -> Node<Board, Agent>,
	--- Lets this node finish `times` times, then fails until the context is stopped.
	limit: (self: Node<Board, Agent>, times: number) -> Node<Board, Agent>,
	--- Names this node in errors, snapshots and traces. Costs nothing in a tick.
	tag: (self: Node<Board, Agent>, name: string) -> Node<Board, Agent>,
	--- Fails for `seconds` after each success, or after each end of the kind that `after` names. Survives halts.
	cooldown: (
		self: Node<Board, Agent>,
		seconds: PerAgent<Board, Agent>,
		after: CooldownTrigger?
	) -> Node<Board, Agent>,
	--- Halts this node and fails once it has run for `seconds`.
	timeout: (self: Node<Board, Agent>, seconds: PerAgent<Board, Agent>) -> Node<Board, Agent>,
	--- Repeats the last success or failure for `seconds` instead of ticking this node.
	throttle: (self: Node<Board, Agent>, seconds: PerAgent<Board, Agent>) -> Node<Board, Agent>,
	--- Asks `condition`, a function or a node that never runs or acts, first on every tick. Unless it holds, halts
	--- this node and fails.
	guard: (
		self: Node<Board, Agent>,
		condition: ((board: Board, agent: Agent) -> unknown) | Node<Board, Agent>
	) -> Node<Board, Agent>,
	--- Calls `onEnd` once each time this branch ends, however it ends.
	finally: (
		self: Node<Board, Agent>,
		onEnd: (board: Board, agent: Agent, outcome: Outcome) -> ...any
	) -> Node<Board, Agent>,
	--- Fails unless `acquire` gives a value on entry. `release` gets that value once, when this node has ended.
	holding: (
		self: Node<Board, Agent>,
		acquire: (board: Board, agent: Agent) -> unknown,
		release: (board: Board, agent: Agent, value: any) -> ...any
	) -> Node<Board, Agent>,
	--- Halts this node and enters it again when `read` gives another value while it is running.
	--- Halts this node and enters it again when that entry of the board changes while it is running.
	restartOn: (
		self: Node<Board, Agent>,
		readOrKey: ((board: Board, agent: Agent) -> unknown) | string | number
	) -> Node<Board, Agent>,
	--- Ticks the polls, in order, before each tick of this node.
	--- Ticks the polls, which need different parts of the board, before each tick of this node.
	serve: (self: Node<Board, Agent>, ...Node<Board, Agent>) -> Node<Board, Agent>,
}

--- One agent's run of a tree.
export type Context<Board = any, Agent = any> = {
	--- The data that callbacks get first.
	board: Board,
	--- The value that callbacks get second.
	agent: Agent,
	--- The dt of the latest tick.
	dt: number,
	--- Ticks the tree once and returns its status. `dt` defaults to 0. Raises what a callback throws.
	tick: (self: Context<Board, Agent>, dt: number?) -> Status,
	--- Ticks `rate` times a second from now on, or every frame with 0. By default, at its last rate. Ignored if
	--- started or destroyed.
	start: (self: Context<Board, Agent>, rate: number?) -> (),
	--- Changes the rate, and keeps all state. On a stopped context, it is the rate for the next `start`.
	setRate: (self: Context<Board, Agent>, rate: number) -> (),
	--- Ticks a second, or 0 for every frame.
	getRate: (self: Context<Board, Agent>) -> number,
	--- Halts what is running, and goes on with `root` at the next tick. Cooldowns of the same node or tag are kept.
	setTree: (self: Context<Board, Agent>, root: Node<Board, Agent>) -> (),
	--- Stops ticking, halts what is running and forgets everything, cooldowns included. Works from anywhere.
	stop: (self: Context<Board, Agent>) -> (),
	--- Stops for good.
	destroy: (self: Context<Board, Agent>) -> (),
	--- Whether it has been destroyed.
	isDestroyed: (self: Context<Board, Agent>) -> boolean,
	--- Whether it is started.
	isRunning: (self: Context<Board, Agent>) -> boolean,
	--- Suspends ticks, stops every timer, and halts the bodies of running tasks.
	pause: (self: Context<Board, Agent>) -> (),
	--- Ends a pause, and starts those bodies again.
	resume: (self: Context<Board, Agent>) -> (),
	--- Whether it is paused.
	isPaused: (self: Context<Board, Agent>) -> boolean,
	--- Records the last `ticks` ticks (600 by default). `false` stops recording and keeps what there is.
	trace: (self: Context<Board, Agent>, ticks: (number | boolean)?) -> (),
}

--- What a tick returns.
export type Status = "success" | "failure" | "running"

--- How something that had started came to an end.
export type Outcome = "success" | "failure" | "halted"

--- The hooks of an action that spans ticks.
export type ActionDef<Board = any, Agent = any, State = any> = Hooks<Board, Agent, State>

--- The name and the hooks of a node of your own.
export type NodeDef<Board = any, Agent = any, State = any> = {
	--- Shown in errors, `explain`, snapshots and traces.
	name: string,
	--- Makes scratch data for one activation, which the other hooks get last.
	state: ((board: Board, agent: Agent) -> State)?,
	--- Makes each tick. When it returns success or failure, the children that are running are halted.
	tick: (board: Board, agent: Agent, dt: number, children: { Child }, state: State) -> Status,
	--- Called only when the node is interrupted while it is running, after its children have been halted.
	halt: ((board: Board, agent: Agent, state: State) -> ...any)?,
}

--- A child of a `bt.node`.
export type Child = {
	--- Ticks the child with this tick's dt, and returns its status.
	tick: (self: Child) -> Status,
	--- Interrupts the child, if it is running.
	halt: (self: Child) -> (),
	--- Whether the child's last tick returned running, and it has not been halted since.
	isRunning: (self: Child) -> boolean,
}

--- The third argument of a task's body.
export type Scope = {
	--- Returns `thing`, and releases it when the task ends, however it ends, last first.
	add: <T>(self: Scope, thing: T) -> T,
	--- Yields until the signal fires, and returns its payload. A halt leaves no connection behind.
	--- Yields until the Promise resolves, and returns its value. A rejection throws, and a halt cancels it unless
	--- others await it.
	wait: (self: Scope, signalOrPromise: any) -> ...any,
}

--- A duration or a weight: fixed, or read from each agent.
export type PerAgent<Board = any, Agent = any> = number | ((board: Board, agent: Agent) -> number)

--- The last argument of `bind` and `run`.
export type ContextOptions<Board = any, Agent = any> = {
	--- Names the context in errors and traces. By default, the name of its model, or of an agent that is an Instance.
	name: string?,
	--- The Instance that stands for an agent which is not one. The context ends with it, and `bt.npc` moves it.
	model: (Instance | any)?,
	--- Takes the errors of a started context, in place of the output.
	onError: ((message: string, context: Context<Board, Agent>) -> ...any)?,
	--- Makes the draws of `random` and `shuffle`. By default, `math.random`.
	random: any,
	--- The time that cooldowns, timeouts, throttles and polls see. By default, `os.clock`.
	clock: ClockOption?,
}

--- Where a node of `bt.npc` goes or looks.
export type Goal<Board = any, Agent = any> = Place | string | number | ((board: Board, agent: Agent) -> Place?)

--- The goals of a patrol.
export type Goals<Board = any, Agent = any> =
	{ Goal<Board, Agent> | any }
	| Instance
	| string
	| number
	| ((board: Board, agent: Agent) -> ({ Place } | Instance)?)

--- What `bt.typed` returns.
export type TypedApi<Board = any, Agent = any> = {
	--- Makes a context that you tick yourself.
	bind: (
		root: Node<Board, Agent>,
		board: Board,
		agent: Agent,
		options: ContextOptions<Board, Agent>?
	) -> Context<Board, Agent>,
	--- Makes a context and starts it: `rate` ticks a second, or one a frame with no rate.
	run: (
		root: Node<Board, Agent>,
		board: Board,
		agent: Agent,
		rate: number?,
		options: ContextOptions<Board, Agent>?
	) -> Context<Board, Agent>,
	--- Succeeds unless `condition` returns false or nil. 0 and "" count as true.
	check: (condition: (board: Board, agent: Agent) -> unknown) -> Node<Board, Agent>,
	--- A condition on an entry of the board: that it is neither false nor nil, or that it passes a comparison.
	when: Compare<Board, Agent>,
	--- Succeeds once for each firing of the signal that `filter` lets through, after calling `onFire`. Else fails.
	fired: (
		source: any | ((board: Board, agent: Agent) -> any),
		onFire: ((board: Board, agent: Agent, ...any) -> ...any)?,
		filter: ((board: Board, agent: Agent, ...any) -> unknown)?
	) -> Node<Board, Agent>,
	--- Calls `work`, and succeeds. It must not yield.
	call: (work: (board: Board, agent: Agent) -> ...any) -> Node<Board, Agent>,
	--- Does work: a function that is called on every tick, or hooks for work that spans ticks. It must not yield.
	action: (
		work: ((board: Board, agent: Agent, dt: number) -> Status) | ActionDef<Board, Agent, any>
	) -> Node<Board, Agent>,
	--- Runs `body` on its own thread, where it may yield or return a Promise. A halt or a pause cancels it and calls
	--- `halt`.
	task: (
		body: (board: Board, agent: Agent, scope: Scope) -> ...any,
		halt: ((board: Board, agent: Agent) -> ...any)?
	) -> Node<Board, Agent>,
	--- Runs until the ticks' dt adds up to `seconds`.
	wait: (seconds: PerAgent<Board, Agent>) -> Node<Board, Agent>,
	--- Runs until the signal fires. `onFire` sees the payload and gives the result; running keeps waiting.
	event: (
		source: any | ((board: Board, agent: Agent) -> any),
		onFire: ((board: Board, agent: Agent, ...any) -> Status)?
	) -> Node<Board, Agent>,
	--- Always succeeds, and calls `update` at most once every `interval` seconds.
	poll: (interval: PerAgent<Board, Agent>, update: (board: Board, agent: Agent) -> ...any) -> Node<Board, Agent>,
	--- The first child that does not fail, asked from the top on every tick.
	select: Composite<Board, Agent>,
	--- As `select`, but the running child is halted before the one that takes over acts.
	priority: Composite<Board, Agent>,
	--- A priority in order of score, read on every tick. The running child gets `margin` more; 0 or less never runs.
	utility: Rank<Board, Agent>,
	--- A sequence that keeps its place through a halt.
	steps: Composite<Board, Agent>,
	--- The first child that does not fail, resuming at the one that is running.
	memorySelect: Composite<Board, Agent>,
	--- Each child in turn until one does not succeed, resuming at the one that is running.
	sequence: Composite<Board, Agent>,
	--- Each child in turn until one does not succeed, asked from the top on every tick.
	reactiveSequence: Composite<Board, Agent>,
	--- Runs the children side by side until `succeed` have succeeded or `fail` (by default, all) have failed.
	parallel: (succeed: number, fail: number?) -> Composite<Board, Agent>,
	--- Draws one child, and stays with it while it runs.
	random: Draw<Board, Agent>,
	--- Tries the children in a weighted random order until one succeeds.
	shuffle: Draw<Board, Agent>,
	--- Runs the case that `key` picks on each tick. The old case is halted before the new one is ticked.
	switch: Switch<Board, Agent>,
	--- Makes a leaf, a decorator or a composite of your own, whose `tick` decides which children are ticked.
	node: Custom<Board, Agent>,
	--- Makes a tree from a BTrees folder, or from a behavior3 file as JSON text or as a decoded table.
	load: (source: string | any, nodes: NodeMap<Board, Agent>?, options: LoadOptions?) -> Node<Board, Agent>,
	--- Nodes that move, sense and animate a Humanoid.
	npc: Npc<Board, Agent>,
	--- The contexts that are started, on any scheduler, oldest first.
	contexts: () -> { Context },
	--- Makes a scheduler of your own, with a frame budget or another signal.
	scheduler: (options: SchedulerOptions?) -> Scheduler,
	--- The state of every node, in pre-order.
	snapshot: (context: Context) -> { SnapshotEntry },
	--- The tree as text: the running path, timers and, if it is traced, each node's last result.
	explain: (context: Context) -> string,
	--- What has been recorded of a context, or of those in a list that are traced.
	export: (contexts: Context | { Context }) -> Trace,
	--- Calls `trace(ticks)` on every context, and on each that is made later.
	traceAll: (ticks: (number | boolean)?) -> (),
	--- As `stream`, for every context, and for each that is made later.
	streamAll: (options: StreamOptions?) -> () -> (),
	--- Traces the context and sends its ticks to `canopy view` on this computer. Returns a function that stops
	--- sending.
	stream: (context: Context, options: StreamOptions?) -> () -> (),
	--- Draws over the NPC in the game: a label, its path, its view and its target. Returns a function that removes it
	--- all.
	show: (context: Context, options: ShowOptions?) -> () -> (),
	--- As `show`, for every context that is started, now or later.
	showAll: (options: ShowOptions?) -> () -> (),
}

--- A scheduler of your own.
export type Scheduler = {
	--- As `bt.run`, on this scheduler.
	--- As `bt.run`, on this scheduler, with a model for the body.
	--- As `bt.run`, on this scheduler, with no agent.
	run: <B, A>(
		self: Scheduler,
		root: Node<B, A>,
		board: any,
		agent: any,
		rate: number?,
		options: ContextOptions<any, any>?
	) -> Context<B, A>,
	--- Runs one frame of `dt` seconds.
	step: (self: Scheduler, dt: number) -> (),
	--- How it stands after its latest step.
	stats: (self: Scheduler) -> SchedulerStats,
	--- Destroys its started contexts, and starts no more.
	destroy: (self: Scheduler) -> (),
}

--- The options of `bt.scheduler`.
export type SchedulerOptions = {
	--- Seconds of ticking a frame. Contexts that do not fit wait, longest-waiting first.
	budget: number?,
	--- Fires on each frame, with its dt as the last argument, in place of Heartbeat. `false` leaves stepping to you.
	signal: (any | false)?,
	--- `false` keeps contexts that start together in lock step.
	spread: boolean?,
}

--- How a scheduler stands after its latest step.
export type SchedulerStats = {
	--- Contexts that are started, paused ones included.
	agents: number,
	--- Ticks that the step made.
	ticks: number,
	--- Seconds that the step took.
	time: number,
	--- Contexts and walks that were due and did not fit the budget.
	waiting: number,
	--- Seconds owed to the one that has waited longest, or 0.
	behind: number,
}

--- What each name in a behavior3 file means.
export type NodeMap<Board = any, Agent = any> = {
	[string]: Node<Board, Agent> | ((props: Props, children: { Node<Board, Agent> }) -> Node<Board, Agent>),
} | any

--- The properties of a node in a behavior3 file.
export type Props = {
	--- Reads a number, also from text such as `"3"`.
	number: (key: string, fallback: number?) -> number,
	--- Reads a boolean, also from `"true"` or `"false"`.
	boolean: (key: string, fallback: boolean?) -> boolean,
	--- Reads text, also from a number or a boolean.
	string: (key: string, fallback: string?) -> string,
	--- The properties as the file has them.
	raw: { [string]: unknown },
}

--- The options of `bt.load`.
export type LoadOptions = {
	--- For a BTrees folder: the boards that its queries and tasks share, by name.
	shared: { [string]: any }?,
	--- For a behavior3 file: the title or id of the tree to load. By default, the one tree that no other uses.
	tree: string?,
}

--- One node of a snapshot, told apart by `kind`.
export type SnapshotEntry = {
	--- The name of the constructor or method that made the node.
	kind: "check"
		| "when"
		| "fired"
		| "call"
		| "action"
		| "wait"
		| "poll"
		| "event"
		| "task"
		| "select"
		| "priority"
		| "utility"
		| "steps"
		| "memorySelect"
		| "sequence"
		| "reactiveSequence"
		| "random"
		| "shuffle"
		| "switch"
		| "parallel"
		| "node"
		| "invert"
		| "tag"
		| "serve"
		| "finally"
		| "holding"
		| "restartOn"
		| "always"
		| "guard"
		| "loop"
		| "while"
		| "retry"
		| "limit"
		| "cooldown"
		| "timeout"
		| "throttle"
		| "walkTo"
		| "follow"
		| "patrol"
		| "wander"
		| "flee"
		| "face"
		| "animate"
		| "locomotion"
		| "sense"
		| "whileAlive",
	--- The name, on a node of kind `tag`.
	tag: string?,
	--- The root is at 0.
	depth: number,
	--- It is running, or is a cooldown, throttle or poll whose interval is still open.
	active: boolean,
	--- On "when", "guard": The entry of the board that it reads.
	--- On "restartOn": The entry of the board that it reads, unless it has a function.
	key: (string | number)?,
	--- On "when", "guard": The comparison, if it makes one.
	op: Operator?,
	--- On "when", "guard": What it compares the entry with.
	value: unknown?,
	--- On "fired": Firings that no tick has taken yet.
	unseen: number?,
	--- On "action": Made from a function, or from hooks.
	form: ("simple" | "phased")?,
	--- On "action": Present while a phased action is running.
	phase: "tick"?,
	--- On "action": A phased action has an `enter` hook.
	hasEnter: boolean?,
	--- On "action": A phased action has a `tick` hook.
	hasTick: boolean?,
	--- On "action": A phased action has a `halt` hook.
	--- On "task": It has a `halt` callback.
	hasHalt: boolean?,
	--- On "action": A phased action has a `state` hook.
	hasState: boolean?,
	--- On "action": A phased action has an `exit` hook.
	hasExit: boolean?,
	--- On "wait": The dt summed so far.
	--- On "timeout": Seconds since entry, while it is running.
	elapsed: number?,
	--- On "wait": From 0 to 1.
	progress: number?,
	--- On "wait", "cooldown", "timeout", "throttle": The duration.
	seconds: number?,
	--- On "wait", "timeout", "throttle": Seconds left on the timer.
	--- On "cooldown": Seconds until it is no longer blocked.
	remaining: number?,
	--- On "poll": Seconds between calls.
	interval: number?,
	--- On "poll": Seconds since the last call.
	lastFired: number?,
	--- On "poll": Seconds until the next call is due.
	nextIn: number?,
	--- On "event": Present while it is running: whether its result is waiting for the next tick.
	fired: boolean?,
	--- On "task": Present while it is running: whether its result is waiting for the next tick.
	settled: boolean?,
	--- On "select", "priority", "utility", "steps", "memorySelect", "sequence", "reactiveSequence", "random",
	--- "shuffle", "switch", "while": Counted from 1.
	runningChild: number?,
	--- On "steps": The child that it will go on from, after a halt.
	resumesAt: number?,
	--- On "random", "shuffle": The weights, if they were given and all are fixed.
	weights: { number }?,
	--- On "switch": The keys as text, in the order of the children.
	cases: { string }?,
	--- On "switch": Its last child is the fallback.
	hasFallback: boolean?,
	--- On "parallel": Successes that make it succeed.
	succeed: number?,
	--- On "parallel": Failures that make it fail.
	fail: number?,
	--- On "parallel": Children that have succeeded, while it is running.
	successes: number?,
	--- On "parallel": Children that have failed, while it is running.
	failures: number?,
	--- On "parallel": Children that have not finished, while it is running.
	running: number?,
	--- On "node": The name that its definition gave.
	name: string?,
	--- On "holding": It has a value that it has yet to release.
	held: boolean?,
	--- On "always": The status that it returns.
	forced: ("success" | "failure")?,
	--- On "guard": Its condition held, and its child is running.
	passing: boolean?,
	--- On "loop": Passes that a counted loop has completed.
	--- On "while": Rounds that it has completed.
	iteration: number?,
	--- On "loop", "while", "retry", "limit": The count, if it has one.
	times: number?,
	--- On "retry": Attempts that have failed.
	attempt: number?,
	--- On "limit": Times that the child has finished.
	used: number?,
	--- On "cooldown": It would fail without ticking its child.
	blocked: boolean?,
	--- On "cooldown": What starts it, unless that is success.
	after: ("failure" | "end")?,
	--- On "throttle": The child's last result.
	cached: ("success" | "failure")?,
	--- On "throttle": The next tick would repeat that result.
	fresh: boolean?,
	--- On "throttle": True while the child is running.
	childRunning: boolean?,
	--- On "walkTo", "follow", "patrol", "wander", "flee", "face", "animate", "locomotion", "sense", "whileAlive": What
	--- it is doing, or why it has just failed.
	note: string?,
}

--- A recording, as `bt.export` returns it.
export type Trace = {
	--- Marks the data as a trace.
	format: "canopy-trace",
	--- The version of the format.
	version: number,
	--- Differs for each run of a game.
	run: string,
	--- In the last part of a stream: the game is closing.
	ended: boolean?,
	--- Each in pre-order.
	trees: { { TraceNode } },
	--- One for each context.
	agents: { TraceAgent },
	--- The solid parts near the agents. Each part of a stream adds to those before it.
	scenery: { TraceBox }?,
	--- The times at which the scenery was read. Each part of a stream adds to those before it.
	surveys: { number }?,
	--- There were more parts than the scenery holds.
	lostScenery: boolean?,
	--- Whole agents of the run have been dropped. It is `"errors"` if any of those had one.
	lost: ("agents" | "errors")?,
}

--- The options of `bt.stream`.
export type StreamOptions = {
	--- The port that `canopy view` listens on: 7717 by default.
	port: number?,
}

--- What `_G.headless` holds under `canopy run` and `canopy test`.
export type Headless = {
	--- A player joins, and gets a character unless `CharacterAutoLoads` is off.
	addPlayer: (name: string?) -> Player,
	--- The player leaves.
	removePlayer: (player: Instance) -> ...any,
	--- Fires a RemoteEvent as that player's client would.
	fireServer: (remote: Instance, player: Instance, ...unknown) -> ...any,
	--- Invokes a RemoteFunction as that player's client would, and returns the server's answer.
	invokeServer: (remote: Instance, player: Instance, ...unknown) -> unknown,
	--- What the server has sent through a RemoteEvent since the last call, oldest first.
	takeSent: (remote: Instance) -> { SentMessage },
	--- Triggers a ProximityPrompt as that player, who must be in its reach. Yields for its `HoldDuration`.
	triggerPrompt: (prompt: Instance, player: Instance) -> ...any,
	--- Sets how many frames `ComputeAsync` takes. It starts at 3.
	setPathLatency: (frames: number) -> ...any,
}

--- The API. Each node takes its types from the annotations of its callbacks.
type Api = {
	--- Makes a context that you tick yourself.
	bind: <B, A>(root: Node<B, A>, board: any, agent: any, options: ContextOptions<any, any>?) -> Context<B, A>,
	--- Makes a context and starts it: `rate` ticks a second, or one a frame with no rate.
	run: <B, A>(
		root: Node<B, A>,
		board: any,
		agent: any,
		rate: number?,
		options: ContextOptions<any, any>?
	) -> Context<B, A>,
	--- Succeeds unless `condition` returns false or nil. 0 and "" count as true.
	check: (condition: (board: any, agent: any) -> unknown) -> Node<any, any>,
	--- A condition on an entry of the board: that it is neither false nor nil, or that it passes a comparison.
	when: Compare<any, any>,
	--- Succeeds once for each firing of the signal that `filter` lets through, after calling `onFire`. Else fails.
	fired: (
		source: any | ((board: any, agent: any) -> any),
		onFire: ((board: any, agent: any, ...any) -> ...any)?,
		filter: ((board: any, agent: any, ...any) -> unknown)?
	) -> Node<any, any>,
	--- Calls `work`, and succeeds. It must not yield.
	call: (work: (board: any, agent: any) -> ...any) -> Node<any, any>,
	--- Does work: a function that is called on every tick, or hooks for work that spans ticks. It must not yield.
	action: (work: ((board: any, agent: any, dt: number) -> Status) | ActionDef<any, any, any>) -> Node<any, any>,
	--- Runs `body` on its own thread, where it may yield or return a Promise. A halt or a pause cancels it and calls
	--- `halt`.
	task: (
		body: (board: any, agent: any, scope: Scope) -> ...any,
		halt: ((board: any, agent: any) -> ...any)?
	) -> Node<any, any>,
	--- Runs until the ticks' dt adds up to `seconds`.
	wait: (seconds: PerAgent<any, any>) -> Node<any, any>,
	--- Runs until the signal fires. `onFire` sees the payload and gives the result; running keeps waiting.
	event: (
		source: any | ((board: any, agent: any) -> any),
		onFire: ((board: any, agent: any, ...any) -> Status)?
	) -> Node<any, any>,
	--- Always succeeds, and calls `update` at most once every `interval` seconds.
	poll: (interval: PerAgent<any, any>, update: (board: any, agent: any) -> ...any) -> Node<any, any>,
	--- The first child that does not fail, asked from the top on every tick.
	select: Composite<any, any>,
	--- As `select`, but the running child is halted before the one that takes over acts.
	priority: Composite<any, any>,
	--- A priority in order of score, read on every tick. The running child gets `margin` more; 0 or less never runs.
	utility: Rank<any, any>,
	--- A sequence that keeps its place through a halt.
	steps: Composite<any, any>,
	--- The first child that does not fail, resuming at the one that is running.
	memorySelect: Composite<any, any>,
	--- Each child in turn until one does not succeed, resuming at the one that is running.
	sequence: Composite<any, any>,
	--- Each child in turn until one does not succeed, asked from the top on every tick.
	reactiveSequence: Composite<any, any>,
	--- Runs the children side by side until `succeed` have succeeded or `fail` (by default, all) have failed.
	parallel: (succeed: number, fail: number?) -> Composite<any, any>,
	--- Draws one child, and stays with it while it runs.
	random: Draw<any, any>,
	--- Tries the children in a weighted random order until one succeeds.
	shuffle: Draw<any, any>,
	--- Runs the case that `key` picks on each tick. The old case is halted before the new one is ticked.
	switch: Switch<any, any>,
	--- Makes a leaf, a decorator or a composite of your own, whose `tick` decides which children are ticked.
	node: Custom<any, any>,
	--- Makes a tree from a BTrees folder, or from a behavior3 file as JSON text or as a decoded table.
	load: (source: string | any, nodes: NodeMap<any, any>?, options: LoadOptions?) -> Node<any, any>,
	--- Nodes that move, sense and animate a Humanoid.
	npc: Npc<any, any>,
	--- The contexts that are started, on any scheduler, oldest first.
	contexts: () -> { Context },
	--- Makes a scheduler of your own, with a frame budget or another signal.
	scheduler: (options: SchedulerOptions?) -> Scheduler,
	--- The state of every node, in pre-order.
	snapshot: (context: Context) -> { SnapshotEntry },
	--- The tree as text: the running path, timers and, if it is traced, each node's last result.
	explain: (context: Context) -> string,
	--- What has been recorded of a context, or of those in a list that are traced.
	export: (contexts: Context | { Context }) -> Trace,
	--- Calls `trace(ticks)` on every context, and on each that is made later.
	traceAll: (ticks: (number | boolean)?) -> (),
	--- As `stream`, for every context, and for each that is made later.
	streamAll: (options: StreamOptions?) -> () -> (),
	--- Traces the context and sends its ticks to `canopy view` on this computer. Returns a function that stops
	--- sending.
	stream: (context: Context, options: StreamOptions?) -> () -> (),
	--- Draws over the NPC in the game: a label, its path, its view and its target. Returns a function that removes it
	--- all.
	show: (context: Context, options: ShowOptions?) -> () -> (),
	--- As `show`, for every context that is started, now or later.
	showAll: (options: ShowOptions?) -> () -> (),
	--- The same API with both types fixed, so that callbacks need no annotations.
	typed: <B, A>() -> TypedApi<B, A>,
}

--- The ends of its child that start a cooldown. `"end"` is success, failure or a halt.
type CooldownTrigger = "success" | "failure" | "end"

type Hooks<Board = any, Agent = any, State = any> = {
	--- Makes scratch data for one activation, which the other hooks get last.
	state: ((board: Board, agent: Agent) -> State)?,
	--- The first tick.
	enter: ((board: Board, agent: Agent, dt: number, state: State) -> Status)?,
	--- Each later tick, and the first if there is no `enter`. Without it the action runs until it is halted.
	tick: ((board: Board, agent: Agent, dt: number, state: State) -> Status)?,
	--- Called only when the action is interrupted while it is running.
	halt: ((board: Board, agent: Agent, state: State) -> ...any)?,
	--- Called once however the action ends, after `halt` if it is halted.
	exit: ((board: Board, agent: Agent, outcome: Outcome, state: State) -> ...any)?,
}

--- A function that returns seconds, or `"dt"` for the sum of the ticks' dt.
type ClockOption = (() -> number) | "dt"

--- Something that has a position.
type Place = Vector3 | CFrame | Instance

type Compare<Board = any, Agent = any> = (
	key: string | number,
	op: ("<" | "<=" | ">" | ">=" | "==" | "~=")?,
	value: unknown?
) -> Node<Board, Agent>

--- The second signature serves children that need different parts of the board.
type Composite<Board = any, Agent = any> = (children: { Node<Board, Agent> }) -> Node<Board, Agent>

type Rank<Board = any, Agent = any> = (
	children: { Node<Board, Agent> },
	scores: { PerAgent<Board, Agent> | any },
	margin: number?
) -> Node<Board, Agent>

type Draw<Board = any, Agent = any> = (
	children: { Node<Board, Agent> },
	weights: { PerAgent<Board, Agent> | any }?
) -> Node<Board, Agent>

--- Cases are a Map with any keys, or an object. The last signature serves cases that need different things.
type Switch<Board = any, Agent = any> = (
	key: (board: Board, agent: Agent) -> any,
	cases: { [any]: Node<Board, Agent> },
	fallback: Node<Board, Agent>?
) -> Node<Board, Agent>

--- The second signature serves children that need different parts of the board.
type Custom<Board = any, Agent = any> = (
	definition: NodeDef<Board, Agent, any>,
	children: { Node<Board, Agent> }?
) -> Node<Board, Agent>

--- Nodes for a Model or a part, with a Humanoid or without.
type Npc<Board = any, Agent = any> = {
	--- Walks to the goal, following it if it moves. If it cannot get there, it gets as near as it can and fails.
	walkTo: (goal: Goal<Board, Agent>, options: WalkOptions<Board, Agent>?) -> Node<Board, Agent>,
	--- Stays with the goal, at its pace, until the goal is gone. It then fails.
	follow: (goal: Goal<Board, Agent>, options: FollowOptions<Board, Agent>?) -> Node<Board, Agent>,
	--- Visits the goals in order, and keeps its place through a halt. Fails if it can reach none.
	patrol: (goals: Goals<Board, Agent>, options: PatrolOptions<Board, Agent>?) -> Node<Board, Agent>,
	--- Makes one walk to a random point within `radius` of where the agent first was.
	wander: (radius: PerAgent<Board, Agent>, options: WanderOptions<Board, Agent>?) -> Node<Board, Agent>,
	--- Walks until it is `distance` from the goal. Fails when it is cornered.
	flee: (
		goal: Goal<Board, Agent>,
		distance: PerAgent<Board, Agent>,
		options: MoveOptions<Board, Agent>?
	) -> Node<Board, Agent>,
	--- Turns to the goal, about the vertical only, and succeeds.
	face: (goal: Goal<Board, Agent>) -> Node<Board, Agent>,
	--- Plays an Animation or an asset id, and succeeds when it stops. A halt stops it.
	animate: (animation: AnimationOf<Board, Agent>, options: AnimateOptions<Board, Agent>?) -> Node<Board, Agent>,
	--- A leaf for `serve`. It plays the animation that matches how the body moves, beneath whatever `animate` plays.
	locomotion: (animations: LocomotionAnimations<Board, Agent>?) -> Node<Board, Agent>,
	--- A poll that keeps that entry of the board the nearest living target that the agent perceives, or nil.
	sense: (key: string | number, options: SenseOptions<Board, Agent>) -> Node<Board, Agent>,
	--- Has the agent's senses take the target as just perceived, whatever the range or the walls. A position is only
	--- written to `lastSeen`.
	alert: (agent: unknown, target: Instance | Vector3) -> (),
	--- Halts `node` when the body dies, and fails while it is dead.
	whileAlive: (node: Node<Board, Agent>) -> Node<Board, Agent>,
	--- A condition for `check` and `guard`: the goal is that near, measured as `walkTo` does.
	isWithin: (goal: Goal<Board, Agent>, studs: PerAgent<Board, Agent>) -> (board: Board, agent: Agent) -> boolean,
	--- A condition for `check` and `guard`: no wall hides the goal, and it is within `studs` if that is given.
	canSee: (goal: Goal<Board, Agent>, studs: PerAgent<Board, Agent>?) -> (board: Board, agent: Agent) -> boolean,
}

--- The options of `bt.show` and `bt.showAll`.
type ShowOptions = {
	--- The one player who sees it. Outside Studio, nothing is drawn without one.
	player: (Instance | any)?,
}

--- The comparisons of `bt.when`.
type Operator = "==" | "~=" | "<" | "<=" | ">" | ">="

--- One node of a tree.
type TraceNode = {
	--- As in a snapshot.
	kind: string,
	--- The root is at 0.
	depth: number,
	--- The name, on a node of kind `tag`.
	tag: string?,
	--- Its settings, or the name of its callback.
	detail: string?,
	--- The key that picks it, on a child of a switch.
	case: string?,
}

--- The recording of one context with one tree.
type TraceAgent = {
	--- Tells the recording from the others of its run.
	id: number,
	--- The context's name.
	name: string,
	--- The context's number, which errors show after a name that it shares.
	number: number,
	--- Its place in the trace's `trees`, from 1.
	tree: number,
	--- No more ticks will come: the context was destroyed or given another tree, or its stream was stopped.
	ended: boolean?,
	--- Its context was paused after the last of its ticks here.
	paused: boolean?,
	--- Its latest pauses, oldest first.
	pauses: { TracePause }?,
	--- The tick after its last one here has not ended. `waiting` has the line that holds it up.
	stalled: TraceStall?,
	--- Its running tasks, as they stood after the last of its ticks here, or just before that if it is a stop.
	waiting: { TraceWait }?,
	--- How many errors the recording has had, with those of the ticks that have been dropped.
	errorCount: number?,
	--- It ended while no viewer was listening, and its last ticks are lost.
	lostEnd: boolean?,
	--- Oldest first. The first, and any after a gap, has `dt`, `status`, `visits` and `board`.
	ticks: { TraceTick },
}

--- The upright box around a part: its centre, its size, and its heading. `slope` marks a wedge or a tilted part.
--- It is
--- there from the time `from`, and until the time `to`.
type TraceBox = { any }

--- One thing that the server sent to one player.
type SentMessage = {
	--- Who it was sent to. `FireAllClients` gives a message for each player.
	player: Player,
	--- The values that were sent.
	args: { unknown },
}

--- The options of `walkTo`.
type WalkOptions<Board = any, Agent = any> = {
	--- How near counts as there, in studs: 3 by default, or half the radius of a small `wander`.
	within: PerAgent<Board, Agent>?,
	--- A Humanoid goes at the lower of this and its WalkSpeed. Another body goes at this, or else at 16.
	speed: PerAgent<Board, Agent>?,
	--- The parameters of `PathfindingService.CreatePath`, or false for a straight line.
	path: ({ [string]: any } | false)?,
	--- A goal that it faces meanwhile.
	facing: (Goal<Board, Agent> | any)?,
	--- For each label, a task to run at a PathfindingLink that has it. `to` is the link's far end.
	links: (
		{ [string]: (board: Board, agent: Agent, scope: Scope, to: Vector3, link: PathfindingLink) -> ...any } | any
	)?,
}

--- The options of `follow`.
type FollowOptions<Board = any, Agent = any> = {
	--- It backs away from a goal that is nearer than this many studs: 0 by default.
	atLeast: PerAgent<Board, Agent>?,
	--- How near counts as there, in studs: 3 by default, or half the radius of a small `wander`.
	within: PerAgent<Board, Agent>?,
	--- A Humanoid goes at the lower of this and its WalkSpeed. Another body goes at this, or else at 16.
	speed: PerAgent<Board, Agent>?,
	--- The parameters of `PathfindingService.CreatePath`, or false for a straight line.
	path: ({ [string]: any } | false)?,
	--- A goal that it faces meanwhile.
	facing: (Goal<Board, Agent> | any)?,
	--- For each label, a task to run at a PathfindingLink that has it. `to` is the link's far end.
	links: (
		{ [string]: (board: Board, agent: Agent, scope: Scope, to: Vector3, link: PathfindingLink) -> ...any } | any
	)?,
}

--- The options of `patrol`.
type PatrolOptions<Board = any, Agent = any> = {
	--- Seconds to wait at each goal: 0 by default.
	pause: PerAgent<Board, Agent>?,
	--- It succeeds after this many rounds. By default it never does.
	laps: PerAgent<Board, Agent>?,
	--- How near counts as there, in studs: 3 by default, or half the radius of a small `wander`.
	within: PerAgent<Board, Agent>?,
	--- A Humanoid goes at the lower of this and its WalkSpeed. Another body goes at this, or else at 16.
	speed: PerAgent<Board, Agent>?,
	--- The parameters of `PathfindingService.CreatePath`, or false for a straight line.
	path: ({ [string]: any } | false)?,
	--- A goal that it faces meanwhile.
	facing: (Goal<Board, Agent> | any)?,
	--- For each label, a task to run at a PathfindingLink that has it. `to` is the link's far end.
	links: (
		{ [string]: (board: Board, agent: Agent, scope: Scope, to: Vector3, link: PathfindingLink) -> ...any } | any
	)?,
}

--- The options of `wander`.
type WanderOptions<Board = any, Agent = any> = {
	--- The centre of its area. By default that is where the agent was at its first tick.
	around: (Goal<Board, Agent> | any)?,
	--- How near counts as there, in studs: 3 by default, or half the radius of a small `wander`.
	within: PerAgent<Board, Agent>?,
	--- A Humanoid goes at the lower of this and its WalkSpeed. Another body goes at this, or else at 16.
	speed: PerAgent<Board, Agent>?,
	--- The parameters of `PathfindingService.CreatePath`, or false for a straight line.
	path: ({ [string]: any } | false)?,
	--- A goal that it faces meanwhile.
	facing: (Goal<Board, Agent> | any)?,
	--- For each label, a task to run at a PathfindingLink that has it. `to` is the link's far end.
	links: (
		{ [string]: (board: Board, agent: Agent, scope: Scope, to: Vector3, link: PathfindingLink) -> ...any } | any
	)?,
}

--- The options that every node which walks has.
type MoveOptions<Board = any, Agent = any> = {
	--- A Humanoid goes at the lower of this and its WalkSpeed. Another body goes at this, or else at 16.
	speed: PerAgent<Board, Agent>?,
	--- The parameters of `PathfindingService.CreatePath`, or false for a straight line.
	path: ({ [string]: any } | false)?,
	--- A goal that it faces meanwhile.
	facing: (Goal<Board, Agent> | any)?,
	--- For each label, a task to run at a PathfindingLink that has it. `to` is the link's far end.
	links: (
		{ [string]: (board: Board, agent: Agent, scope: Scope, to: Vector3, link: PathfindingLink) -> ...any } | any
	)?,
}

--- An Animation or an asset id, or a function that gives one for each NPC.
type AnimationOf<Board = any, Agent = any> =
	Instance
	| string
	| number
	| ((board: Board, agent: Agent) -> Instance | string | number)

--- The options of `animate`.
type AnimateOptions<Board = any, Agent = any> = {
	--- What to call as the track reaches the marker of each name. It is given the marker's value.
	markers: ({ [string]: (board: Board, agent: Agent, value: string) -> ...any } | any)?,
	--- How fast it plays: 1 by default.
	speed: PerAgent<Board, Agent>?,
	--- By default it is the animation's own, or Action if that is Core.
	priority: (EnumItem | any)?,
	--- Seconds over which it fades in, and out at a halt: 0.1 by default.
	fade: PerAgent<Board, Agent>?,
}

--- The animations of `locomotion`. Those that are left out come from the rig's Animate script.
type LocomotionAnimations<Board = any, Agent = any> = {
	--- While it stands.
	idle: (AnimationOf<Board, Agent> | any)?,
	--- While it moves at up to 12 studs a second, or at any speed if there is no `run`.
	walk: (AnimationOf<Board, Agent> | any)?,
	--- While it moves faster.
	run: (AnimationOf<Board, Agent> | any)?,
	--- As it jumps.
	jump: (AnimationOf<Board, Agent> | any)?,
	--- While it is in the air.
	fall: (AnimationOf<Board, Agent> | any)?,
}

--- The options of `sense`.
type SenseOptions<Board = any, Agent = any> = {
	--- How far it perceives, in studs.
	range: PerAgent<Board, Agent>,
	--- The width of its view, in degrees: 360 by default.
	angle: PerAgent<Board, Agent>?,
	--- Whether parts that collide hide a target, as they do by default; or a RaycastParams that says which parts do.
	sight: (boolean | RaycastParams)?,
	--- Seconds for which a lost target is kept: 2 by default.
	memory: PerAgent<Board, Agent>?,
	--- Seconds between looks: 0.25 by default.
	interval: PerAgent<Board, Agent>?,
	--- A CollectionService tag, or a function that returns Models, parts or Players. By default, players' characters.
	among: (string | ((board: Board, agent: Agent) -> { Instance | any }))?,
	--- Says whether a candidate may be the target, as for teams.
	filter: ((board: Board, agent: Agent, candidate: any) -> boolean)?,
	--- The candidate with the highest score is taken, in place of the nearest. The current target wins a tie.
	score: ((board: Board, agent: Agent, candidate: any, studs: number) -> number)?,
	--- The key of the board entry to which it writes the position at which it last perceived its target.
	lastSeen: (string | number)?,
}

--- The times at which a context was paused and resumed. A pause that is not over has no `to`.
type TracePause = { any }

--- A node whose callback has yielded in mid-tick, and for how long that has held up its context.
type TraceStall = { any }

--- A running task, and the script and line at which it is waiting.
type TraceWait = { any }

--- One tick, or a stop or an error between ticks. Without `board`, it leaves out `dt`, `status`, `visits`, `pose`
--- and the
--- lists of the NPC nodes if they are as in the tick before.
type TraceTick = {
	--- Counted from 1, from the start of the recording.
	tick: number,
	--- Seconds since the run's first recording began.
	time: number,
	--- The dt of the tick.
	dt: number?,
	--- The root's status, or why there was none.
	status: TraceStatus?,
	--- In the order of the tree.
	visits: { TraceVisit }?,
	--- The time in the callbacks of each of the visits, with that of its children.
	microseconds: { number },
	--- The whole board when the tick ended, sorted by key.
	board: { TraceValue }?,
	--- Without `board`: the entries that differ from the tick before. One that has gone has the type `"nil"`.
	changes: { TraceValue }?,
	--- In the order that they were thrown.
	errors: { TraceError }?,
	--- The branches that this tick began again.
	restarts: { TraceRestart }?,
	--- Where the body was, if the context has one.
	pose: TracePose?,
	--- The note of each NPC node that has one.
	notes: { TraceNote }?,
	--- The goal of each NPC node that has one.
	walks: { TraceWalk }?,
	--- The path of each of those walks that is not straight.
	paths: { TracePath }?,
	--- Each `sense` node that has looked.
	senses: { TraceSense }?,
	--- What its senses and conditions have failed to perceive.
	misses: { TraceMiss }?,
}

--- The root's status, or why there was none.
type TraceStatus = "success" | "failure" | "running" | "stopped" | "error"

--- A node that a tick visited or halted. `node` counts from 1. A running one has the time at which it was entered.
type TraceVisit = { any }

--- One entry of the board, as text. A table has its own entries, down to a small depth.
type TraceValue = { any }

--- An error that one of a tree's callbacks threw.
type TraceError = {
	--- Counted from 1.
	node: number,
	--- What was thrown.
	message: string,
	--- Which of the node's functions threw, if it has several.
	hook: string?,
	--- A line for each frame, but for Canopy's own.
	traceback: string?,
}

--- A node that was entered again soon after it was halted, and the node that had it halted.
type TraceRestart = { any }

--- Where a body is. `heading` is in degrees, as the Y of a part's `Orientation` is.
type TracePose = { any }

--- What an NPC node is doing, or why it has just failed.
type TraceNote = { any }

--- An NPC node that is moving its body, or has just failed to.
type TraceWalk = {
	--- Counted from 1.
	node: number,
	--- Where it is going.
	goal: TracePoint,
	--- It has failed to get there.
	failed: boolean?,
	--- It is running, but has no way to a goal, or has been held up for some seconds.
	stuck: boolean?,
}

--- The corners of the path that an NPC node is following.
type TracePath = { any }

--- What a `sense` node can perceive, and its target.
type TraceSense = {
	--- Counted from 1.
	node: number,
	--- In studs.
	range: number,
	--- The width of its view, in degrees.
	angle: number,
	--- Where its target is.
	target: TracePoint?,
	--- It perceived the target at its last look, rather than only remembering it.
	perceived: boolean?,
}

--- Something near that a `sense` does not perceive, or the goal of a `canSee` or an `isWithin` that does not hold.
type TraceMiss = { any }

--- A position in the world.
type TracePoint = { any }

local api: unknown = require(script.api)
return api :: Api
