// What a walker asks of the planner, what it gets, and which of two answers is the better.
import { Studs } from "../tuning";
import { flatDistance, raise } from "../vectors";
import type { Barrier } from "./barriers";
import type { Profile } from "./profile";
import { lastOf, Route } from "./route";

/** A place in sight of the goal is looked for this far from that, and is worth being this much further off. */
export const SIGHT_STUDS = 6;
/** The height above the floor of that line of sight, which passes over furniture. */
const SIGHT_HEIGHT = 4;

export interface PathQuery {
	readonly profile: Profile;
	readonly start: Vector3;
	readonly goal: Vector3;
	/** Whether a walker that stood there would have arrived. It must not yield. */
	readonly isAtGoal: (point: Vector3) => boolean;
	readonly avoidsBarriers: boolean;
	/** If the start is in the marker of a wall, a jump or a climb, the direction that leads out of that. */
	readonly back?: Vector3;
	/** It only checks whether a way has opened, so it asks only for the narrowest way that the walker fits. */
	readonly isRetry: boolean;
	/** A route is whole only if there is a way back from its end: to its start, or else to `home`. */
	readonly needsWayBack: boolean;
	readonly home?: Vector3;
	/** Whether the route passes nothing that the walker keeps away from, such as a barrier or a threat. It must not yield. */
	readonly isOpen: (route: Route) => boolean;
}

export interface PathAnswer {
	readonly route: Route;
	/** Whether the route gets to the goal. If not, it gets as near as it can. */
	readonly isWhole: boolean;
	/** The take-off of a jump at which the route was cut short. */
	readonly refused?: Barrier;
}

/** Whether the point is near the goal and level with it, but behind a wall. A path that falls short may end in the next room. */
export function isBehindWall({ profile, goal }: PathQuery, point: Vector3): boolean {
	const isNear = flatDistance(point, goal) < Studs.Near && math.abs(point.Y - goal.Y) < SIGHT_HEIGHT;
	return isNear && profile.filter.ray(raise(goal, SIGHT_HEIGHT), point.sub(goal)) !== undefined;
}

/** How far from the goal a walker that stood there would be. */
export function measureShortfall(query: PathQuery, point: Vector3): number {
	return point.sub(query.goal).Magnitude + (isBehindWall(query, point) ? SIGHT_STUDS : 0);
}

export function isBetter(query: PathQuery, { isWhole, route }: PathAnswer, best: PathAnswer): boolean {
	return isWhole || measureShortfall(query, lastOf(route)) < measureShortfall(query, lastOf(best.route)) - 2;
}
