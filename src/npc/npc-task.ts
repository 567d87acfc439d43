// What the NPC leaves that take time share. Each starts an activity, which the scheduler steps between ticks. A leaf whose
// result is known within the tick starts none, since that would interrupt a lower branch of a priority.
import { Compiled, replaceTick, Result } from "../core/compiled";
import { capture, Fault, INTERRUPTED } from "../core/errors";
import type { Job } from "../core/job";
import { readOwnersClock, reportFault } from "../core/owner";
import type { NodeBuilderOf, TreeNode } from "../core/program";
import { afterTick, isInactive, Slot, State } from "../core/state";
import { buildPending, isSettled, Pending, reportIfPaused } from "../nodes/leaves/pending";
import { bodyFinder } from "./body/bodies";
import type { Body } from "./body/body";
import type { PathRequest } from "./navigation/planner";
import { Seconds } from "./tuning";
import type { Halted } from "./walk/memory";

/** `explain` gives the reason for a failure for this many seconds. */
const NOTE_SECONDS = 10;

/** One run of a leaf. Making one changes nothing, and its first step comes when the tick is over. */
export interface Activity {
	/** Returns its result, or else the seconds until its next step. */
	readonly step: (dt: number) => Result | number;
	/** Lets go of the body. After a pause, the next step takes it again. It must be safe to call twice. */
	readonly release: (isPause: boolean) => void;
	/** Returns what it is doing, for `explain`. */
	readonly describe: () => string | undefined;
	/** Whether it has no way to a goal, or has been held up for some seconds. */
	readonly isStuck?: () => boolean;
	/** Returns the script and line at which a function of the user's has yielded. */
	readonly waitingAt?: () => string | undefined;
}

/** What one tree node keeps for one agent. It outlives halts. */
export class NpcTask<Memory> {
	/** Why the node last failed. */
	problem?: string;
	failedAt = -math.huge;
	private retryAt = -math.huge;
	private lastRefusal = "";
	/** It is kept by the node rather than by the walk, so that it keeps its place in the queue through a halt. */
	request?: PathRequest;
	halted?: Halted;
	/** The goal and the path of its latest step, for those who draw them. */
	goal?: Vector3;
	path?: ReadonlyArray<Vector3>;
	/** A goal that it could not reach, and has left for the next. */
	skipped?: Vector3;
	run?: ActivityRun;
	board: unknown;
	agent: unknown;
	body!: Body;
	state!: State;

	constructor(
		readonly treeNode: TreeNode,
		readonly memory: Memory,
	) {}

	/** Reads the context's clock. */
	now(): number {
		return readOwnersClock(this.state);
	}

	/** Brings the activity's next step forward. */
	wake(): void {
		if (this.run) this.run.dueAt = 0;
	}

	fail(problem: string): Result {
		[this.problem, this.failedAt] = [problem, this.now()];
		return "failure";
	}

	/** Fails, and makes `failUntilRetry` fail for the next few seconds. */
	giveUp(problem: string): Result {
		[this.retryAt, this.lastRefusal] = [this.now() + Seconds.Retry, problem];
		return this.fail(problem);
	}

	/** Returns failure if the node gave up too recently to try again, and otherwise nil. */
	failUntilRetry(): Result | undefined {
		return this.now() < this.retryAt ? this.fail(this.lastRefusal) : undefined;
	}
}

/** Keeps an activity with the scheduler for as long as its node is running and its context is not paused. */
class ActivityRun implements Pending, Job {
	result?: Result;
	fault?: Fault;
	dropped?: boolean;
	/** When the activity finished, on the context's clock. */
	finishedAt = 0;
	dueAt = 0;

	constructor(
		readonly activity: Activity,
		private readonly treeNode: TreeNode,
		private readonly state: State,
	) {}

	/** Starts or suspends the activity, whichever is due. */
	startOrSuspend(): void {
		if (!this.isActive()) return this.release();
		const { scheduler } = this.state[Slot.Owner].settings;
		const seconds = this.step(0);
		if (this.isActive()) scheduler.addJob(this, seconds);
	}

	step(dt: number): number {
		const endTiming = this.state[Slot.Owner].observer?.beginTiming(this.treeNode.id);
		const [ok, outcome] = xpcall(this.activity.step, capture, dt);
		endTiming?.();
		if (!ok && outcome !== INTERRUPTED) this.keepFault(capture(outcome));
		else if (ok && !typeIs(outcome, "number")) this.finish(outcome);
		// A handler of one of the step's own changes may have stopped or paused the context, after which the step went on.
		if (!this.isActive()) this.release();
		return typeIs(outcome, "number") ? outcome : 0;
	}

	private isActive(): boolean {
		return !this.dropped && !isSettled(this) && !isInactive(this.state);
	}

	private finish(result: Result): void {
		const [ok, now] = xpcall(readOwnersClock, capture, this.state);
		if (ok) [this.result, this.finishedAt] = [result, now];
		else this.keepFault(capture(now));
	}

	/** The next tick throws the error. If the node has been halted or paused meanwhile, it is reported now. */
	private keepFault(fault: Fault): void {
		if (!this.isActive()) return reportFault(this.state[Slot.Owner], { fault, treeNode: this.treeNode });
		this.fault = fault;
		reportIfPaused(this, this.state, this.treeNode);
	}

	private release(): void {
		this.state[Slot.Owner].settings.scheduler.removeJob(this);
		this.activity.release(!this.dropped && !isSettled(this));
	}
}

export interface NpcTaskKind<Memory> {
	readonly createMemory: () => Memory;
	/** Reads the NPC's values. Returns the node's result if that is known without acting, and otherwise its activity. */
	readonly begin: (npcTask: NpcTask<Memory>) => Result | Activity;
}

export type NpcTaskBuilder = NodeBuilderOf<"walkTo" | "follow" | "patrol" | "wander" | "flee" | "animate">;

export function buildNpcTask<Memory>(builder: NpcTaskBuilder, kind: NpcTaskKind<Memory>): Compiled {
	const { treeNode } = builder;
	const slot = builder.allocate();
	const findBody = bodyFinder(builder);
	const inner = buildPending<ActivityRun>(builder, {
		begin: (_board, _agent, state) => {
			const run = (state[slot] as NpcTask<Memory>).run!;
			afterTick(state, () => run.startOrSuspend());
			return run;
		},
		cancel: (run) => run.startOrSuspend(),
		followPause: (run) => run.startOrSuspend(),
		finishedAt: (run) => run.finishedAt,
	});

	builder.report((state, base, now) => {
		const npcTask = state[slot] as NpcTask<Memory> | false;
		if (!npcTask) return {};
		if (base !== undefined) return { note: npcTask.problem ?? npcTask.run?.activity.describe() };
		return { note: now - npcTask.failedAt < NOTE_SECONDS ? npcTask.problem : undefined };
	});

	builder.reportPlaces((state, now) => {
		const npcTask = state[slot] as NpcTask<Memory> | false;
		if (!npcTask || !npcTask.goal) return undefined;
		const { goal, path, run, problem, failedAt } = npcTask;
		const hasFailed =
			problem !== undefined && problem !== "no goal" && problem !== "dead" && now - failedAt < NOTE_SECONDS;
		const isRunning = run !== undefined && !run.dropped && !isSettled(run);
		const isStuck = isRunning && (npcTask.skipped !== undefined || run.activity.isStuck?.() === true);
		return hasFailed || isRunning
			? { is: "walk", goal, path, hasFailed, isStuck, skipped: isRunning ? npcTask.skipped : undefined }
			: undefined;
	});
	builder.reportWaiting((state) => (state[slot] as NpcTask<Memory>).run?.activity.waitingAt?.());

	const begin = (board: unknown, agent: unknown, state: State): Result | undefined => {
		state[Slot.CurrentNode] = treeNode.id;
		const npcTask = (state[slot] =
			(state[slot] as NpcTask<Memory> | false) || new NpcTask(treeNode, kind.createMemory()));
		[npcTask.board, npcTask.agent, npcTask.state] = [board, agent, state];
		npcTask.problem = npcTask.run = undefined;
		const body = findBody(state);
		if (!body) return npcTask.fail("dead");
		npcTask.body = body;
		const begun = kind.begin(npcTask);
		if (typeIs(begun, "string")) return begun;
		npcTask.goal = npcTask.path = undefined;
		npcTask.run = new ActivityRun(begun, treeNode, state);
	};

	return replaceTick(inner, (board, agent, dt, state, base) => {
		const immediate = state[base] === false ? begin(board, agent, state) : undefined;
		return immediate ?? inner.tick(board, agent, dt, state, base);
	});
}
