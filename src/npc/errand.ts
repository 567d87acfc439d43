// What the leaves that take time share. Each is a task, which is not entered if the answer is plain within the tick:
// entering would interrupt the branch beneath.
import type { Compiled, Result } from "../core/compiled";
import type { SiteOf } from "../core/program";
import { Slot, State } from "../core/state";
import { findMakeWay } from "../nodes/acting";
import { buildTask } from "../nodes/leaves/task/task";
import type { Scope } from "../types";
import { Rig, rigFinder } from "./rig";

/** For how long an errand that could not be done fails within the tick. */
const RETRY_SECONDS = 3;
/** For how long `explain` gives the reason. */
const NOTE_SECONDS = 10;

/** What one position knows of one agent. It outlives halts. */
export class Errand<Memory> {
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

	constructor(readonly memory: Memory) {}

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
	failIfResting(): Result | undefined {
		return os.clock() < this.retryAt ? this.fail(this.lastRefusal) : undefined;
	}
}

export interface ErrandKind<Memory> {
	readonly createMemory: () => Memory;
	/** The result, if there is one without acting. */
	readonly answerAtOnce: (errand: Errand<Memory>) => Result | undefined;
	/** It may yield. */
	readonly run: (errand: Errand<Memory>, scope: Scope) => Result;
}

export type ErrandSite = SiteOf<"walkTo" | "patrol" | "wander" | "flee" | "animate">;

export function buildErrand<Memory>(site: ErrandSite, kind: ErrandKind<Memory>): Compiled {
	const { position } = site;
	const slot = site.reserve();
	const findRig = rigFinder(site);
	const makeWay = findMakeWay(site);
	const inner = buildTask(site, (state, scope) => kind.run(state[slot] as Errand<Memory>, scope));

	site.report((state, base) => {
		const errand = state[slot] as Errand<Memory> | false;
		if (!errand) return {};
		if (base !== undefined) return { note: errand.problem ?? errand.describe?.() };
		return { note: os.clock() - errand.failedAt < NOTE_SECONDS ? errand.problem : undefined };
	});

	const begin = (board: unknown, agent: unknown, state: State): Result | undefined => {
		state[Slot.CurrentNode] = position.id;
		const errand = (state[slot] = (state[slot] as Errand<Memory> | false) || new Errand(kind.createMemory()));
		const rig = findRig(agent, state);
		if (!rig) return errand.fail("dead");
		[errand.board, errand.agent, errand.state, errand.rig] = [board, agent, state, rig];
		errand.problem = errand.describe = undefined;
		errand.beforePause = {};
		return kind.answerAtOnce(errand);
	};

	return {
		...inner,
		tick: (board, agent, dt, state, base) => {
			if (state[base] === false) {
				const result = begin(board, agent, state);
				if (result !== undefined) return result;
				makeWay?.(board, agent, state, base);
			}
			return inner.tick(board, agent, dt, state, base);
		},
	};
}
