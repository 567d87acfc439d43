// When a walk has arrived. A node asks this on entry, before it has a walker, and a walker on each step.
import { Body, locateBody, Location } from "../body/body";
import { gapBetween, isWallBetween } from "../goal";
import { raise } from "../vectors";
import type { WalkSettings } from "./walk-options";

/** A smaller `within` is raised to these. MoveTo stops about a stud short of its point, and positions are rounded. */
const [LEAST_FOR_HUMANOID, LEAST_FOR_PIVOT] = [1.25, 0.05];

export function flies(body: Body, { path }: WalkSettings): boolean {
	return path === false && !body.hasHumanoid;
}

export function withinOf(body: Body, { within }: WalkSettings): number {
	return math.max(within, body.hasHumanoid ? LEAST_FOR_HUMANOID : LEAST_FOR_PIVOT);
}

export function measureGap(own: Location, goal: Location, settings: WalkSettings): number {
	return flies(own.body!, settings) ? own.position.sub(goal.position).Magnitude : gapBetween(own, goal);
}

export function hasArrived(own: Location, goal: Location, settings: WalkSettings): boolean {
	const gap = measureGap(own, goal, settings);
	return gap <= LEAST_FOR_PIVOT || (gap <= withinOf(own.body!, settings) && !isWallBetween(own, goal));
}

/** Whether the body would have arrived if it stood at that point. */
export function wouldArrive(body: Body, feet: Vector3, goal: Location, settings: WalkSettings): boolean {
	return hasArrived(locateBody(body, raise(feet, body.standingHeight())), goal, settings);
}
