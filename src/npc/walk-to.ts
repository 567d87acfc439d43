// walkTo: walks by pathfinding until it is near its goal, following one that moves or changes. It fails with no goal,
// no path or no progress, and then fails for that goal within the tick for a few seconds.
import { define } from "../core/definition";
import type { Definition } from "../core/program";
import type { Goal, Place, WalkOptions } from "../types";
import { buildNpcTask, NpcTaskKind } from "./npc-task";
import { describeGoal, goalReader, positionOf } from "./goal";
import { gapTo } from "./rig";
import { readWalkOptions } from "./walk-options";
import { Walker } from "./walker";

/** A point that has moved no further than this from one tick to the next is the same goal. */
const SAME_POINT_STUDS = 4;

interface LastFailure {
	/** The goal that the node last gave up on. */
	unreached?: Place;
}

function isSameGoal(a: Place, b: Place | undefined): boolean {
	return typeIs(a, "Vector3") && typeIs(b, "Vector3") ? a.sub(b).Magnitude <= SAME_POINT_STUDS : a === b;
}

export function walkTo(goal: Goal, options: WalkOptions = {}): Definition {
	const read = goalReader("bt.npc.walkTo", goal);
	const settings = readWalkOptions("bt.npc.walkTo", options, ["within"]);
	const kind: NpcTaskKind<LastFailure> = {
		createMemory: () => ({}),
		findImmediateResult: (npcTask) => {
			const { board, agent, rig, memory } = npcTask;
			const place = read(board, agent);
			const position = positionOf(place);
			if (!position) return npcTask.fail("no goal");
			if (gapTo(rig, position) <= settings.within) return "success";
			if (!isSameGoal(place!, memory.unreached)) return undefined;
			memory.unreached = place;
			return npcTask.failUntilRetry();
		},
		run: (npcTask, scope) => {
			const { board, agent, rig, memory } = npcTask;
			const walker = new Walker(npcTask, settings, scope);
			let latest: Place | undefined;
			const failure = walker.walk({
				readGoal: () => (latest = read(board, agent)),
				hasArrived: (position) => gapTo(rig, position) <= settings.within,
			});
			if (failure === undefined) return "success";
			if (failure === "dead" || failure === "no goal") return npcTask.fail(failure);
			memory.unreached = latest;
			return npcTask.giveUp(failure);
		},
	};
	return define({
		kind: "walkTo",
		canRun: true,
		acts: true,
		detail: describeGoal(goal),
		build: (builder) => buildNpcTask(builder, kind),
	});
}
