// Finds the best route that PathfindingService can give a walker. When the first path falls short, it asks in other ways.
import { Studs } from "../tuning";
import { flatDistance, heading, raise, rotate, TURNS } from "../vectors";
import { ask, Attempt, JUMP_COST } from "./ask-path";
import { MARKER_COSTS } from "./barriers";
import { isBehindWall, isBetter, PathAnswer, PathQuery, SIGHT_STUDS } from "./path-query";
import { askFromNear, EXIT_STUDS, findExit } from "./path-start";
import type { Profile } from "./profile";
import { createRoute, findDrop, lastOf, Route } from "./route";
import { WATER } from "./waypoints";

/** The engine refuses a path of over 3,000 studs, so a further goal is approached in stages. */
const LONGEST_PATH = 2500;
/** The engine offers no higher jump, whatever the walker can do. */
const HIGHEST_PATH_JUMP = 6;
/** A goal inside a solid, or on furniture, may have no path at all, so points this far before it are tried. */
const BESIDE_STUDS = [3, 6, 12];
/** A way back need end no nearer than this to the start, which may be on furniture. */
const [BACK_STUDS, BACK_HEIGHT] = [6, 3];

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

/** Returns a point near the goal that is in its sight, as nearly towards the start as there is one. */
function findInSight(query: PathQuery): Vector3 | undefined {
	const { start, goal } = query;
	const points = TURNS.map((degrees) => goal.add(rotate(heading(goal, start), math.rad(degrees)).mul(SIGHT_STUDS)));
	return points.find((point) => !isBehindWall(query, point));
}

function findBest(query: PathQuery): Attempt {
	const { profile, start, goal, isRetry } = query;
	const target = start.Lerp(goal, math.min(LONGEST_PATH / goal.sub(start).Magnitude, 1));
	// A jump over a marker does not pay its cost.
	const Costs = query.avoidsBarriers
		? { Jump: JUMP_COST, ...profile.parameters.Costs, ...MARKER_COSTS }
		: profile.parameters.Costs;
	const roomy = { ...profile.parameters, Costs };
	const narrow = { ...roomy, ...profile.lastResort };
	const [usual, origin] = askFromNear(query, isRetry ? narrow : roomy, target);
	let best = usual;
	const isFree = ({ isWhole, route }: Attempt): boolean => isWhole && query.isOpen(route);
	const consider = (to: Vector3 | undefined): void => {
		const other = to && ask(query, narrow, origin, to);
		if (other && (best.isWhole ? isFree(other) : isBetter(query, other, best))) best = other;
	};
	const isOther = narrow.AgentRadius !== roomy.AgentRadius || narrow.AgentCanJump !== roomy.AgentCanJump;
	if (!isFree(best) && !isRetry && isOther) consider(target);
	if (!best.isWhole && best.entry === "none") consider(findBeside(query));
	if (!best.isWhole && !isRetry && isBehindWall(query, lastOf(best.route))) consider(findInSight(query));
	// The engine offers drops only from its navmesh, and not on every side of that, so a walker may have to find its own.
	const isStranded =
		!best.isWhole && (best.entry === "none" || (narrow.AgentCanJump && best.route.remaining[0] < EXIT_STUDS));
	const needsExit = profile.hasHumanoid && (isStranded || (narrow.AgentCanJump && !query.isOpen(best.route)));
	const exit = needsExit ? findExit(profile, start, goal) : undefined;
	if (!exit) return best;
	// The navmesh of each radius has climbs and drops of its own, so either may have the only way round a barrier.
	for (const parameters of usual.isWhole && isOther && !isRetry ? [narrow, roomy] : [narrow]) {
		const below = ask(query, parameters, { from: exit }, target);
		if (isStranded ? isBetter(query, below, best) : isFree(below)) return below;
	}
	return best;
}

/** Ends the route at the top of its first drop that the walker could not jump back up. */
function stopBeforeDrop(route: Route, { jumpHeight }: Profile): Route {
	const drop = findDrop(route, math.min(jumpHeight, HIGHEST_PATH_JUMP));
	if (drop < 0) return route;
	const kept = route.corners.filter((_corner, index) => index < drop);
	return { ...route, ...createRoute(drop > 1 ? kept : [kept[0], kept[0]], route.goal) };
}

function hasWay(query: PathQuery, start: Vector3, goal: Vector3): boolean {
	const isAtGoal = (point: Vector3): boolean =>
		flatDistance(point, goal) < BACK_STUDS && math.abs(point.Y - goal.Y) < BACK_HEIGHT;
	const { isWhole, refused } = findBest({ ...query, start, goal, isAtGoal, isRetry: true, back: undefined });
	return isWhole && !refused;
}

/** Yields. */
export function findPath(query: PathQuery): PathAnswer {
	const answer = findBest(query);
	const { route } = answer;
	// Getting a little nearer is not worth being trapped.
	if (!answer.isWhole) return { ...answer, route: stopBeforeDrop(route, query.profile) };
	if (!query.needsWayBack || route.corners.every(({ action, label }) => action === "walk" && label !== WATER))
		return answer;
	// No path leads back onto a crate that is too small to have a navmesh, but the walker could jump up there.
	const { start, home, profile } = query;
	const drop = start.Y - (answer.first ?? start).Y;
	const left = drop > 0 && drop <= profile.jumpHeight + profile.step ? answer.first! : start;
	// One that has been thrown onto a roof needs no way back up there.
	const isAway = home !== undefined && math.abs(home.Y - left.Y) >= BACK_HEIGHT;
	return { ...answer, isWhole: hasWay(query, lastOf(route), left) || (isAway && hasWay(query, lastOf(route), home)) };
}
