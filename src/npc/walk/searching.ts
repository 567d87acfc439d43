// The step of a walker that has stopped to search the scenery round it, because its path does not get it on. Paths do not know
// of characters, and steering looks only a step ahead.
import { Circle, GridSearch, SEARCH_STUDS, SearchQuery } from "../avoidance/grid-search";
import { feetOf, isStanding, Neighbor } from "../avoidance/neighbors";
import { Body, isNpc, Location } from "../body/body";
import type { Corridor, RoutePoint } from "../navigation/corridor";
import { floorUnder, isFurnitureTop } from "../navigation/ground";
import type { Demand } from "../navigation/router";
import { Seconds, Studs } from "../tuning";
import { flatDistance, heading } from "../vectors";
import { nearestOf } from "./arrival";
import { isInRing, Stall } from "./stall";
import { FOLLOWING, PLANNING, Searching } from "./state";
import type { Outcome, Walker } from "./walker";

/** It searches when it has been held up for this long by one who stands, or by the scenery, which a jump or a new path often mends. */
const [BEHIND_SECONDS, AT_SCENERY_SECONDS] = [0.5, 1.6];
/** One that only checks whether a way has opened searches no more often than this. */
const RECHECK_SECONDS = 15;
/** It looks this far for those who stand, who also shut the cells beside them. */
const SURVEY_STUDS = SEARCH_STUDS + 6;
/** It comes back to its route after a stretch of the first length that is free of them, and anywhere in the second after that. */
const [FREE_STUDS, RETURN_STUDS] = [4, 30];
/** A search checks this many steps at most: enough for a room, or for the way round a piece of furniture. */
const [ROOM_STEPS, FURNITURE_STEPS] = [600, 250];

/** When the last turn was taken, and whether that search goes on. Walkers take turns, so that a crowd asks no more of a frame than one does. */
let [turnAt, goesOn] = [-math.huge, false];

function isDue({ remedies }: Walker, seconds: number): boolean {
	// A walk that is halted in mid-search does not say so.
	const isFree = goesOn ? math.abs(time() - turnAt) >= Seconds.QuickStep : time() !== turnAt;
	return isFree && time() - remedies.searchedAt >= seconds;
}

function circleOf(walker: Walker, other: Neighbor): Circle {
	return { centre: feetOf(other), radius: other.radius + walker.avoidance.entry!.radius + Studs.Margin };
}

/** Returns the places that are shut to the walker's middle by those who stand round it. */
function findCircles(walker: Walker, except?: Body): Array<Circle> {
	const standing = walker.avoidance.findStanding(walker.feet(), SURVEY_STUDS);
	return standing.mapFiltered((other) => (other.body === except ? undefined : circleOf(walker, other)));
}

/** Returns the way that it came, as far back as nobody has come to stand on that. */
function findTrail(walker: Walker, circles: ReadonlyArray<Circle>): Array<Vector3> {
	const { trail } = walker.control.seen;
	const taken = trail.findIndex((point) =>
		circles.some(({ centre, radius }) => flatDistance(point, centre) < radius - 2 * Studs.Margin),
	);
	return trail.filter((_point, index) => taken < 0 || index < taken);
}

/** Returns the point at which to come back to the route. */
function findReturn(corridor: Corridor, feet: Vector3, circles: ReadonlyArray<Circle>): RoutePoint {
	const { corners } = corridor.route;
	const isFree = (point: Vector3): boolean =>
		circles.every(({ centre, radius }) => flatDistance(point, centre) > radius);
	// If somebody stands where a jump begins or ends, it looks for a way round what it would have jumped.
	const canGoOn = ({ point, index }: RoutePoint): boolean =>
		index < corners.size() && (corners[index].action === "walk" || !isFree(point) || !isFree(corners[index].position));
	let last: RoutePoint = { point: corridor.nearestPoint(feet), index: corridor.index };
	for (let free = 0; free < FREE_STUDS && canGoOn(last); free = isFree(last.point) ? free + 1 : 0)
		last = corridor.after(last);
	return last;
}

function begin(
	walker: Walker,
	goal: Location,
	query: Pick<SearchQuery, "circles" | "trail" | "target" | "mostSteps" | "isRetreat">,
	returns: Searching["returns"],
): void {
	const [start, ends] = [walker.feet(), returns?.map(({ point }) => point) ?? []];
	const isAtGoal = (point: Vector3): boolean => walker.wouldArrive(point, goal);
	const search = new GridSearch({ ...query, profile: walker.profile(), start, ends, isAtGoal });
	walker.stand({ is: "searching", search, returns });
	[walker.peer.wish, walker.nextStep] = [heading(start, query.target), 0];
	[turnAt, goesOn, walker.remedies.searchedAt] = [time(), true, time()];
}

/** For a walker that is held up on its route. Returns whether it has begun to search. */
export function searchIfDue(stall: Stall): boolean {
	const { walker, goal, blocker, direction } = stall;
	const [{ progress, control }, { corridor }] = [walker, walker.router];
	const isHeldUp = blocker
		? isStanding(blocker) && !isInRing(stall, blocker) && progress.ownStalledSeconds >= BEHIND_SECONDS
		: progress.stalledSeconds >= AT_SCENERY_SECONDS;
	if (!isHeldUp || progress.isMoving() || !walker.settings.path || !corridor || !isDue(walker, Seconds.Retry))
		return false;
	const [feet, { radius }, circles] = [walker.feet(), walker.profile(), findCircles(walker)];
	if (blocker) circles.push(circleOf(walker, blocker));
	const trail = findTrail(walker, circles);
	// Casts may miss what has stopped it, and its last search may have led it here. So it keeps away from that place, except to go back.
	const pressed = blocker && control.order !== Vector3.zero ? heading(Vector3.zero, control.order) : direction;
	if (!blocker || walker.remedies.searchedAt > progress.advancedAt)
		circles.push({ centre: feet.add(pressed.mul(radius)), radius });
	const first = findReturn(corridor, feet, circles);
	// From inside a marker, the shortest way out may be through its barrier, and every path would take that. So it leaves the marker of
	// one whom it cannot slip through.
	const isOutside = (point: Vector3): boolean => !walker.router.barriers.areAt(point);
	const isRetreat = blocker && !isNpc(blocker.body) ? isOutside : undefined;
	begin(
		walker,
		goal,
		{ circles, trail, target: first.point, mostSteps: ROOM_STEPS, isRetreat },
		corridor.sample(first, RETURN_STUDS),
	);
	return true;
}

/** For a walker that has no path. The navmesh often lacks the top of a table or a fence. Returns whether it will search. */
export function searchFurniture(walker: Walker, goal: Location, { isRetry, needsWayBack }: Demand): boolean {
	const feet = walker.feet();
	if (!walker.settings.path || needsWayBack || flatDistance(feet, goal.position) > Studs.Near) return false;
	if (isRetry && !isDue(walker, RECHECK_SECONDS)) return false;
	const target = floorUnder(walker.profile(), goal);
	if (!isFurnitureTop(feet, target)) return false;
	// It must not give up only because it is another's turn.
	if (!isDue(walker, Seconds.Retry)) {
		walker.stand(PLANNING);
		return true;
	}
	const circles = findCircles(walker, goal.body);
	const radius = goal.body ? nearestOf(walker.control.body, goal) - Studs.Margin / 2 : 0;
	if (radius > 0) circles.push({ centre: target, radius });
	walker.router.aimAt(goal, target.Y);
	begin(walker, goal, { circles, trail: findTrail(walker, circles), target, mostSteps: FURNITURE_STEPS }, undefined);
	return true;
}

export function stepSearching(walker: Walker, { search, returns }: Searching): Outcome {
	const { router, remedies } = walker;
	const corners = router.corridor ? search.advance() : false;
	[turnAt, goesOn, walker.nextStep] = [time(), corners === undefined, 0];
	if (corners === undefined) return undefined;
	walker.state = FOLLOWING;
	if (!corners) return returns || !router.corridor ? undefined : "no path";
	remedies.triedAt = time();
	const last = corners[corners.size() - 1].position;
	router.divert(corners, returns?.find(({ point }) => point === last)?.index ?? math.huge);
}
