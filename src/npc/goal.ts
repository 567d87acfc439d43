// Goals: checking one, finding where it is now, and measuring the way to it.
import { describeValue } from "../core/naming";
import { refuseValue } from "../core/validate";
import type { Goal, Place } from "../types";
import { findBodyOfPlace, knownBody } from "./body/bodies";
import { Body, locateBody, Location } from "./body/body";
import type { Read } from "./per-npc";
import { castRay, isPartOf, SceneryFilter } from "./scenery";
import { flatDistance, raise } from "./vectors";

const PLACES = "a Vector3, a BasePart, a Model or a Player";
/** A goal within this height of a rig's root counts as level with it. */
const LEVEL_STUDS = 3.5;
const [EYE_STUDS, KNEE_STUDS] = [1.5, 1.25];
/** A line starts this far above a point, which may be on the floor or just in it. */
const POINT_LIFT = 0.5;
/** A line that passes through more of its ends' own parts than this is taken as clear. */
const MAX_OWN_PARTS = 64;

export type ReadGoal = Read<Location | undefined>;

function isPlace(value: unknown): value is Place {
	if (typeIs(value, "Vector3")) return value.Magnitude < math.huge;
	return typeIs(value, "Instance") && (value.IsA("BasePart") || value.IsA("Model") || value.IsA("Player"));
}

/** Returns where a place is now, or nil if there is none or it has left the game. */
export function locate(place: unknown): Location | undefined {
	if (place === undefined || place === false) return undefined;
	if (typeIs(place, "Instance")) {
		const known = knownBody(place);
		if (known?.instance === place && known.isInGame()) return locateBody(known);
		if (place.IsA("Player")) return locate(place.Character);
	}
	if (!isPlace(place)) error(`the goal is ${describeValue(place)}; expected ${PLACES}, or nil`, 0);
	if (typeIs(place, "Vector3")) return { position: place, drop: 0 };
	const body = findBodyOfPlace(place as Model | BasePart);
	return body.isInGame() ? locateBody(body) : undefined;
}

function isGoal(value: unknown): value is Goal {
	return typeIs(value, "function") || typeIs(value, "string") || typeIs(value, "number") || isPlace(value);
}

export function locateGoal(goal: Goal, board: unknown, agent: unknown): Location | undefined {
	if (typeIs(goal, "function")) return locate(goal(board, agent));
	return locate(
		typeIs(goal, "string") || typeIs(goal, "number") ? (board as Record<string | number, unknown>)[goal] : goal,
	);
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
	filter?: SceneryFilter,
): RaycastResult | undefined {
	for (const _part of $range(1, MAX_OWN_PARTS)) {
		const line = to.sub(from);
		const hit = line.Magnitude > 0.1 ? castRay(from, line, filter) : undefined;
		// A rig is a character, which no cast hits.
		const isOn = (body: Body | undefined): boolean =>
			body?.hasHumanoid === false && isPartOf(hit!.Instance, body.instance);
		if (!hit || isOn(last)) return undefined;
		if (!isOn(first)) return hit;
		from = hit.Position.add(line.Unit.mul(0.05));
	}
}

/** A ray does not hit a part that it starts in. The rays of this function start at the goal, so that a solid which holds a point is no wall to it. */
export function isWallBetween(own: Location, goal: Location): boolean {
	const [from, to] = [raise(eyesOf(goal), -goal.drop), raise(eyesOf(own), -own.drop)];
	if (!findWall(from, to, goal.body, own.body)) return false;
	// Neither a road that has been laid over a marker nor a table that it is under is a wall.
	const knees = own.position.Y - own.body!.standingHeight() + KNEE_STUDS;
	const atKnees = ({ X, Z }: Vector3): Vector3 => new Vector3(X, knees, Z);
	const isAtFeet = from.Y <= knees && from.Y >= knees - LEVEL_STUDS;
	if (isAtFeet) return findWall(atKnees(from), atKnees(to), goal.body, own.body) !== undefined;
	if (math.abs(from.Y - to.Y) <= LEVEL_STUDS) return true;
	// The crate or the ledge that one of them stands on is no wall, but the floor between two storeys is.
	const [low, high] = from.Y < to.Y ? [from, to] : [to, from];
	const corner = new Vector3(low.X, high.Y, low.Z);
	return (findWall(from, corner, goal.body, own.body) ?? findWall(corner, to, goal.body, own.body)) !== undefined;
}
