// walkTo: walks until it is near its goal, following one that moves or changes. If it cannot get there, it gets as near as it
// can and fails. It then fails within the tick, until the goal moves or a way opens.
import type { Result } from "../core/compiled";
import { define } from "../core/definition";
import type { Definition } from "../core/program";
import type { Goal, WalkOptions } from "../types";
import { locateBody, Location } from "./body/body";
import { checkGoal, locateGoal } from "./goal";
import { floorUnder } from "./navigation/ground";
import { measureShortfall } from "./navigation/path-query";
import { submit } from "./navigation/planner";
import type { Profile } from "./navigation/profile";
import { lastOf } from "./navigation/route";
import { keyOf } from "./navigation/shared-paths";
import { buildNpcTask, NpcTask, NpcTaskKind } from "./npc-task";
import { describeFixed } from "./per-npc";
import { Seconds } from "./tuning";
import { flatDistance } from "./vectors";
import { hasArrived, wouldArrive } from "./walk/arrival";
import { walkOptionsReader, WalkSettings } from "./walk/options";
import { goTo } from "./walk/step";
import { createWalk } from "./walk/walk";

/** A goal that has moved no further than this is still where the walk failed to reach it. A way that leads this much nearer is new. */
const SAME_GOAL_STUDS = 4;
/** How often a path is computed in the background, to see whether a way has opened. */
const CHECK_SECONDS = 2;

/** The last failure. */
interface Unreached {
	readonly goal: Location;
	/** Where the walk ended. */
	readonly feet: Vector3;
	/** Present if it failed for want of a path. */
	readonly profile?: Profile;
	checkAt: number;
}

type WalkToTask = NpcTask<{ unreached?: Unreached }>;

/** Asks for a path now and then, and returns whether one has come that leads to the goal, or nearer than before. */
function hasWayOpened(
	npcTask: WalkToTask,
	unreached: Unreached,
	own: Location,
	goal: Location,
	settings: WalkSettings,
): boolean {
	const { body, request } = npcTask;
	const profile = unreached.profile!;
	if (!request && npcTask.now() >= unreached.checkAt) {
		const query = {
			profile,
			start: floorUnder(profile, own),
			goal: floorUnder(profile, goal),
			isAtGoal: (point: Vector3) => wouldArrive(body, point, goal, settings),
			avoidsBarriers: false,
			isOpen: () => true,
			isRetry: true,
			needsWayBack: false,
		};
		submit((npcTask.request = { query, key: keyOf(profile, goal) }), false, () => {});
	}
	const answer = request?.answer;
	if (answer === undefined) return false;
	const shortfallAt = (point: Vector3): number => measureShortfall(request!.query, point);
	if (answer && (answer.isWhole || shortfallAt(lastOf(answer.route)) < shortfallAt(unreached.feet) - SAME_GOAL_STUDS))
		return true;
	[npcTask.request, unreached.checkAt] = [undefined, npcTask.now() + CHECK_SECONDS];
	return false;
}

function findImmediateResult(npcTask: WalkToTask, goal: Location, settings: WalkSettings): Result | undefined {
	const { unreached } = npcTask.memory;
	const own = locateBody(npcTask.body);
	if (hasArrived(own, goal, settings)) return "success";
	if (
		!unreached ||
		unreached.goal.body !== goal.body ||
		flatDistance(unreached.goal.position, goal.position) > SAME_GOAL_STUDS
	)
		return undefined;
	// It checks for a way only while it is being ticked, so what it knows after a break is too old to go by.
	if (npcTask.now() - npcTask.failedAt > Seconds.Retry) return undefined;
	if (!unreached.profile) return npcTask.failUntilRetry();
	return hasWayOpened(npcTask, unreached, own, goal, settings) ? undefined : npcTask.fail("no path");
}

export function walkTo(goal: Goal, options: WalkOptions = {}): Definition {
	checkGoal("bt.npc.walkTo", "the goal", goal);
	const readSettings = walkOptionsReader("bt.npc.walkTo", options, ["within"]);
	const kind: NpcTaskKind<WalkToTask["memory"]> = {
		createMemory: () => ({}),
		begin: (npcTask) => {
			const { board, agent, memory } = npcTask;
			const first = locateGoal(goal, board, agent);
			if (!first) return npcTask.fail("no goal");
			const settings = readSettings(board, agent);
			const result = findImmediateResult(npcTask, first, settings);
			if (result !== undefined) return result;
			memory.unreached = undefined;
			// The game may have opened a door just before this walk, which the navmesh does not know of yet.
			const demand = { doubtsUntil: time() + Seconds.NavmeshLag };
			return createWalk(npcTask, settings, (walker) => {
				const location = walker.read(goal);
				if (!location) return npcTask.fail("no goal");
				const outcome = goTo(walker, location, demand);
				if (outcome === undefined) return undefined;
				walker.reset();
				if (outcome === "arrived") return "success";
				memory.unreached = {
					goal: location,
					feet: walker.feet(),
					profile: outcome === "no path" && settings.path ? walker.profile() : undefined,
					checkAt: npcTask.now() + CHECK_SECONDS,
				};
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
