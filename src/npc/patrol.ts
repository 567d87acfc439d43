// patrol: visits its goals in order without end, and keeps its place through a halt. It skips those that it cannot
// reach, and fails if that is all of them.
import { define } from "../core/definition";
import type { Definition } from "../core/program";
import { checkAmount, checkList, refuse } from "../core/validate";
import type { Goal, PatrolOptions } from "../types";
import { buildNpcTask, NpcTaskKind } from "./npc-task";
import { goalReader } from "./goal";
import { gapTo } from "./rig";
import { readWalkOptions } from "./walk-options";
import { Walker } from "./walker";

export function patrol(goals: ReadonlyArray<Goal>, options: PatrolOptions = {}): Definition {
	const where = "bt.npc.patrol";
	const count = checkList(where, "goals", goals);
	if (count === 0) refuse(where, "needs at least 1 goal");
	const readers = goals.map((goal) => goalReader(where, goal));
	const settings = readWalkOptions(where, options, ["pause", "within"]);
	const { pause = 0 } = options;
	if (pause !== math.huge) checkAmount(where, "pause", pause);

	const kind: NpcTaskKind<{ index: number }> = {
		createMemory: () => ({ index: 0 }),
		findImmediateResult: (npcTask) => npcTask.failUntilRetry(),
		run: (npcTask, scope) => {
			const { board, agent, rig, memory, beforePause } = npcTask;
			const walker = new Walker(npcTask, settings, scope);
			npcTask.describe = () => `goal ${memory.index + 1} of ${count}, ${walker.describe() ?? "after a pause"}`;
			for (let missed = 0; ;) {
				while ((beforePause.seconds ?? 0) > 0) {
					const dt = task.wait();
					beforePause.seconds! -= dt;
				}
				const failure = walker.walk({
					readGoal: () => readers[memory.index](board, agent),
					hasArrived: (position) => gapTo(rig, position) <= settings.within,
				});
				if (failure === "dead") return npcTask.fail(failure);
				memory.index = (memory.index + 1) % count;
				missed = failure === undefined ? 0 : missed + 1;
				if (missed === count) return npcTask.giveUp(`can reach none of its goals: ${failure}`);
				if (failure !== undefined) continue;
				if (pause > 0) walker.standStill();
				beforePause.seconds = pause;
				// A patrol whose goals are all within reach must still yield once a goal.
				if (pause === 0) task.wait();
			}
		},
	};
	return define({ kind: "patrol", canRun: true, acts: true, build: (builder) => buildNpcTask(builder, kind) });
}
