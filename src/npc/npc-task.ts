// What the leaves that take time share. Each is a task, which is not entered if the answer is plain within the tick:
// entering would interrupt the branch beneath.
import { Compiled, replaceTick, Result } from "../core/compiled";
import type { NodeBuilderOf } from "../core/program";
import { Slot, State } from "../core/state";
import { buildTask } from "../nodes/leaves/task/task";
import type { Scope } from "../types";
import { Rig, rigFinder } from "./rig";

/** For how long an errand that could not be done fails within the tick. */
const RETRY_SECONDS = 3;
/** For how long `explain` gives the reason. */
const NOTE_SECONDS = 10;

/** What one position knows of one agent. It outlives halts. */
export class NpcTask<Data> {
	/** Says what it is doing. */
	describe?: () => string | undefined;
	/** Why it last failed. */
	problem?: string;
	failedAt = -math.huge;
	private retryAt = -math.huge;
	private lastRefusal = "";
	/** A pause halts `run` and a resume calls it again. This lets it go on from where it was. */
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

	/** Fails, and goes on failing within the tick for a while. */
	giveUp(problem: string): Result {
		this.retryAt = os.clock() + RETRY_SECONDS;
		this.lastRefusal = problem;
		return this.fail(problem);
	}

	/** Failure, if it has given up and may not try again yet. */
	failUntilRetry(): Result | undefined {
		return os.clock() < this.retryAt ? this.fail(this.lastRefusal) : undefined;
	}
}

export interface NpcTaskKind<Data> {
	readonly createMemory: () => Data;
	/** The result, if there is one without acting. */
	readonly findImmediateResult: (npcTask: NpcTask<Data>) => Result | undefined;
	/** It may yield. */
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
