// Goals: checking one, finding where it is now, and measuring the way to it.
import { describeValue } from "../core/naming";
import { refuseValue } from "../core/validate";
import type { Goal, Place } from "../types";
import { findBodyOfPlace, knownBody } from "./body/bodies";
import { Body, locateBody, Location } from "./body/body";
import type { Read } from "./per-npc";
import { isPartOf, SceneryFilter } from "./scenery";
import { flatDistance, heading, isFinite, raise } from "./vectors";

const PLACES = "a Vector3, a CFrame, an Attachment, a BasePart, a Model or a Player";
/** A goal within this height of a rig's root counts as level with it. */
const LEVEL_STUDS = 3.5;
const [EYE_STUDS, KNEE_STUDS, HEAD_STUDS] = [1.5, 1.25, 0.4];
/** A line starts this far above a point, which may be on the floor or just in it. */
const POINT_LIFT = 0.5;
/** A line that passes through more of its ends' own parts than this is taken as clear. */
const MAX_OWN_PARTS = 64;

export type ReadGoal = Read<Location | undefined>;

function isPlace(value: unknown): value is Place {
	if (typeIs(value, "Vector3") || typeIs(value, "CFrame"))
		return isFinite(typeIs(value, "CFrame") ? value.Position : value);
	return (
		typeIs(value, "Instance") &&
		(value.IsA("BasePart") || value.IsA("Model") || value.IsA("Player") || value.IsA("Attachment"))
	);
}

function describeBadGoal(value: unknown): string {
	if (typeIs(value, "Instance")) return `the ${value.ClassName} "${value.Name}"`;
	const isPoint = typeIs(value, "Vector3") || typeIs(value, "CFrame");
	return describeValue(value) + (isPoint ? " that is not finite" : "");
}

/** `key` is that of the board's entry that holds it. */
export function throwBadGoal(value: unknown, key: string | number | undefined): never {
	const source = key === undefined ? "" : `. It is the board's entry ${describeValue(key)}`;
	error(`the goal is ${describeBadGoal(value)}; expected ${PLACES}, or nil${source}`, 0);
}

function locateInstance(place: Instance): Location | undefined {
	if (place.IsA("Player")) return place.Character && locateInstance(place.Character);
	if (place.IsA("Attachment"))
		return place.IsDescendantOf(game) ? { position: place.WorldPosition, drop: 0 } : undefined;
	const body = findBodyOfPlace(place as Model | BasePart);
	return body.isInGame() ? locateBody(body) : undefined;
}

/** Returns where a place is now. There is none if it has left the game, or physics has flung it to no number at all. */
export function locate(place: unknown, key?: string | number): Location | undefined {
	if (place === undefined || place === false) return undefined;
	const known = typeIs(place, "Instance") ? knownBody(place) : undefined;
	let location = known?.instance === place && known.isInGame() ? locateBody(known) : undefined;
	if (!location) {
		if (!isPlace(place)) throwBadGoal(place, key);
		location = typeIs(place, "Instance")
			? locateInstance(place)
			: { position: typeIs(place, "CFrame") ? place.Position : place, drop: 0 };
	}
	return location && isFinite(location.position) ? location : undefined;
}

export function isGoal(value: unknown): value is Goal {
	return typeIs(value, "function") || typeIs(value, "string") || typeIs(value, "number") || isPlace(value);
}

/** `find` stands in for `locate`. */
export function locateGoal(goal: Goal, board: unknown, agent: unknown, find = locate): Location | undefined {
	if (typeIs(goal, "function")) return find(goal(board, agent));
	if (typeIs(goal, "string") || typeIs(goal, "number"))
		return find((board as Record<string | number, unknown>)[goal], goal);
	return find(goal);
}

export function checkGoal(where: string, name: string, goal: unknown): void {
	if (!isGoal(goal)) refuseValue(where, name, `${PLACES}, a key of the board, or a function`, goal);
}

export function goalReader(where: string, goal: Goal, name = "the goal"): ReadGoal {
	checkGoal(where, name, goal);
	return (board, agent) => locateGoal(goal, board, agent);
}

/** Returns the distance between two locations, as walks on the floor and the conditions both measure it. */
export function gapBetween(a: Location, b: Location): number {
	const height = math.max(a.position.Y - a.drop - b.position.Y, b.position.Y - b.drop - a.position.Y);
	return math.sqrt(flatDistance(a.position, b.position) ** 2 + math.max(height - LEVEL_STUDS, 0) ** 2);
}

/** Returns the point from which a body looks, or at which a body or a point is looked at. */
export function eyesOf({ position, body }: Location): Vector3 {
	return raise(position, body?.hasHumanoid ? math.min(EYE_STUDS, body.standingHeight() / 2) : POINT_LIFT);
}

/** Returns the first wall between two points. The parts of the bodies at its two ends are no wall. */
export function findWall(
	from: Vector3,
	to: Vector3,
	first: Body | undefined,
	last: Body | undefined,
	filter: SceneryFilter,
): RaycastResult | undefined {
	for (const _part of $range(1, MAX_OWN_PARTS)) {
		const line = to.sub(from);
		const hit = line.Magnitude > 0.1 ? filter.ray(from, line) : undefined;
		const isOn = (body: Body | undefined): boolean =>
			body?.mayBeScenery() === true && isPartOf(hit!.Instance, body.instance);
		if (!hit || isOn(last)) return undefined;
		if (!isOn(first) || filter.allowance <= 0) return hit;
		from = hit.Position.add(line.Unit.mul(0.05));
	}
}

/** A ray does not hit a part that it starts in. The rays of this function start at the goal, so that a solid which holds a point is no wall to it. */
export function isWallBetween(own: Location, goal: Location): boolean {
	const [from, to] = [raise(eyesOf(goal), -goal.drop), raise(eyesOf(own), -own.drop)];
	const filter = own.body!.walkingFilter();
	const hits = (start: Vector3, finish: Vector3): boolean => !!findWall(start, finish, goal.body, own.body, filter);
	if (!hits(from, to)) return false;
	// Neither a road that has been laid over a marker nor a table that it is under is a wall.
	const knees = own.position.Y - own.body!.standingHeight() + KNEE_STUDS;
	const atKnees = ({ X, Z }: Vector3): Vector3 => new Vector3(X, knees, Z);
	const isAtFeet = from.Y <= knees && from.Y >= knees - LEVEL_STUDS;
	if (isAtFeet) return hits(atKnees(from), atKnees(to));
	if (math.abs(from.Y - to.Y) <= LEVEL_STUDS) return true;
	// The crate or the ledge that one of them stands on is no wall, but the floor between two storeys is.
	const [low, high] = from.Y < to.Y ? [from, to] : [to, from];
	// A walker whose head is partly under a shelf is not beside that.
	const { X, Z } = low === to ? low.add(heading(low, high).mul(HEAD_STUDS)) : low;
	const corner = new Vector3(X, high.Y, Z);
	return hits(from, corner) || hits(corner, to);
}
