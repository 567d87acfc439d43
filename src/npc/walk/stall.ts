// What is in the way of a walker that is held up.
import { feetOf, isInSameQueue, Neighbor } from "../avoidance/neighbors";
import type { Location } from "../body/body";
import { isPartOf } from "../scenery";
import { Studs } from "../tuning";
import { flatDistance, raise } from "../vectors";
import type { Walker } from "./walker";

const ROUTE_STUDS = 8;
/** One who stands this near to the goal is there too. */
const AT_GOAL_STUDS = 4;

export interface Stall {
	readonly walker: Walker;
	readonly goal: Location;
	/** The level direction in which it is trying to go. */
	readonly direction: Vector3;
	/** Nil if it is the scenery that is in the way. */
	readonly blocker: Neighbor | undefined;
}

/** Whether the other is a follower in a ring round the walker's own goal. */
export function isInRing({ walker }: Stall, { peer }: Neighbor): boolean {
	return isInSameQueue(walker.peer, peer) && peer.isInRing === true;
}

/** Whether the other stands at the walker's own goal, where no path leads round it. */
export function standsAtGoal(stall: Stall, other: Neighbor): boolean {
	return isInRing(stall, other) || flatDistance(feetOf(other), stall.goal.position) < AT_GOAL_STUDS;
}

/** Whether the other is so near to that point that the walker has no room there. */
export function covers({ avoidance }: Walker, other: Neighbor, point: Vector3): boolean {
	return point.sub(feetOf(other)).Magnitude < other.radius + avoidance.entry!.radius + Studs.Margin;
}

/** Returns the wall that it is pressing on. */
export function findWallAhead({ walker, direction }: Stall, height = 0): RaycastResult | undefined {
	const { filter, step, radius, height: top } = walker.control.profile();
	const [bottom, feet] = [math.max(height, step), walker.feet()];
	const thickness = math.max(height > 0 ? 0.1 : top - bottom - 0.2, 0.1);
	// A swimmer's legs are beneath the floor of its route, so even a bank that is level with the water stops it.
	const base = raise(feet, walker.control.seen.footing === "swimming" && height === 0 ? -step - 1 : 0);
	return filter.panel(raise(base, bottom + thickness / 2), 1.6 * radius, thickness, direction.mul(2 * radius + 1));
}

/** Returns a wall that lies across the next few studs of its route. It looks at head height, so as not to take stairs for one. */
export function findWallOnRoute({ walker, goal }: Stall): RaycastResult | undefined {
	const [{ corridor }, { filter, height }] = [walker.router, walker.profile()];
	if (!corridor) return undefined;
	let [from, left] = [corridor.nearestPoint(walker.feet()), ROUTE_STUDS];
	for (const index of $range(corridor.index, corridor.route.corners.size() - 1)) {
		const { position, action } = corridor.route.corners[index];
		if (action !== "walk" || left <= 0) return undefined;
		const leg = position.sub(from);
		const wall = filter.ray(raise(from, height - 1), leg.mul(math.min(left / leg.Magnitude, 1)));
		if (wall) return isPartOf(wall.Instance, goal.body?.instance) ? undefined : wall;
		[from, left] = [position, left - leg.Magnitude];
	}
}
