--!strict
-- The entry for Luau: Canopy's types, laid over the table that api.ts makes.

-- What a callback is given. Any annotation accepts `never`, so `function(board: Board)` fits.
type Given = never
-- What you get back as you gave it. A bare `Context` must let you read `context.board.health`.
type Yours = any

export type Status = "success" | "failure" | "running"
export type Outcome = "success" | "failure" | "halted"
export type PerAgent = number | (board: Given, agent: Given) -> number

type Condition = (board: Given, agent: Given) -> unknown
type Key = string | number
type Operator = "==" | "~=" | "<" | "<=" | ">" | ">="
type Hook = (board: Given, agent: Given) -> ()
-- An event, or any object with `Connect`. Luau has no type that covers both engine classes and tables.
type Signal = unknown

export type ActionDef = {
	state: ((board: Given, agent: Given) -> unknown)?,
	enter: ((board: Given, agent: Given, dt: number, state: Given) -> Status)?,
	tick: ((board: Given, agent: Given, dt: number, state: Given) -> Status)?,
	halt: ((board: Given, agent: Given, state: Given) -> ())?,
	exit: ((board: Given, agent: Given, outcome: Outcome, state: Given) -> ())?,
}

export type Scope = {
	add: <T>(self: Scope, thing: T) -> T,
	wait: (self: Scope, signalOrPromise: unknown) -> ...Yours,
}

export type Node = {
	invert: (self: Node) -> Node,
	always: (self: Node, status: "success" | "failure") -> Node,
	loop: (self: Node, count: number?) -> Node,
	retry: (self: Node, times: number?) -> Node,
	limit: (self: Node, times: number) -> Node,
	tag: (self: Node, name: string) -> Node,
	cooldown: (self: Node, seconds: PerAgent, after: ("success" | "failure" | "end")?) -> Node,
	timeout: (self: Node, seconds: PerAgent) -> Node,
	throttle: (self: Node, seconds: PerAgent) -> Node,
	guard: (self: Node, condition: Condition | Node) -> Node,
	holding: (self: Node, acquire: Condition, release: (board: Given, agent: Given, value: Given) -> ()) -> Node,
	restartOn: (self: Node, key: Key | Condition) -> Node,
	finally: (self: Node, onEnd: (board: Given, agent: Given, outcome: Outcome) -> ()) -> Node,
	serve: (self: Node, ...Node) -> Node,
}

export type Context<Board = Yours, Agent = Yours> = {
	board: Board,
	agent: Agent,
	dt: number,
	tick: (self: Context<Board, Agent>, dt: number?) -> Status,
	start: (self: Context<Board, Agent>, rate: number?) -> (),
	setRate: (self: Context<Board, Agent>, rate: number) -> (),
	getRate: (self: Context<Board, Agent>) -> number,
	setTree: (self: Context<Board, Agent>, root: Node) -> (),
	stop: (self: Context<Board, Agent>) -> (),
	destroy: (self: Context<Board, Agent>) -> (),
	isDestroyed: (self: Context<Board, Agent>) -> boolean,
	isRunning: (self: Context<Board, Agent>) -> boolean,
	pause: (self: Context<Board, Agent>) -> (),
	resume: (self: Context<Board, Agent>) -> (),
	isPaused: (self: Context<Board, Agent>) -> boolean,
	trace: (self: Context<Board, Agent>, ticks: (number | boolean)?) -> (),
}

export type ContextOptions = {
	name: string?,
	onError: ((message: string, context: Context) -> ())?,
	random: unknown?,
	clock: ("dt" | () -> number)?,
}

export type SchedulerOptions = {
	budget: number?,
	signal: Signal?,
	spread: boolean?,
}

export type SchedulerStats = {
	agents: number,
	sleeping: number,
	ticks: number,
	time: number,
	waiting: number,
	behind: number,
}

export type Scheduler = {
	run: (
		self: Scheduler,
		root: Node,
		board: unknown,
		agent: unknown?,
		rate: number?,
		options: ContextOptions?
	) -> Context,
	step: (self: Scheduler, dt: number) -> (),
	stats: (self: Scheduler) -> SchedulerStats,
	destroy: (self: Scheduler) -> (),
}

-- Which kinds have which fields is listed in docs/debugging.md.
export type SnapshotEntry = {
	kind: string,
	tag: string?,
	depth: number,
	active: boolean,
	form: ("simple" | "phased")?,
	phase: "tick"?,
	hasEnter: boolean?,
	hasTick: boolean?,
	hasHalt: boolean?,
	hasState: boolean?,
	hasExit: boolean?,
	seconds: number?,
	elapsed: number?,
	remaining: number?,
	progress: number?,
	blocked: boolean?,
	cached: ("success" | "failure")?,
	fresh: boolean?,
	childRunning: boolean?,
	interval: number?,
	lastFired: number?,
	nextIn: number?,
	fired: boolean?,
	settled: boolean?,
	runningChild: number?,
	weights: { number }?,
	cases: { string }?,
	hasFallback: boolean?,
	succeed: number?,
	fail: number?,
	successes: number?,
	failures: number?,
	running: number?,
	times: number?,
	iteration: number?,
	attempt: number?,
	used: number?,
	forced: ("success" | "failure")?,
	passing: boolean?,
	after: ("failure" | "end")?,
	key: Key?,
	op: Operator?,
	value: unknown?,
	unseen: number?,
	resumesAt: number?,
	held: boolean?,
	note: string?,
}

export type Props = {
	number: (key: string, fallback: number?) -> number,
	boolean: (key: string, fallback: boolean?) -> boolean,
	string: (key: string, fallback: string?) -> string,
	raw: { [string]: unknown },
}

-- Each is a Node or a `(Props, { Node }) -> Node`. The old solver rejects a table that mixes the two as a union.
export type NodeMap = { [string]: Yours }
export type LoadOptions = { tree: string?, shared: { [string]: Yours }? }
export type StreamOptions = { port: number? }

export type Trace = {
	format: "canopy-trace",
	version: number,
	run: string,
	trees: { { { kind: string, depth: number, tag: string?, detail: string?, case: string? } } },
	agents: { { id: number, name: string, number: number, tree: number, ticks: { { [string]: Yours } } } },
}

-- A Vector3, a BasePart, a Model, a Player, the key of a board entry that holds one, or `(board, agent) -> ` one.
type Goal = unknown
type WalkOptions = { within: number?, speed: number?, path: { [string]: Yours }? }
type PatrolOptions = { within: number?, speed: number?, path: { [string]: Yours }?, pause: number? }
type SenseOptions = {
	range: number,
	angle: number?,
	sight: boolean?,
	memory: number?,
	interval: number?,
	among: (string | (board: Given, agent: Given) -> { Yours })?,
}

type Npc = {
	walkTo: (goal: Goal, options: WalkOptions?) -> Node,
	patrol: (goals: { Yours }, options: PatrolOptions?) -> Node,
	wander: (radius: number, options: WalkOptions?) -> Node,
	flee: (goal: Goal, distance: number, options: { speed: number?, path: { [string]: Yours }? }?) -> Node,
	face: (goal: Goal) -> Node,
	animate: (animation: unknown, options: { markers: { [string]: Yours }? }?) -> Node,
	sense: (key: Key, options: SenseOptions) -> Node,
	whileAlive: (node: Node) -> Node,
	isWithin: (goal: Goal, studs: number) -> (board: unknown, agent: unknown) -> boolean,
}

type Api = {
	check: (condition: Condition) -> Node,
	when: (key: Key, op: Operator?, value: unknown?) -> Node,
	fired: (source: Signal, onFire: ((board: Given, agent: Given, ...Given) -> ())?) -> Node,
	call: (work: Hook) -> Node,
	action: (work: ActionDef | (board: Given, agent: Given, dt: number) -> Status) -> Node,
	task: (body: (board: Given, agent: Given, scope: Scope) -> ...unknown, halt: Hook?) -> Node,
	wait: (seconds: PerAgent) -> Node,
	event: (source: Signal, onFire: ((board: Given, agent: Given, ...Given) -> Status)?) -> Node,
	poll: (interval: PerAgent, update: Hook) -> Node,
	select: (children: { Node }) -> Node,
	priority: (children: { Node }) -> Node,
	utility: (children: { Node }, scores: { number } | { PerAgent }, margin: number?) -> Node,
	steps: (children: { Node }) -> Node,
	memorySelect: (children: { Node }) -> Node,
	sequence: (children: { Node }) -> Node,
	reactiveSequence: (children: { Node }) -> Node,
	parallel: (succeed: number, fail: number?) -> (children: { Node }) -> Node,
	random: (children: { Node }, weights: ({ number } | { PerAgent })?) -> Node,
	shuffle: (children: { Node }, weights: ({ number } | { PerAgent })?) -> Node,
	switch: (key: (board: Given, agent: Given) -> unknown, cases: { [Yours]: Node }, fallback: Node?) -> Node,
	load: (source: unknown, nodes: NodeMap?, options: LoadOptions?) -> Node,
	bind: (root: Node, board: unknown, agent: unknown?, options: ContextOptions?) -> Context,
	run: (root: Node, board: unknown, agent: unknown?, rate: number?, options: ContextOptions?) -> Context,
	npc: Npc,
	contexts: () -> { Context },
	scheduler: (options: SchedulerOptions?) -> Scheduler,
	snapshot: (context: Context) -> { SnapshotEntry },
	explain: (context: Context) -> string,
	export: (contexts: Context | { Context }) -> Trace,
	traceAll: (ticks: (number | boolean)?) -> (),
	streamAll: (options: StreamOptions?) -> () -> (),
	stream: (context: Context, options: StreamOptions?) -> () -> (),
	typed: () -> Api,
}

local api: unknown = require(script.api)
return api :: Api
