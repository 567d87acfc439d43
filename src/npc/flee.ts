// flee: walks until it is a distance from its goal, in short legs that each take the best way out. It fails when no
// leg would take it further.
import { define } from "../core/definition";
import type { Definition } from "../core/program";
import type { MoveOptions, Goal, PerAgent } from "../types";
import { locateBody, Location } from "./body/body";
import { goalReader, ReadGoal } from "./goal";
import { measureGap } from "./movement/arrival";
import type { Pilot } from "./movement/pilot";
import { createWalk } from "./movement/walk";
import { walkOptionsReader, WalkSettings } from "./movement/walk-options";
import { followFloor } from "./navigation/ground";
import { Activity, buildNpcTask, NpcTask, NpcTaskKind } from "./npc-task";
import { AMOUNT, describeFixed, valueReader } from "./per-npc";
import { flatDistance, heading, rotate } from "./vectors";

/** The directions to try, in degrees from straight away from the threat. None leads past it. */
const TURNS = [0, 25, -25, 50, -50, 75, -75, 100, -100];
const LEG_STUDS = 20;
/** An estimate of the studs a second that a rig loses in each second as it stops. A leg ends early enough for that. */
const BRAKING = 240;
/** A leg must lead at least this much further from the threat. */
const LEAST_GAIN = 1;

interface Leg extends Location {
	readonly turn: number;
}

/** Returns the leg that ends furthest from the threat. A walk stops `within` short of that end. */
function findWayOut(pilot: Pilot, threat: Vector3, within: number, failed: ReadonlySet<number>): Leg | undefined {
	const { feet, mover, body } = pilot;
	const away = heading(threat, feet);
	const margin = body.dimensions().radius + pilot.speed ** 2 / (2 * BRAKING);
	let best: Leg | undefined;
	let furthest = flatDistance(feet, threat) + LEAST_GAIN;
	for (const turn of TURNS.filter((degrees) => !failed.has(degrees))) {
		const direction = rotate(away, math.rad(turn));
		// Even a whole leg in this direction, or in any later one, would be no better.
		if (flatDistance(feet.add(direction.mul(LEG_STUDS - within)), threat) <= furthest) break;
		const position = mover.flies ? feet.add(direction.mul(LEG_STUDS)) : followFloor(feet, direction, LEG_STUDS, margin);
		const studs = flatDistance(position.sub(direction.mul(within)), threat);
		if (flatDistance(feet, position) > within + LEAST_GAIN && studs > furthest)
			[best, furthest] = [{ position, drop: 0, turn }, studs];
	}
	return best;
}

function createFlight(
	npcTask: NpcTask<undefined>,
	readThreat: ReadGoal,
	distance: number,
	settings: WalkSettings,
): Activity {
	const failed = new Set<number>();
	let leg: Leg | undefined;
	return createWalk(npcTask, settings, (walker) => {
		const threat = walker.read(readThreat);
		if (!threat || walker.gapTo(threat) >= distance) return "success";
		if (walker.pilot.wasDisplaced) leg = undefined;
		for (;;) {
			if (!leg && walker.pilot.isHeld()) return undefined;
			if (!leg) walker.reset();
			leg ??= findWayOut(walker.pilot, threat.position, settings.within, failed);
			if (!leg) return npcTask.giveUp("cornered");
			const outcome = walker.goTo(leg, true);
			if (outcome === undefined) break;
			if (outcome === "arrived") failed.clear();
			else failed.add(leg.turn);
			leg = undefined;
		}
		if (walker.pilot.isMoving()) walker.stepAfter(distance - walker.gapTo(threat));
	});
}

export function flee(goal: Goal, distance: PerAgent<unknown, unknown>, options: MoveOptions = {}): Definition {
	const where = "bt.npc.flee";
	const readThreat = goalReader(where, goal);
	const readDistance = valueReader(where, "the distance", distance, AMOUNT);
	const readSettings = walkOptionsReader(where, options, []);
	const kind: NpcTaskKind<undefined> = {
		createMemory: () => undefined,
		begin: (npcTask) => {
			const { board, agent, body } = npcTask;
			const threat = readThreat(board, agent);
			if (!threat) return npcTask.fail("no goal");
			const [studs, settings] = [readDistance(board, agent), readSettings(board, agent)];
			if (measureGap(locateBody(body), threat, settings) >= studs) return "success";
			return npcTask.failUntilRetry() ?? createFlight(npcTask, readThreat, studs, settings);
		},
	};
	return define({
		kind: "flee",
		canRun: true,
		acts: true,
		detail: describeFixed(goal),
		build: (builder) => buildNpcTask(builder, kind),
	});
}
