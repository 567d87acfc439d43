// Finds the best route that PathfindingService can give a walker. When the first path falls short, it asks in other ways.
import { Studs } from "../tuning";
import { flatDistance, heading, raise, rotate, TURNS } from "../vectors";
import { Barrier, BARRIER_COST, BARRIER_LABEL } from "./barriers";
import { Entry, EXIT_STUDS, findAside, findEntry, findExit, isOpen } from "./path-start";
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
/** The way out of a place that is too narrow for the navmesh is a path of this radius, and has this many waypoints at most. */
const [THINNEST_RADIUS, MOST_LEAD_IN] = [0.5, 24];
/** A way back need end no nearer than this to the start, which may be on furniture. */
const LAST_STUDS = 6;
/** A place in sight of the goal is looked for this far from that, and is worth being this much further off. */
const SIGHT_STUDS = 6;
/** The height above the floor of that line of sight, which passes over furniture. */
const SIGHT_HEIGHT = 4;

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

function createPath(parameters: AgentParameters): Path {
	return game.GetService("PathfindingService").CreatePath(parameters);
}

function computeWaypoints(path: Path, start: Vector3, goal: Vector3): Array<PathWaypoint> {
	// The ends are raised, since a point that is on a floor may count as inside it.
	const [ok] = pcall(() => path.ComputeAsync(raise(start, 1), raise(goal, 1)));
	return ok && path.Status !== Enum.PathStatus.NoPath ? path.GetWaypoints() : [];
}

/** Where a path is asked from. `leadIn` is the way there, if that is no straight line. */
interface Origin {
	readonly from: Vector3;
	readonly leadIn?: ReadonlyArray<PathWaypoint>;
}

interface Attempt extends PathAnswer {
	readonly entry: Entry;
	/** Where the engine's path begins. */
	readonly first: Vector3 | undefined;
}

/** The origin and `to` stand in for the query's start and goal. */
function ask(query: PathQuery, given: AgentParameters, { from, leadIn }: Origin, to: Vector3): Attempt {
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
		if (refusal && tries < MAX_TRIES && (parameters.Costs?.[label] ?? 1) < cost) {
			parameters = { ...parameters, Costs: { ...parameters.Costs, [label]: cost } };
			continue;
		}
		const refusedJump = refusal && "jump" in refusal ? refusal.jump : undefined;
		return { route, isWhole: query.isAtGoal(lastOf(route)), refusedJump, entry, first };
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
function askFromNear(query: PathQuery, parameters: AgentParameters, to: Vector3): [Attempt, Origin] {
	const { profile, start, goal } = query;
	// The engine offers drops only from its navmesh, and a scrap of that may have none.
	const isStranded = ({ entry, isWhole, route }: Attempt): boolean =>
		entry !== "walk" || (!isWhole && profile.lastResort.AgentCanJump && route.remaining[0] < EXIT_STUDS);
	let origin: Origin = { from: start };
	let best = ask(query, parameters, origin, to);
	if (!isStranded(best)) return [best, origin];
	const askFrom = (other: Origin | undefined): void => {
		const attempt = other && ask(query, parameters, other, to);
		if (attempt && (best.isWhole ? attempt.isWhole && attempt.entry === "walk" : isBetter(query, attempt, best)))
			[best, origin] = [attempt, other];
	};
	const aside = best.entry === "walk" ? undefined : findAside(profile, start);
	askFrom(aside && { from: aside });
	if (profile.hasHumanoid && best.entry !== "walk" && !isOpen(profile, aside ?? start))
		askFrom(findWayOut(query, parameters, to));
	const exit = profile.hasHumanoid && isStranded(best) ? findExit(profile, start, goal) : undefined;
	askFrom(exit && { from: exit });
	return [best, origin.from === start && aside ? { from: aside } : origin];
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
function isBehindWall({ profile, goal }: PathQuery, point: Vector3): boolean {
	const isNear = flatDistance(point, goal) < Studs.Near && math.abs(point.Y - goal.Y) < SIGHT_HEIGHT;
	return isNear && profile.filter.ray(raise(goal, SIGHT_HEIGHT), point.sub(goal)) !== undefined;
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

function isBetter(query: PathQuery, { isWhole, route }: PathAnswer, best: PathAnswer): boolean {
	return isWhole || measureShortfall(query, lastOf(route)) < measureShortfall(query, lastOf(best.route)) - 2;
}

function findBest(query: PathQuery): Attempt {
	const { profile, start, goal, isRetry } = query;
	const target = start.Lerp(goal, math.min(LONGEST_PATH / goal.sub(start).Magnitude, 1));
	// A jump over a marker does not pay its cost.
	const Costs = query.avoidsBarriers
		? { Jump: JUMP_COST, ...profile.parameters.Costs, [BARRIER_LABEL]: BARRIER_COST }
		: profile.parameters.Costs;
	const roomy = { ...profile.parameters, Costs };
	const narrow = { ...roomy, ...profile.lastResort };
	const [usual, origin] = askFromNear(query, isRetry ? narrow : roomy, target);
	let best = usual;
	const consider = (to: Vector3 | undefined): void => {
		const other = to && ask(query, narrow, origin, to);
		if (other && isBetter(query, other, best)) best = other;
	};
	const isOther = narrow.AgentRadius !== roomy.AgentRadius || narrow.AgentCanJump !== roomy.AgentCanJump;
	if (!best.isWhole && !isRetry && isOther) consider(target);
	if (!best.isWhole && best.entry === "none") consider(findBeside(query));
	if (!best.isWhole && !isRetry && isBehindWall(query, lastOf(best.route))) consider(findInSight(query));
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
	// No path leads back onto a crate that is too small to have a navmesh, but the walker could jump up there.
	const { jumpHeight, step } = query.profile;
	const home = query.start.Y - answer.first!.Y <= jumpHeight + step ? answer.first! : query.start;
	const isHome = (point: Vector3): boolean => flatDistance(point, home) < LAST_STUDS && math.abs(point.Y - home.Y) < 3;
	const back = findBest({ ...query, start: lastOf(route), goal: home, isAtGoal: isHome, isRetry: true });
	return { ...answer, isWhole: back.isWhole && !back.refusedJump };
}
