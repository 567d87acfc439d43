// When a walk has arrived. A node asks this on entry, before it has a walker, and a walker on each step.
import { Body, locateBody, Location } from "../body/body";
import { gapBetween, isWallBetween } from "../goal";
import { Studs } from "../tuning";
import { raise } from "../vectors";
import type { WalkSettings } from "./options";

/** A smaller `within` is raised to these. A Humanoid is steered once in a frame at most, and positions are rounded. */
const [LEAST_FOR_HUMANOID, LEAST_FOR_PIVOT] = [1.25, 0.05];

export function flies(body: Body, { path }: WalkSettings): boolean {
	return path === false && !body.hasHumanoid;
}

/** Whether the walk is meant to bump into its goal, as one that kills on touch is. */
export function wantsToTouch({ within }: WalkSettings): boolean {
	return within < LEAST_FOR_HUMANOID;
}

/** How near two characters can come without touching. It is 0 if they cannot bump into each other. */
export function nearestOf(body: Body, { body: other }: Location): number {
	if (!other || !(body.hasHumanoid || other.hasHumanoid)) return 0;
	const [own, others] = [body.contactRadius(), other.contactRadius()];
	// The radius of a body with no Humanoid has a margin in it already.
	const margin = (body.hasHumanoid && other.hasHumanoid ? 1.5 : 0.65) * Studs.Margin;
	return own > 0 && others > 0 ? own + others + margin : 0;
}

/** How near counts as there. A body with no Humanoid that is meant to touch its goal goes right into that. */
export function withinOf(body: Body, goal: Location, within: number): number {
	if (!body.hasHumanoid && within < LEAST_FOR_HUMANOID) return math.max(within, LEAST_FOR_PIVOT);
	return math.max(within, LEAST_FOR_HUMANOID, nearestOf(body, goal));
}

export function measureGap(own: Location, goal: Location, settings: WalkSettings): number {
	return flies(own.body!, settings) ? own.position.sub(goal.position).Magnitude : gapBetween(own, goal);
}

export function hasArrived(own: Location, goal: Location, settings: WalkSettings): boolean {
	const gap = measureGap(own, goal, settings);
	// A goal that is straight above it may be on a shelf.
	const isOnIt = gap <= LEAST_FOR_PIVOT && goal.position.Y <= own.position.Y + LEAST_FOR_PIVOT;
	return isOnIt || (gap <= withinOf(own.body!, goal, settings.within) && !isWallBetween(own, goal));
}

/** Whether the body would have arrived if it stood at that point. */
export function wouldArrive(body: Body, feet: Vector3, goal: Location, settings: WalkSettings): boolean {
	return hasArrived(locateBody(body, raise(feet, body.standingHeight())), goal, settings);
}
