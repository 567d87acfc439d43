// What the NPC leaves that take time share. Each is a task, which is not entered if its result is known within the
// tick, since entering it would interrupt a lower branch of a priority.
import { Compiled, replaceTick, Result } from "../core/compiled";
import type { NodeBuilderOf } from "../core/program";
import { Slot, State } from "../core/state";
import { buildTask } from "../nodes/leaves/task/task";
import type { Scope } from "../types";
import { Rig, rigFinder } from "./rig";

/** After a node has given up, it fails within the tick for this many seconds. */
const RETRY_SECONDS = 3;
/** `explain` gives the reason for a failure for this many seconds. */
const NOTE_SECONDS = 10;

/** What one tree node keeps for one agent. It outlives halts. */
export class NpcTask<Data> {
	/** Returns what the node is doing, for `explain`. */
	describe?: () => string | undefined;
	/** Why the node last failed. */
	problem?: string;
	failedAt = -math.huge;
	private retryAt = -math.huge;
	private lastRefusal = "";
	/** A pause halts `run`, and a resume calls it again. These values let it go on from where it was. */
	beforePause: { gamesSpeed?: number; seconds?: number } = {};
	board: unknown;
	agent: unknown;
	rig!: Rig;
	state!: State;

	constructor(readonly memory: Data) {}

	fail(problem: string): Result {
		this.problem = problem;
		this.failedAt = os.clock();
		return "failure";
	}

	/** Fails, and makes `failUntilRetry` fail for the next few seconds. */
	giveUp(problem: string): Result {
		this.retryAt = os.clock() + RETRY_SECONDS;
		this.lastRefusal = problem;
		return this.fail(problem);
	}

	/** Returns failure if the node gave up too recently to try again, and otherwise nil. */
	failUntilRetry(): Result | undefined {
		return os.clock() < this.retryAt ? this.fail(this.lastRefusal) : undefined;
	}
}

export interface NpcTaskKind<Data> {
	readonly createMemory: () => Data;
	/** Returns the node's result if that is known without acting, and otherwise nil. */
	readonly findImmediateResult: (npcTask: NpcTask<Data>) => Result | undefined;
	/** The body of the task. It may yield. */
	readonly run: (npcTask: NpcTask<Data>, scope: Scope) => Result;
}

export type NpcTaskBuilder = NodeBuilderOf<"walkTo" | "patrol" | "wander" | "flee" | "animate">;

export function buildNpcTask<Data>(builder: NpcTaskBuilder, kind: NpcTaskKind<Data>): Compiled {
	const { treeNode } = builder;
	const slot = builder.allocate();
	const findRig = rigFinder(builder);
	const inner = buildTask(builder, (state, scope) => kind.run(state[slot] as NpcTask<Data>, scope));

	builder.report((state, base) => {
		const npcTask = state[slot] as NpcTask<Data> | false;
		if (!npcTask) return {};
		if (base !== undefined) return { note: npcTask.problem ?? npcTask.describe?.() };
		return { note: os.clock() - npcTask.failedAt < NOTE_SECONDS ? npcTask.problem : undefined };
	});

	const begin = (board: unknown, agent: unknown, state: State): Result | undefined => {
		state[Slot.CurrentNode] = treeNode.id;
		const npcTask = (state[slot] = (state[slot] as NpcTask<Data> | false) || new NpcTask(kind.createMemory()));
		const rig = findRig(state);
		if (!rig) return npcTask.fail("dead");
		[npcTask.board, npcTask.agent, npcTask.state, npcTask.rig] = [board, agent, state, rig];
		npcTask.problem = npcTask.describe = undefined;
		npcTask.beforePause = {};
		return kind.findImmediateResult(npcTask);
	};

	return replaceTick(inner, (board, agent, dt, state, base) => {
		const immediate = state[base] === false ? begin(board, agent, state) : undefined;
		return immediate ?? inner.tick(board, agent, dt, state, base);
	});
}
