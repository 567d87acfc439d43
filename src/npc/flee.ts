// flee: walks until it is a distance from its goal, in short legs that each take the best way out. It fails when no
// leg would take it further.
import { define } from "../core/definition";
import type { Definition } from "../core/program";
import { checkAmount } from "../core/validate";
import type { Goal, WalkOptions } from "../types";
import { buildNpcTask, NpcTaskKind } from "./npc-task";
import { describeGoal, goalReader, positionOf } from "./goal";
import { flatDistance, flatten, gapTo, isAlive, Rig } from "./rig";
import { readWalkOptions } from "./walk-options";
import { Walker } from "./walker";
import { castAtScenery } from "./walls";

/** The directions to try, in degrees from straight away from the threat. None leads past it. */
const TURNS = [0, 25, -25, 50, -50, 75, -75, 100, -100];
const [LEG_STUDS, WALL_CLEARANCE, LEG_END_STUDS] = [20, 3, 3];
/** A leg must lead at least this much further from the threat. */
const LEAST_GAIN = 1;

/** Returns the ends of the legs that are worth trying, best first. */
function findWaysOut({ model, root }: Rig, threat: Vector3): Array<Vector3> {
	const own = root.Position;
	const offset = flatten(own.sub(threat));
	const away = offset.Magnitude > 0 ? offset.Unit : Vector3.xAxis;
	const ends = new Array<Vector3>();
	for (const turn of TURNS) {
		const direction = CFrame.Angles(0, math.rad(turn), 0).mul(away);
		const wall = castAtScenery(own, direction.mul(LEG_STUDS + WALL_CLEARANCE), [model]);
		const studs = wall ? wall.Distance - WALL_CLEARANCE : LEG_STUDS;
		const stop = own.add(direction.mul(studs - LEG_END_STUDS));
		const gain = flatDistance(stop, threat) - offset.Magnitude;
		if (studs > LEG_END_STUDS && gain >= LEAST_GAIN) ends.push(own.add(direction.mul(studs)));
	}
	return ends.sort((a, b) => flatDistance(a, threat) > flatDistance(b, threat));
}

export function flee(goal: Goal, distance: number, options: Omit<WalkOptions, "within"> = {}): Definition {
	const where = "bt.npc.flee";
	const read = goalReader(where, goal);
	checkAmount(where, "the distance", distance);
	const settings = readWalkOptions(where, options, []);

	const kind: NpcTaskKind<undefined> = {
		createMemory: () => undefined,
		findImmediateResult: (npcTask) => {
			const threat = positionOf(read(npcTask.board, npcTask.agent));
			if (!threat) return npcTask.fail("no goal");
			return gapTo(npcTask.rig, threat) >= distance ? "success" : npcTask.failUntilRetry();
		},
		run: (npcTask, scope) => {
			const { board, agent, rig } = npcTask;
			const walker = new Walker(npcTask, settings, scope);
			/** Returns where the threat is, or nil once it is gone or far enough away. */
			const findThreat = (): Vector3 | undefined => {
				const threat = positionOf(read(board, agent));
				return threat && gapTo(rig, threat) < distance ? threat : undefined;
			};
			const hasArrived = (point: Vector3): boolean =>
				flatDistance(rig.root.Position, point) <= LEG_END_STUDS || !findThreat();

			for (let threat = findThreat(); threat; threat = findThreat()) {
				const ways = findWaysOut(rig, threat);
				if (ways.some((point) => walker.walk({ readGoal: () => point, hasArrived }) === undefined)) continue;
				return isAlive(rig) ? npcTask.giveUp("cornered") : npcTask.fail("dead");
			}
			return "success";
		},
	};
	return define({
		kind: "flee",
		canRun: true,
		acts: true,
		detail: describeGoal(goal),
		build: (builder) => buildNpcTask(builder, kind),
	});
}
