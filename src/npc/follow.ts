// follow: stays with its goal, at its pace and between two distances, until the goal is gone. It then fails.
import type { Result } from "../core/compiled";
import { define } from "../core/definition";
import type { Definition } from "../core/program";
import { refuse } from "../core/validate";
import type { FollowOptions, Goal } from "../types";
import { goalReader } from "./goal";
import { withinOf } from "./movement/arrival";
import { Follower } from "./movement/follower";
import { createWalk } from "./movement/walk";
import { DEFAULT_WITHIN, walkOptionsReader } from "./movement/walk-options";
import type { Walker } from "./movement/walker";
import { buildNpcTask, NpcTaskKind } from "./npc-task";
import { AMOUNT, describeFixed, optionalReader } from "./per-npc";

export function follow(goal: Goal, options: FollowOptions = {}): Definition {
	const where = "bt.npc.follow";
	const readGoal = goalReader(where, goal);
	const readSettings = walkOptionsReader(where, options, ["within", "atLeast"]);
	const readAtLeast = optionalReader(where, "atLeast", options.atLeast, AMOUNT);
	const describeOverlap = (atLeast: number, within: number): string =>
		`atLeast is ${atLeast}, which is more than within, ${within}`;
	if (typeIs(options.atLeast, "number") && !typeIs(options.within, "function")) {
		const within = options.within ?? DEFAULT_WITHIN;
		if (options.atLeast > within) refuse(where, describeOverlap(options.atLeast, within));
	}
	const kind: NpcTaskKind<undefined> = {
		createMemory: () => undefined,
		begin: (npcTask) => {
			const { board, agent, body } = npcTask;
			if (!readGoal(board, agent)) return npcTask.fail("no goal");
			const [settings, atLeast] = [readSettings(board, agent), readAtLeast(board, agent) ?? 0];
			if (atLeast > settings.within) error(describeOverlap(atLeast, settings.within), 0);
			const follower = new Follower(atLeast, withinOf(body, settings));
			const step = (walker: Walker, dt: number): Result | undefined => {
				const location = walker.read(readGoal);
				if (!location) return npcTask.fail("no goal");
				follower.step(walker, location, dt);
				if (follower.isNear) [npcTask.goal, npcTask.path] = [location.position, undefined];
			};
			const walk = createWalk(npcTask, settings, step, (walker) => follower.describe(walker));
			const release = (isPause: boolean): void => {
				follower.place.leave();
				walk.release(isPause);
			};
			return { ...walk, release };
		},
	};
	return define({
		kind: "follow",
		canRun: true,
		acts: true,
		detail: describeFixed(goal),
		build: (builder) => buildNpcTask(builder, kind),
	});
}
