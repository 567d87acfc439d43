// The options of the nodes that walk.
import { checkFunction, checkKeys, checkOptional, refuseValue } from "../../core/validate";
import type { WalkOptions } from "../../types";
import { goalReader, ReadGoal } from "../goal";
import { AMOUNT, optionalReader, Read } from "../per-npc";

export const DEFAULT_WITHIN = 3;
const PATH_PARAMETERS = [
	"AgentRadius",
	"AgentHeight",
	"AgentCanJump",
	"AgentCanClimb",
	"WaypointSpacing",
	"Costs",
	"PathSettings",
];
/** Walks that have no handlers share this table, and so can share their paths. */
const NO_LINKS = {};

/** The options of one walk, with the values of its NPC. */
export interface WalkSettings {
	readonly within: number;
	readonly speed: number | undefined;
	readonly path: AgentParameters | false;
	readonly links: NonNullable<WalkOptions["links"]>;
	readonly readFacing: ReadGoal | undefined;
}

export function walkOptionsReader(
	where: string,
	options: WalkOptions,
	others: ReadonlyArray<string>,
): Read<WalkSettings> {
	checkKeys(where, "option", options, [...others, "speed", "path", "facing", "links"]);
	const readWithin = optionalReader(where, "within", options.within, AMOUNT);
	const readSpeed = optionalReader(where, "speed", options.speed, AMOUNT);
	const readFacing = options.facing === undefined ? undefined : goalReader(where, options.facing, "facing");
	if (options.path !== undefined && options.path !== false)
		checkKeys(where, "path parameter", options.path, PATH_PARAMETERS);
	const path = options.path !== false && { ...options.path };
	checkOptional(where, "links", options.links, "table");
	const links = options.links ? { ...options.links } : NO_LINKS;
	for (const [label, handler] of pairs(links as Map<unknown, unknown>)) {
		if (!typeIs(label, "string")) refuseValue(where, "each key of links", "a link's label", label);
		checkFunction(where, `links.${label}`, handler);
	}
	return (board, agent) => ({
		within: readWithin(board, agent) ?? DEFAULT_WITHIN,
		speed: readSpeed(board, agent),
		path,
		links,
		readFacing,
	});
}
