// patrol: visits its goals in order, for a number of laps or without end, and keeps its place through a halt. It skips those
// that it cannot reach, and fails if that is all of them.
import type { Result } from "../core/compiled";
import { define } from "../core/definition";
import type { Definition } from "../core/program";
import type { Goal, Goals, PatrolOptions } from "../types";
import { goalListReader } from "./goal-list";
import { buildNpcTask, NpcTask, NpcTaskKind } from "./npc-task";
import { LIMIT, optionalReader, ValueKind } from "./per-npc";
import { Seconds } from "./tuning";
import { describeWalk } from "./walk/describe";
import { walkOptionsReader } from "./walk/options";
import { goTo } from "./walk/step";
import { createWalk } from "./walk/walk";
import type { Walker } from "./walk/walker";

const LAPS: ValueKind<number> = {
	expected: "> 0 and a whole number",
	convert: (value) => (typeIs(value, "number") && value >= 1 && math.floor(value) === value ? value : undefined),
};

interface Unreached {
	readonly position: Vector3;
	readonly name: string | undefined;
	readonly problem: string;
	readonly retryAt: number;
}

interface Memory {
	/** The goal that is next, from 0. */
	index: number;
	lapsDone: number;
	/** Whether it has skipped a goal in this lap, which then does not count. */
	hasSkipped: boolean;
	/** For each goal that could not be reached, where it was, why, and when it is to be tried again. */
	readonly unreached: Map<number, Unreached>;
}

class Patrol {
	/** When the pause at a goal ends, on the context's clock. */
	private pauseEnd = -math.huge;
	private isPausing = false;
	/** Whether the goal that it last left stays where it is, as one beside a conveyor does, and one on a ship does not. */
	private isPostStill = false;
	/** How many goals in a row it has had to skip. */
	private missed = 0;

	constructor(
		private readonly npcTask: NpcTask<Memory>,
		private readonly goals: ReadonlyArray<Goal>,
		private readonly pause: number,
		private readonly laps: number,
	) {}

	describe(walker: Walker): string {
		const doing = this.isPausing ? "after a pause" : describeWalk(walker);
		const [index, skipped] = this.findSkipped() ?? [];
		const skips = skipped && `skips ${skipped.name ?? `goal ${index! + 1}`}: ${skipped.problem}; `;
		return `${skips ?? ""}goal ${this.npcTask.memory.index + 1} of ${this.goals.size()}, ${doing}`;
	}

	/** Returns the first of its goals that it could not reach when it last tried. */
	private findSkipped(): [number, Unreached] | undefined {
		const { unreached } = this.npcTask.memory;
		for (const index of $range(0, unreached.isEmpty() ? -1 : this.goals.size() - 1))
			if (unreached.has(index)) return [index, unreached.get(index)!];
	}

	step(walker: Walker): Result | undefined {
		const { npcTask, goals } = this;
		const { memory } = npcTask;
		const now = npcTask.now();
		// One step passes each goal once at most, since all of them may be within reach or unreachable.
		for (const _goal of $range(0, goals.size())) {
			this.isPausing = now < this.pauseEnd;
			if (this.isPausing) break;
			if (memory.lapsDone >= this.laps) {
				memory.lapsDone = 0;
				return "success";
			}
			const outcome = this.visit(walker, now);
			if (outcome === undefined) return undefined;
			this.isPostStill = !walker.goalWatch.isNew() && walker.goalWatch.velocity === Vector3.zero;
			walker.reset();
			this.missed = outcome === "arrived" ? 0 : this.missed + 1;
			if (outcome === "arrived") this.pauseEnd = now + this.pause;
			else memory.hasSkipped = true;
			memory.index = (memory.index + 1) % goals.size();
			if (memory.index === 0) {
				if (!memory.hasSkipped && this.laps < math.huge) memory.lapsDone += 1;
				memory.hasSkipped = false;
			}
			if (this.missed === goals.size()) return npcTask.giveUp(`can reach none of its goals: ${outcome}`);
		}
		walker.rest(this.isPausing && this.isPostStill ? walker.control.seen.drift.mul(-1) : undefined);
		if (now < this.pauseEnd) walker.stepWithin(this.pauseEnd - now);
	}

	/** Returns "arrived", why the goal is skipped, or nil while it is on its way. */
	private visit(walker: Walker, now: number): string | undefined {
		const { memory } = this.npcTask;
		const unreached = memory.unreached.get(memory.index);
		if (unreached && now < unreached.retryAt) return unreached.problem;
		const goal = walker.read(this.goals[memory.index]);
		if (!goal) return "no goal";
		const outcome = goTo(walker, goal, { needsWhole: true, isRetry: unreached !== undefined });
		if (outcome === "arrived") memory.unreached.delete(memory.index);
		else if (outcome !== undefined)
			memory.unreached.set(memory.index, {
				position: goal.position,
				name: goal.body?.instance.Name,
				problem: outcome,
				retryAt: now + Seconds.Retry,
			});
		if (outcome !== undefined) this.npcTask.skipped = this.findSkipped()?.[1].position;
		return outcome;
	}
}

export function patrol(goals: Goals, options: PatrolOptions = {}): Definition {
	const where = "bt.npc.patrol";
	const readGoals = goalListReader(where, goals);
	const readSettings = walkOptionsReader(where, options, ["pause", "laps", "within"]);
	const readPause = optionalReader(where, "pause", options.pause, LIMIT);
	const readLaps = optionalReader(where, "laps", options.laps, LAPS);
	const kind: NpcTaskKind<Memory> = {
		createMemory: () => ({ index: 0, lapsDone: 0, hasSkipped: false, unreached: new Map() }),
		begin: (npcTask) => {
			const { board, agent, memory } = npcTask;
			const refusal = npcTask.failUntilRetry();
			if (refusal !== undefined) return refusal;
			const list = readGoals(board, agent);
			if (list.isEmpty()) return npcTask.fail("no goal");
			if (memory.index >= list.size()) memory.index = 0;
			const round = new Patrol(npcTask, list, readPause(board, agent) ?? 0, readLaps(board, agent) ?? math.huge);
			return createWalk(
				npcTask,
				readSettings(board, agent),
				(walker) => round.step(walker),
				(walker) => round.describe(walker),
			);
		},
	};
	return define({ kind: "patrol", canRun: true, acts: true, build: (builder) => buildNpcTask(builder, kind) });
}
