// Takes a walker round characters who stand on its route. Paths do not know of them, and steering looks only a step ahead.
import { feetOf, isStanding, Neighbor } from "../avoidance/neighbors";
import { Circle, followOutline } from "../avoidance/outline";
import type { Body, Location } from "../body/body";
import type { Corridor, RoutePoint } from "../navigation/corridor";
import { findFurthest } from "../navigation/ground";
import type { Profile } from "../navigation/profile";
import { measureRemaining, walkCorner } from "../navigation/route";
import { Studs } from "../tuning";
import { flatDistance, fractionAlong, heading, raise } from "../vectors";
import { withinOf } from "./arrival";
import { isInRing, Stall } from "./stall";
import type { Walker } from "./walker";

/** It looks this far for those who stand, and comes back to its route after a stretch of the second length that is free of them. */
const [SURVEY_STUDS, FREE_STUDS] = [24, 4];
/** It looks for a detour when a stud has taken the first of these times, and no more often than the second. */
const [SLOWED_SECONDS, DETOUR_SECONDS] = [0.2, 1.5];

export function circleOf(walker: Walker, other: Neighbor, margin: number): Circle {
	return { centre: feetOf(other), radius: other.radius + walker.avoidance.entry!.radius + margin };
}

/** Returns the places that are shut to the walker's middle by those who stand round it. */
export function findCircles(walker: Walker, margin: number, except?: Body): Array<Circle> {
	const standing = walker.avoidance.findStanding(walker.feet(), SURVEY_STUDS);
	return standing.mapFiltered((other) => (other.body === except ? undefined : circleOf(walker, other, margin)));
}

/** Returns the point at which to come back to the route. */
export function findReturn(corridor: Corridor, feet: Vector3, circles: ReadonlyArray<Circle>): RoutePoint {
	const [{ corners }, from, { position, action }] = [corridor.route, corridor.from(), corridor.corner()];
	const isFree = (point: Vector3): boolean =>
		circles.every(({ centre, radius }) => flatDistance(point, centre) > radius);
	// If somebody stands where a jump begins or ends, it looks for a way round what it would have jumped.
	const goesOn = ({ point, index }: RoutePoint): boolean =>
		index < corners.size() && (corners[index].action === "walk" || !isFree(point) || !isFree(corners[index].position));
	const fraction = action === "walk" ? fractionAlong(feet, from, position) : 0;
	let last: RoutePoint = { point: from.Lerp(position, fraction), index: corridor.index };
	for (let free = 0; free < FREE_STUDS && goesOn(last); free = isFree(last.point) ? free + 1 : 0)
		last = corridor.after(last);
	return last;
}

/** Returns the corners as they are on the floor, or nil if a wall or a drop is in the way. */
function findFloors(profile: Profile, feet: Vector3, corners: ReadonlyArray<Vector3>): Array<Vector3> | undefined {
	const { filter, radius, step } = profile;
	const floors = new Array<Vector3>();
	for (const corner of corners) {
		const from = floors[floors.size() - 1] ?? feet;
		const direction = heading(from, corner);
		const last = findFurthest(profile, from, direction, flatDistance(from, corner), 0);
		if (flatDistance(last, corner) > Studs.OnLine) return undefined;
		const beside = [0.9, -0.9].map((side) => last.add(direction.Cross(Vector3.yAxis).mul(side * radius)));
		// A sweep misses a wall that the walker already touches, and a ray does not.
		const isShut = beside.some(
			(point) => !filter.floor(point, step, step) || !!filter.ray(raise(from, step), point.sub(from)),
		);
		if (isShut) return undefined;
		floors.push(last);
	}
	return floors;
}

/** Returns whether it has found a way round. */
function takeDetour(walker: Walker, goal: Location): boolean {
	const { router, control, settings } = walker;
	const [corridor, feet, profile] = [router.corridor!, walker.feet(), walker.profile()];
	const circles = findCircles(walker, Studs.Margin / 2, goal.body);
	const { point, index } = findReturn(corridor, feet, circles);
	const isEnd = index === corridor.route.corners.size();
	const spare = isEnd ? withinOf(control.body, goal, settings.within) - flatDistance(point, goal.position) : 0;
	const within = math.max(spare - Studs.Margin, 0);
	const lengthOf = (corners: Array<Vector3>): number => measureRemaining([feet, ...corners, point])[0];
	const ways = [1, -1].mapFiltered((side) => followOutline(circles, feet, point, within, side));
	for (const corners of ways.sort((a, b) => lengthOf(a) < lengthOf(b))) {
		// The straight way is the one that it is on, unless that leaves out a corner.
		if (corners.isEmpty() && (index === corridor.index || !corridor.following())) break;
		const floors = findFloors(profile, feet, [...corners, point]);
		if (floors && math.abs(floors[floors.size() - 1].Y - point.Y) <= profile.step) {
			walker.noteSetback();
			router.divert(floors.map(walkCorner), index);
			return true;
		}
		if (corners.isEmpty()) break;
	}
	return false;
}

/** It does not wait to be stuck, since by then it may have squeezed into a gap. Returns whether it has taken a detour. */
export function detourIfDue(stall: Stall): boolean {
	const { walker, blocker, goal } = stall;
	const { remedies, progress, settings } = walker;
	const isDue = progress.ownStalledSeconds >= SLOWED_SECONDS && time() - remedies.detouredAt >= DETOUR_SECONDS;
	if (!isDue || !settings.path || !blocker || !isStanding(blocker) || isInRing(stall, blocker)) return false;
	remedies.detouredAt = time();
	const isTaken = takeDetour(walker, goal);
	if (isTaken) remedies.triedAt = time();
	return isTaken;
}
