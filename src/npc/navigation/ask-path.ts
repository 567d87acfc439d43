// Asks PathfindingService for one path, and again without each jump, link or floor that the walker turns out not to be able to take.
import { flatDistance, heading, raise } from "../vectors";
import { traceFloor } from "./ground";
import type { PathAnswer, PathQuery } from "./path-query";
import type { Profile } from "./profile";
import { lastOf } from "./route";
import { toRoute } from "./waypoints";

/** Once a jump has been refused, a path goes some hundreds of studs round to save one. */
export const JUMP_COST = 50;
/** Each try leaves out one more link or floor that the walker cannot take. */
const MAX_TRIES = 16;
/** A floor that is lower by more than this is not the walker's own. A path walks over less. */
export const LEVEL_STUDS = 1.5;

/** How a walker gets to the first waypoint of a path: by a walk, by a jump or a drop, or not at all. */
type Entry = "walk" | "jump" | "none";

/** Whether no wall and no pit lies between two points that are about level. */
function isJoined(profile: Profile, from: Vector3, to: Vector3): boolean {
	const studs = flatDistance(from, to);
	if (studs <= profile.radius) return true;
	if (profile.filter.ray(raise(from, profile.step + 0.5), to.sub(from))) return false;
	return traceFloor(profile, from, heading(from, to), studs, { isOnPath: true }).studs >= studs;
}

export function findEntry(profile: Profile, feet: Vector3, first: Vector3): Entry {
	const { filter, radius, step, jumpHeight } = profile;
	const [studs, depth] = [flatDistance(feet, first), feet.Y - first.Y];
	if (math.abs(depth) <= math.max(depth > 0 ? LEVEL_STUDS : step + 0.5, studs / 2))
		return isJoined(profile, feet, first) ? "walk" : "none";
	if (depth < 0) return jumpHeight > 0 && -depth <= jumpHeight + step ? "jump" : "none";
	// It cannot drop through the floor that it stands on.
	return studs >= radius || !filter.floor(feet, 1, depth - 1) ? "jump" : "none";
}

export function createPath(parameters: AgentParameters): Path {
	return game.GetService("PathfindingService").CreatePath(parameters);
}

export function computeWaypoints(path: Path, start: Vector3, goal: Vector3): Array<PathWaypoint> {
	// The ends are raised, since a point that is on a floor may count as inside it.
	const [ok] = pcall(() => path.ComputeAsync(raise(start, 1), raise(goal, 1)));
	return ok && path.Status !== Enum.PathStatus.NoPath ? path.GetWaypoints() : [];
}

/** Where a path is asked from. `leadIn` is the way there, if that is no straight line. */
export interface Origin {
	readonly from: Vector3;
	readonly leadIn?: ReadonlyArray<PathWaypoint>;
}

export interface Attempt extends PathAnswer {
	readonly entry: Entry;
	/** Where the engine's path begins. */
	readonly first: Vector3 | undefined;
}

/** The origin and `to` stand in for the query's start and goal. */
export function ask(query: PathQuery, given: AgentParameters, { from, leadIn }: Origin, to: Vector3): Attempt {
	const { profile, start, goal } = query;
	let parameters = given;
	for (let tries = 1; ; tries++) {
		const path = createPath(parameters);
		const found = computeWaypoints(path, from, to);
		const first = found[0]?.Position as Vector3 | undefined;
		const entry = first ? findEntry(profile, from, first) : "none";
		const waypoints = entry === "none" ? [] : [...(leadIn ?? []), ...found];
		const [route, refusal] = toRoute(profile, path, waypoints, leadIn?.size() ?? 0, start, goal);
		const [label, cost] = refusal && "label" in refusal ? [refusal.label, math.huge] : ["Jump", JUMP_COST];
		// A route that the walker turns down, as one who flees does a deep drop, may have a longer twin that takes the stairs.
		const isRefused = refusal || (route.corners.some(({ action }) => action === "jump") && !query.isOpen(route));
		if (isRefused && tries < MAX_TRIES && (parameters.Costs?.[label] ?? 1) < cost) {
			parameters = { ...parameters, Costs: { ...parameters.Costs, [label]: cost } };
			continue;
		}
		const refused = refusal && "label" in refusal ? undefined : refusal;
		return { route, isWhole: query.isAtGoal(lastOf(route)), refused, entry, first };
	}
}
