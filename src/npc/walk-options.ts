// Checks the options of the nodes that walk.
import { checkAmount, checkKeys } from "../core/validate";
import type { WalkOptions } from "../types";

const DEFAULT_WITHIN = 3;
/** A smaller `within` is raised to this, since MoveTo stops about a stud short of its point. */
const LEAST_WITHIN = 1.25;

const PATH_PARAMETERS = [
	"AgentRadius",
	"AgentHeight",
	"AgentCanJump",
	"AgentCanClimb",
	"WaypointSpacing",
	"Costs",
	"PathSettings",
];

export interface WalkSettings extends WalkOptions {
	readonly within: number;
}

export function readWalkOptions(where: string, options: WalkOptions, others: ReadonlyArray<string>): WalkSettings {
	checkKeys(where, "option", options, [...others, "speed", "path"]);
	const { within = DEFAULT_WITHIN, speed, path } = options;
	checkAmount(where, "within", within);
	if (speed !== undefined) checkAmount(where, "speed", speed);
	if (path !== undefined) checkKeys(where, "path parameter", path, PATH_PARAMETERS);
	return { within: math.max(within, LEAST_WITHIN), speed, path: path && { ...path } };
}
