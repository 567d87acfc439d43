// What planning knows of a walker: its size, its jump, and the options of its walk.
import type { Body } from "../body/body";
import type { SceneryFilter } from "../scenery";
import { Speed, Studs } from "../tuning";

/** A straight walk needs this part of the room that a path keeps clear, since arms may brush a wall. */
const CLEARANCE = 0.75;

export interface Profile {
	/** For `CreatePath`. */
	readonly parameters: AgentParameters;
	/** What it can do at a pinch: the least radius that it fits, and drops, which the engine offers only with jumps. */
	readonly lastResort: { readonly AgentRadius: number; readonly AgentCanJump: boolean };
	readonly filter: SceneryFilter;
	readonly hasHumanoid: boolean;
	/** How far from a wall a straight walk keeps. */
	readonly clearance: number;
	/** Half of the width with which it collides. */
	readonly radius: number;
	readonly height: number;
	readonly step: number;
	/** Its speed in a jump. */
	readonly speed: number;
	/** 0 if the walker must not jump, and infinite if it glides over any jump. */
	readonly jumpHeight: number;
	/** How far beneath the surface its feet are when it swims. */
	readonly swimDepth: number;
	/** The labels of the links that the walk has a handler for. */
	readonly links: Readonly<Record<string, unknown>>;
	/** Whether some floors are to be avoided. Only a path knows of those, so the walker takes no straight line. */
	readonly hasCosts: boolean;
	/** Walkers with the same key can follow each other's paths. */
	readonly key: string;
}

function roundRadius(radius: number): number {
	return math.max(math.round(radius * 2) / 2, 0.5);
}

export function createProfile(
	body: Body,
	topSpeed: number,
	ownJumpHeight: number,
	given: AgentParameters,
	links: Profile["links"],
): Profile {
	const { radius, coreRadius, height, step } = body.dimensions();
	// Sizes are rounded, so that rigs which differ a little share their paths and the engine's navmesh.
	const parameters = {
		AgentRadius: roundRadius(radius),
		AgentHeight: math.max(math.round(height), 1),
		AgentCanJump: ownJumpHeight > 0,
		PathSettings: { SupportPartialPath: true },
		...given,
	};
	const jumpHeight = !parameters.AgentCanJump ? 0 : body.hasHumanoid ? ownJumpHeight : math.huge;
	const { AgentRadius, AgentHeight, AgentCanClimb, Costs } = parameters;
	const speed = math.min(topSpeed, Speed.Jump);
	// The navmesh of a passage that is just wide enough is in pieces, so the last resort is thinner than the usual path if the body allows.
	const fitting = math.ceil(coreRadius * 2) / 2;
	const squeezed = math.clamp(AgentRadius - 0.5, fitting, fitting + 0.5);
	return {
		parameters,
		lastResort: {
			AgentRadius: given.AgentRadius === undefined ? math.min(squeezed, AgentRadius) : AgentRadius,
			AgentCanJump: given.AgentCanJump ?? body.hasHumanoid,
		},
		filter: body.walkingFilter(),
		hasHumanoid: body.hasHumanoid,
		clearance: math.max(AgentRadius * CLEARANCE, math.min(coreRadius, AgentRadius)),
		radius: coreRadius,
		height: AgentHeight,
		step,
		speed,
		jumpHeight,
		swimDepth: body.hasHumanoid ? body.standingHeight() + Studs.Afloat : 0,
		links,
		hasCosts: Costs !== undefined && next(Costs)[0] !== undefined,
		key: `${AgentRadius} ${AgentHeight} ${AgentCanClimb} ${Costs} ${links} ${math.round(4 * jumpHeight)} ${speed.idiv(4)} ${body.collisionGroup()}`,
	};
}
