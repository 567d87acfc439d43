// A path starts at the navmesh that is nearest to the walker. Where none is under it, that may be on top of the furniture beside it,
// under the shelf that it is on, or behind the wall of an alley. It is then asked for again, from a better place.
import { createRing, heading, raise, rotate, TURNS } from "../vectors";
import { ask, Attempt, computeWaypoints, createPath, findEntry, LEVEL_STUDS, Origin } from "./ask-path";
import { MARKER_DEPTH } from "./barriers";
import { findFurthest, measureToWall } from "./ground";
import { isBetter, PathQuery } from "./path-query";
import type { Profile } from "./profile";

/** A way down that the engine does not offer is looked for this far off. */
export const EXIT_STUDS = 4;
const DEEPEST_EXIT = 100;
/** The way out of a place that is too narrow for the navmesh is a path of this radius, and has this many waypoints at most. */
const [THINNEST_RADIUS, MOST_LEAD_IN] = [0.5, 24];
const AROUND = createRing(8);

/** Returns the floor at the end of a short line, unless a wall, a piece of furniture or a drop is there. */
function findLevelFloor({ filter, height, step }: Profile, from: Vector3, line: Vector3): Vector3 | undefined {
	const floor = filter.floor(from.add(line), height, step)?.Position;
	return floor && floor.Y - from.Y <= step && !filter.ray(raise(from, step), floor.sub(from)) ? floor : undefined;
}

/** Returns the directions in which something is so near to the point that the navmesh may be missing there. */
function findShut(profile: Profile, point: Vector3): Array<Vector3> {
	return AROUND.filter((direction) => !findLevelFloor(profile, point, direction.mul(profile.radius + 1)));
}

/** Returns a floor that the walker can step down onto, as nearly towards the goal as there is one. */
export function findExit(profile: Profile, feet: Vector3, goal: Vector3): Vector3 | undefined {
	for (const degrees of TURNS) {
		const line = rotate(heading(feet, goal), math.rad(degrees)).mul(EXIT_STUDS + profile.radius);
		const floor = profile.filter.floor(feet.add(line), profile.step, DEEPEST_EXIT)?.Position;
		if (floor && feet.Y - floor.Y > LEVEL_STUDS && measureToWall(profile, feet, line, profile.radius) === undefined)
			return floor;
	}
}

/** A rig may have walked straight into an alley, or out on a plank. Returns the first open floor on a thinner agent's path. */
function findWayOut({ profile, start }: PathQuery, parameters: AgentParameters, to: Vector3): Origin | undefined {
	// The thinnest comes last, since its path may lead through a slit that the rig does not fit.
	for (const AgentRadius of [profile.lastResort.AgentRadius, THINNEST_RADIUS]) {
		if (AgentRadius >= parameters.AgentRadius!) continue;
		const found = computeWaypoints(createPath({ ...parameters, AgentRadius }), start, to);
		if (!found[0] || findEntry(profile, start, found[0].Position) !== "walk") continue;
		const leadIn = new Array<PathWaypoint>();
		for (const waypoint of found) {
			// Such a path keeps so near to walls that a rig could not make its jumps.
			if (waypoint.Action !== Enum.PathWaypointAction.Walk || leadIn.push(waypoint) > MOST_LEAD_IN) break;
			if (findShut(profile, waypoint.Position).isEmpty()) return { from: waypoint.Position, leadIn };
		}
	}
}

/** Asks from where the walker is, and from places near that if no path starts there. Returns the answer, and where to ask from again. */
export function askFromNear(query: PathQuery, parameters: AgentParameters, to: Vector3): [Attempt, Origin] {
	const { profile, start, goal, back } = query;
	let origin: Origin = { from: start };
	let best = ask(query, parameters, origin, to);
	const askFrom = (other: Origin): void => {
		const attempt = ask(query, parameters, other, to);
		if (best.isWhole ? attempt.isWhole && attempt.entry === "walk" : isBetter(query, attempt, best))
			[best, origin] = [attempt, other];
	};
	// From inside a marker, the way over its barrier may cost less than the way back out.
	if (back && (best.refused || !query.isOpen(best.route)))
		askFrom({ from: findFurthest(profile, start, back, MARKER_DEPTH, profile.radius) });
	const isAstray = (): boolean => best.entry !== "walk";
	const shut = isAstray() ? findShut(profile, start) : [];
	if (shut.isEmpty()) return [best, origin];

	const away = shut.reduce((sum, direction) => sum.sub(direction), Vector3.zero);
	const aside = away.Magnitude > 0.1 ? findLevelFloor(profile, start, away.Unit.mul(profile.radius + 1)) : undefined;
	if (aside) askFrom((origin = { from: aside }));
	const isNarrow = profile.hasHumanoid && isAstray() && !(aside && findShut(profile, aside).isEmpty());
	const wayOut = isNarrow ? findWayOut(query, parameters, to) : undefined;
	if (wayOut) askFrom((origin = wayOut));
	// A path from furniture may start on the wrong side of that, and lead back over it.
	const exit = best.entry === "jump" ? findExit(profile, start, goal) : undefined;
	if (exit && math.abs(exit.Y - best.first!.Y) < LEVEL_STUDS) askFrom({ from: exit });
	return [best, origin];
}
