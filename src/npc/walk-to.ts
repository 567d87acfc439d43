// walkTo: walks until it is near its goal, following one that moves or changes. If it cannot get there, it gets as near as it
// can and fails. It then fails within the tick, until the goal moves or a way opens.
import type { Result } from "../core/compiled";
import { define } from "../core/definition";
import type { Definition } from "../core/program";
import type { Goal, WalkOptions } from "../types";
import { locateBody, Location } from "./body/body";
import { goalReader } from "./goal";
import { hasArrived, wouldArrive } from "./movement/arrival";
import { createWalk } from "./movement/walk";
import { walkOptionsReader, WalkSettings } from "./movement/walk-options";
import { submit } from "./navigation/planner";
import type { Profile } from "./navigation/profile";
import { keyOf } from "./navigation/shared-paths";
import { floorUnder } from "./navigation/straight-line";
import { buildNpcTask, NpcTask, NpcTaskKind, RETRY_SECONDS } from "./npc-task";
import { describeFixed } from "./per-npc";
import { flatDistance } from "./vectors";

/** A goal that has moved no further than this is still where the walk failed to reach it. */
const SAME_GOAL_STUDS = 4;
/** How often a path is computed in the background, to see whether a way has opened. */
const CHECK_SECONDS = 2;

interface Memory {
	/** The goal that the node last gave up on. */
	unreached?: Location;
	/** Present if that was for want of a path. */
	profile?: Profile;
	checkAt: number;
}

/** Asks for a path now and then, and returns whether one has come that leads to the goal. */
function hasWayOpened(npcTask: NpcTask<Memory>, own: Location, goal: Location, settings: WalkSettings): boolean {
	const { memory, request } = npcTask;
	const profile = memory.profile!;
	if (!request && npcTask.now() >= memory.checkAt) {
		npcTask.request = { profile, key: keyOf(profile, goal), start: floorUnder(own), goal: floorUnder(goal) };
		submit(npcTask.request, false, () => {});
	}
	if (request?.answer === undefined) return false;
	// It must end well within reach, since a walk may stop a little short of its last waypoint.
	const stricter = { ...settings, within: settings.within - 1 };
	if (request.answer && wouldArrive(npcTask.body, request.answer.last, goal, stricter)) return true;
	[npcTask.request, memory.checkAt] = [undefined, npcTask.now() + CHECK_SECONDS];
	return false;
}

function findImmediateResult(npcTask: NpcTask<Memory>, goal: Location, settings: WalkSettings): Result | undefined {
	const { unreached, profile } = npcTask.memory;
	const own = locateBody(npcTask.body);
	if (hasArrived(own, goal, settings)) return "success";
	if (!unreached || unreached.body !== goal.body || flatDistance(unreached.position, goal.position) > SAME_GOAL_STUDS)
		return undefined;
	// It checks for a way only while it is being ticked, so what it knows after a break is too old to go by.
	if (npcTask.now() - npcTask.failedAt > RETRY_SECONDS) return undefined;
	if (!profile) return npcTask.failUntilRetry();
	return hasWayOpened(npcTask, own, goal, settings) ? undefined : npcTask.fail("no path");
}

export function walkTo(goal: Goal, options: WalkOptions = {}): Definition {
	const readGoal = goalReader("bt.npc.walkTo", goal);
	const readSettings = walkOptionsReader("bt.npc.walkTo", options, ["within"]);
	const kind: NpcTaskKind<Memory> = {
		createMemory: () => ({ checkAt: 0 }),
		begin: (npcTask) => {
			const { board, agent, memory } = npcTask;
			const first = readGoal(board, agent);
			if (!first) return npcTask.fail("no goal");
			const settings = readSettings(board, agent);
			const result = findImmediateResult(npcTask, first, settings);
			if (result !== undefined) return result;
			memory.unreached = undefined;
			return createWalk(npcTask, settings, (walker) => {
				const location = walker.read(readGoal);
				if (!location) return npcTask.fail("no goal");
				const outcome = walker.goTo(location, false);
				if (outcome === undefined) return undefined;
				walker.reset();
				if (outcome === "arrived") return "success";
				[memory.unreached, memory.checkAt] = [location, npcTask.now() + CHECK_SECONDS];
				memory.profile = outcome === "no path" && settings.path ? walker.pilot.profile() : undefined;
				return npcTask.giveUp(outcome);
			});
		},
	};
	return define({
		kind: "walkTo",
		canRun: true,
		acts: true,
		detail: describeFixed(goal),
		build: (builder) => buildNpcTask(builder, kind),
	});
}
