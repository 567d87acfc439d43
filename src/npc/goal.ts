// Goals: checking one, and finding where it is now.
import { findModel } from "../core/model";
import { describeValue } from "../core/naming";
import { checkAmount, refuseValue } from "../core/validate";
import { labelCondition } from "../nodes/condition-labels";
import type { Goal, Place } from "../types";
import { gapOfAgent, usualPosition } from "./rig";

const PLACES = "a Vector3, a BasePart, a Model or a Player";

export type ReadGoal = (board: unknown, agent: unknown) => Place | undefined;

function isPlace(value: unknown): value is Place {
	if (typeIs(value, "Vector3")) return value.Magnitude < math.huge;
	return typeIs(value, "Instance") && (value.IsA("BasePart") || value.IsA("Model") || value.IsA("Player"));
}

function checkFound(value: unknown): Place | undefined {
	if (value === undefined || value === false) return undefined;
	return isPlace(value) ? value : error(`the goal is ${describeValue(value)}; expected ${PLACES}, or nil`, 0);
}

export function goalReader(where: string, goal: Goal): ReadGoal {
	if (typeIs(goal, "function")) return (board, agent) => checkFound(goal(board, agent));
	if (typeIs(goal, "string") || typeIs(goal, "number")) {
		return (board) => checkFound((board as Record<string | number, unknown>)[goal]);
	}
	if (!isPlace(goal)) refuseValue(where, "the goal", `${PLACES}, a key of the board, or a function`, goal);
	return () => goal;
}

/** Returns a goal's text for `explain` and traces, or nil for a function. */
export function describeGoal(goal: Goal): string | undefined {
	return typeIs(goal, "function") ? undefined : tostring(goal);
}

/** Returns the Model or the part that stands for a place, or nil for a point. */
export function bodyOf(place: Place): BasePart | Model | undefined {
	if (typeIs(place, "Vector3")) return undefined;
	return place.IsA("Player") ? place.Character : place;
}

/** Returns where a place is now, or nil if it has left the game. */
export function positionOf(place: Place | undefined): Vector3 | undefined {
	if (place === undefined || typeIs(place, "Vector3")) return place;
	const body = bodyOf(place);
	if (!body?.IsDescendantOf(game)) return undefined;
	if (body.IsA("BasePart")) return body.Position;
	const humanoid = body.FindFirstChildOfClass("Humanoid");
	return humanoid?.RootPart ? usualPosition(humanoid, humanoid.RootPart) : body.GetPivot().Position;
}

export function isWithin(goal: Goal, studs: number): (board: unknown, agent: unknown) => boolean {
	const read = goalReader("bt.npc.isWithin", goal);
	checkAmount("bt.npc.isWithin", "studs", studs);
	// The function is named, since `explain` shows a condition by its function's name.
	function isWithin(board: unknown, agent: unknown): boolean {
		const gap = gapOfAgent(findModel(board, agent), positionOf(read(board, agent)));
		return gap !== undefined && gap <= studs;
	}
	return typeIs(goal, "function") ? isWithin : labelCondition(isWithin, `isWithin ${studs} of ${goal}`);
}
