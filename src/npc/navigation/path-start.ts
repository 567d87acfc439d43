// A path starts at the navmesh that is nearest to the walker. Where none is under it, that may be on top of the furniture beside it,
// under the shelf that it is on, or behind the wall of an alley. It is then asked for again, from a better place.
import { distanceToSegment, heading, raise, rotate, TURNS } from "../vectors";
import { ask, Attempt, computeWaypoints, createPath, findEntry, LEVEL_STUDS, Origin } from "./ask-path";
import { MARKER_DEPTH } from "./barriers";
import { findFurthest, sweep } from "./ground";
import { isBetter, PathQuery } from "./path-query";
import type { Profile } from "./profile";

/** A way down from a place where no path starts is looked for this far off, and may be this deep. */
const [EXIT_STUDS, DEEPEST_EXIT] = [4, 100];
/** The way out of a place that is too narrow for the navmesh is a path of this radius, and has this many waypoints at most. */
const [THINNEST_RADIUS, MOST_LEAD_IN] = [0.5, 24];
const AROUND = [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) => rotate(Vector3.xAxis, (eighth * math.pi) / 4));

/** Returns the floor at the end of a short line, unless a wall, a piece of furniture or a drop is there. */
function findLevelFloor({ filter, height, step }: Profile, from: Vector3, line: Vector3): Vector3 | undefined {
	const floor = filter.floor(from.add(line), height, step)?.Position;
	return floor && floor.Y - from.Y <= step && !filter.ray(raise(from, step), floor.sub(from)) ? floor : undefined;
}

/** Whether nothing is so near to the point that the navmesh may be missing there. */
function isOpen(profile: Profile, point: Vector3): boolean {
	return AROUND.every((direction) => !!findLevelFloor(profile, point, direction.mul(profile.radius + 1)));
}

/** Returns a point that is a step further from what is beside the walker. */
function findAside(profile: Profile, feet: Vector3): Vector3 | undefined {
	const studs = profile.radius + 1;
	const shut = AROUND.filter((direction) => !findLevelFloor(profile, feet, direction.mul(studs)));
	const away = shut.reduce((sum, direction) => sum.sub(direction), Vector3.zero);
	return away.Magnitude > 0.1 ? findLevelFloor(profile, feet, away.Unit.mul(studs)) : undefined;
}

/** Returns a floor that the walker can step down onto, as nearly towards the goal as there is one. */
function findExit(profile: Profile, feet: Vector3, goal: Vector3): Vector3 | undefined {
	for (const degrees of TURNS) {
		const line = rotate(heading(feet, goal), math.rad(degrees)).mul(EXIT_STUDS + profile.radius);
		const floor = profile.filter.floor(feet.add(line), profile.step, DEEPEST_EXIT)?.Position;
		if (floor && feet.Y - floor.Y > LEVEL_STUDS && !sweep(profile, feet, line, profile.radius)) return floor;
	}
}

/** A rig may have walked straight into an alley, or out on a plank. Returns the first open floor on a thinner agent's path. */
function findWayOut({ profile, start }: PathQuery, parameters: AgentParameters, to: Vector3): Origin | undefined {
	const found = computeWaypoints(createPath({ ...parameters, AgentRadius: THINNEST_RADIUS }), start, to);
	const leadIn = new Array<PathWaypoint>();
	if (!found[0] || findEntry(profile, start, found[0].Position) !== "walk") return undefined;
	for (const waypoint of found) {
		// Such a path keeps so near to walls that a rig could not make its jumps.
		if (waypoint.Action !== Enum.PathWaypointAction.Walk || leadIn.push(waypoint) > MOST_LEAD_IN) break;
		if (isOpen(profile, waypoint.Position)) return { from: waypoint.Position, leadIn };
	}
}

/** Asks from where the walker is, and from places near that if no path starts there. Returns the answer, and where to ask from again. */
export function askFromNear(query: PathQuery, parameters: AgentParameters, to: Vector3): [Attempt, Origin] {
	const { profile, start, goal } = query;
	// The engine offers drops only from its navmesh, and a scrap of that may have none.
	const isStranded = ({ entry, isWhole, route }: Attempt): boolean =>
		entry !== "walk" || (!isWhole && profile.lastResort.AgentCanJump && route.remaining[0] < EXIT_STUDS);
	let origin: Origin = { from: start };
	let best = ask(query, parameters, origin, to);
	const askFrom = (other: Origin | undefined): void => {
		const attempt = other && ask(query, parameters, other, to);
		if (attempt && (best.isWhole ? attempt.isWhole && attempt.entry === "walk" : isBetter(query, attempt, best)))
			[best, origin] = [attempt, other];
	};
	// From inside the marker of a jump that it cannot make, that jump is always the cheapest way.
	const { refused } = best;
	if (
		refused &&
		query.avoidsBarriers &&
		distanceToSegment(start, refused.jump.from, refused.jump.to) <= MARKER_DEPTH / 2
	)
		askFrom({ from: findFurthest(profile, start, refused.back, MARKER_DEPTH, profile.radius) });
	const aside = best.entry === "walk" ? undefined : findAside(profile, start);
	askFrom(aside && { from: aside });
	if (profile.hasHumanoid && best.entry !== "walk" && !isOpen(profile, aside ?? start))
		askFrom(findWayOut(query, parameters, to));
	// A way that is yet to be found may start up here, so a floor beneath is no place to ask from again.
	const level = origin.from === start && aside ? { from: aside } : origin;
	const exit = profile.hasHumanoid && isStranded(best) ? findExit(profile, start, goal) : undefined;
	askFrom(exit && { from: exit });
	return [best, level];
}
