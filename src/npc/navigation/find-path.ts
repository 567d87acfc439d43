// Finds the best route that PathfindingService can give a walker. When the first path falls short, it asks in other ways.
import { Studs } from "../tuning";
import { flatDistance, heading, raise, rotate } from "../vectors";
import { Barrier, BARRIER_COST, BARRIER_LABEL } from "./barriers";
import { sweep } from "./ground";
import type { Profile } from "./profile";
import { createRoute, lastOf, Route } from "./route";
import { toRoute, WATER } from "./waypoints";

/** The engine refuses a path of over 3,000 studs, so a further goal is approached in stages. */
const LONGEST_PATH = 2500;
/** Once a jump has been refused, a path goes some hundreds of studs round to save one. */
const JUMP_COST = 50;
/** The engine offers no higher jump, whatever the walker can do. */
const HIGHEST_PATH_JUMP = 6;
/** Each try leaves out one more link or floor that the walker cannot take. */
const MAX_TRIES = 4;
/** A goal inside a solid, or on furniture, may have no path at all, so points this far before it are tried. */
const BESIDE_STUDS = [3, 6, 12];
/** A way down from a place where no path starts is looked for this far off, and may be this deep. */
const [EXIT_STUDS, DEEPEST_EXIT] = [4, 100];
/** A way back need end no nearer than this to the start, which may be on furniture. */
const LAST_STUDS = 6;
/** A place in sight of the goal is looked for this far from that, and is worth being this much further off. */
const SIGHT_STUDS = 6;
const EYE_STUDS = 4;
/** The directions in which a point is looked for, in degrees from the best. */
const TURNS = [0, 20, -20, 45, -45, 70, -70, 90, -90, 135, -135, 180];

export interface PathQuery {
	readonly profile: Profile;
	readonly start: Vector3;
	readonly goal: Vector3;
	/** Whether a walker that stood there would have arrived. It must not yield. */
	readonly isAtGoal: (point: Vector3) => boolean;
	readonly avoidsBarriers: boolean;
	/** It only checks whether a way has opened, so it asks once, for the narrowest way that the walker fits. */
	readonly isRetry: boolean;
	/** A route is whole only if there is a way back from its end. */
	readonly needsWayBack: boolean;
}

export interface PathAnswer {
	readonly route: Route;
	/** Whether the route gets to the goal. If not, it gets as near as it can. */
	readonly isWhole: boolean;
	/** The take-off of a jump at which the route was cut short. */
	readonly refusedJump?: Barrier;
}

function computeWaypoints(path: Path, start: Vector3, goal: Vector3): Array<PathWaypoint> {
	// The ends are raised, since a point that is on a floor may count as inside it.
	const [ok] = pcall(() => path.ComputeAsync(raise(start, 1), raise(goal, 1)));
	return ok && path.Status !== Enum.PathStatus.NoPath ? path.GetWaypoints() : [];
}

/** A path may start under a shelf that is too small to have a navmesh, where one who is on the shelf cannot drop to. */
function isStraightBeneath(point: Vector3, { start, profile }: PathQuery): boolean {
	return start.Y - point.Y > profile.step + 1 && flatDistance(point, start) < profile.radius;
}

/** A path starts at the nearest navmesh, which may be on top of the furniture that the walker is beside. */
function isOnFurniture(point: Vector3, { start, profile }: PathQuery): boolean {
	return point.Y - start.Y > math.max(profile.step + 0.5, flatDistance(point, start) / 2);
}

/** `from` and `to` stand in for the query's start and goal. */
function ask(query: PathQuery, given: AgentParameters, from: Vector3, to: Vector3): PathAnswer & { isEmpty: boolean } {
	let parameters = given;
	for (let tries = 1; ; tries++) {
		const path = game.GetService("PathfindingService").CreatePath(parameters);
		let found = computeWaypoints(path, from, to);
		if (found[0] && isOnFurniture(found[0].Position, query)) {
			const aside = computeWaypoints(
				path,
				from.add(heading(found[0].Position, from).mul(query.profile.radius + 1)),
				to,
			);
			found = aside[0] && !isOnFurniture(aside[0].Position, query) ? aside : query.profile.jumpHeight > 0 ? found : [];
		}
		const waypoints = found[0] && isStraightBeneath(found[0].Position, query) ? [] : found;
		const [route, refusal] = toRoute(query.profile, path, waypoints, query.start, query.goal);
		const [label, cost] = refusal && "label" in refusal ? [refusal.label, math.huge] : ["Jump", JUMP_COST];
		if (refusal && tries < MAX_TRIES && (parameters.Costs?.[label] ?? 1) < cost) {
			parameters = { ...parameters, Costs: { ...parameters.Costs, [label]: cost } };
			continue;
		}
		return {
			route,
			isWhole: query.isAtGoal(lastOf(route)),
			isEmpty: waypoints.isEmpty(),
			refusedJump: refusal && "jump" in refusal ? refusal.jump : undefined,
		};
	}
}

/** Returns a floor that the walker can step down onto, as nearly towards the goal as there is one. */
function findExit({ profile, start, goal }: PathQuery): Vector3 | undefined {
	for (const degrees of TURNS) {
		const line = rotate(heading(start, goal), math.rad(degrees)).mul(EXIT_STUDS + profile.radius);
		const floor = profile.filter.floor(start.add(line), profile.step, DEEPEST_EXIT)?.Position;
		if (floor && start.Y - floor.Y > 1.5 && !sweep(profile, start, line, profile.radius)) return floor;
	}
}

/** Returns a point before the goal that has a floor and is in no solid. */
function findBeside({ profile, start, goal }: PathQuery): Vector3 | undefined {
	const [back, { filter, radius }] = [heading(goal, start), profile];
	for (const studs of BESIDE_STUDS) {
		const point = goal.add(back.mul(math.min(studs + radius, flatDistance(start, goal))));
		const floor = filter.floor(point, 1, math.max(goal.Y - start.Y, 0) + Studs.Storey)?.Position;
		// A ray does not hit a solid that it starts in, so one from the point to the goal hits only if the point is outside.
		if (floor && (floor.Y < goal.Y - 1 || filter.ray(raise(floor, 1), goal.sub(point)))) return floor;
	}
}

/** Whether the point is near the goal and level with it, but behind a wall. A path that falls short may end in the next room. */
export function isBehindWall({ profile, goal }: PathQuery, point: Vector3): boolean {
	const isNear = flatDistance(point, goal) < Studs.Near && math.abs(point.Y - goal.Y) < EYE_STUDS;
	return isNear && profile.filter.ray(raise(goal, EYE_STUDS), point.sub(goal)) !== undefined;
}

/** Returns a point near the goal that is in its sight, as nearly towards the start as there is one. */
function findInSight(query: PathQuery): Vector3 | undefined {
	const { start, goal } = query;
	const points = TURNS.map((degrees) => goal.add(rotate(heading(goal, start), math.rad(degrees)).mul(SIGHT_STUDS)));
	return points.find((point) => !isBehindWall(query, point));
}

/** How far from the goal a walker that stood there would be. */
export function measureShortfall(query: PathQuery, point: Vector3): number {
	return point.sub(query.goal).Magnitude + (isBehindWall(query, point) ? SIGHT_STUDS : 0);
}

function findBest(query: PathQuery): PathAnswer {
	const { profile, start, goal, isRetry } = query;
	const target = start.Lerp(goal, math.min(LONGEST_PATH / goal.sub(start).Magnitude, 1));
	// A jump over a marker does not pay its cost.
	const Costs = query.avoidsBarriers
		? { Jump: JUMP_COST, ...profile.parameters.Costs, [BARRIER_LABEL]: BARRIER_COST }
		: profile.parameters.Costs;
	const roomy = { ...profile.parameters, Costs };
	const narrow = { ...roomy, ...profile.lastResort };
	let best = ask(query, isRetry ? narrow : roomy, start, target);
	const consider = (from: Vector3 | undefined, to: Vector3 | undefined): void => {
		const other = from && to && ask(query, narrow, from, to);
		if (!other) return;
		if (other.isWhole || measureShortfall(query, lastOf(other.route)) < measureShortfall(query, lastOf(best.route)) - 2)
			best = other;
	};
	const isOther = narrow.AgentRadius !== roomy.AgentRadius || narrow.AgentCanJump !== roomy.AgentCanJump;
	if (!best.isWhole && !isRetry && isOther) consider(start, target);
	if (!best.isWhole && best.isEmpty) consider(start, findBeside(query));
	if (!best.isWhole && !isRetry && isBehindWall(query, lastOf(best.route))) consider(start, findInSight(query));
	// The engine offers drops only from its navmesh, so a walker that has none under it must find its own.
	const isStranded = best.isEmpty || (narrow.AgentCanJump && best.route.remaining[0] < EXIT_STUDS);
	if (!best.isWhole && isStranded && profile.hasHumanoid) consider(findExit(query), target);
	return best;
}

/** Ends the route at the top of its first drop that the walker could not jump back up. */
function stopBeforeDrop(route: Route, { jumpHeight }: Profile): Route {
	const height = math.min(jumpHeight, HIGHEST_PATH_JUMP);
	const { corners, points } = route;
	const drop = corners.findIndex(
		({ action }, index) => action === "jump" && points[index - 1].Y - points[index].Y > height,
	);
	if (drop < 0) return route;
	const kept = corners.filter((_corner, index) => index < drop);
	return { ...route, ...createRoute(drop > 1 ? kept : [kept[0], kept[0]], route.goal) };
}

/** Yields. */
export function findPath(query: PathQuery): PathAnswer {
	const answer = findBest(query);
	const { route } = answer;
	// Getting a little nearer is not worth being trapped.
	if (!answer.isWhole) return { ...answer, route: stopBeforeDrop(route, query.profile) };
	if (!query.needsWayBack || route.corners.every(({ action, label }) => action === "walk" && label !== WATER))
		return answer;
	const isHome = (point: Vector3): boolean =>
		flatDistance(point, query.start) < LAST_STUDS && math.abs(point.Y - query.start.Y) < 3;
	const back = findBest({ ...query, start: lastOf(route), goal: query.start, isAtGoal: isHome, isRetry: true });
	return { ...answer, isWhole: back.isWhole && !back.refusedJump };
}
