// What planning knows of a walker: its size, its jump, and the options of its walk.
import type { Body } from "../body/body";

/** A straight walk needs this part of the room that a path keeps clear, since arms may brush a wall. */
const CLEARANCE = 0.75;

/** A faster rig slows to this speed for a jump, since it cannot brake in the air. */
export const JUMPING_SPEED = 24;

export interface Profile {
	/** For `CreatePath`. */
	readonly parameters: AgentParameters;
	/** How far from a wall a straight walk keeps. */
	readonly clearance: number;
	readonly height: number;
	readonly step: number;
	/** Whether a wall would stop it. If not, it must look for walls more often. */
	readonly isSolid: boolean;
	/** Its speed in a jump. */
	readonly speed: number;
	/** 0 if the walker must not jump, and infinite if it glides over any jump. */
	readonly jumpSpeed: number;
	/** The labels of the links that the walk has a handler for. */
	readonly links: Readonly<Record<string, unknown>>;
	/** Whether some floors are to be avoided. Only a path knows of those, so the walker takes no straight line. */
	readonly hasCosts: boolean;
	/** Walkers with the same key can follow each other's paths. */
	readonly key: string;
}

export function createProfile(
	body: Body,
	speed: number,
	ownJumpSpeed: number,
	given: AgentParameters,
	links: Profile["links"],
): Profile {
	const { radius, coreRadius, height, step } = body.dimensions();
	// Sizes are rounded, so that rigs which differ a little share their paths and the engine's navmesh.
	const parameters = {
		AgentRadius: math.max(math.round(radius * 2) / 2, 0.5),
		AgentHeight: math.max(math.round(height), 1),
		AgentCanJump: ownJumpSpeed > 0,
		PathSettings: { SupportPartialPath: true },
		...given,
	};
	const jumpSpeed = !parameters.AgentCanJump ? 0 : ownJumpSpeed > 0 ? ownJumpSpeed : math.huge;
	const { AgentRadius, AgentHeight, AgentCanClimb, Costs } = parameters;
	return {
		parameters,
		clearance: math.max(AgentRadius * CLEARANCE, math.min(coreRadius, AgentRadius)),
		height: AgentHeight,
		step,
		isSolid: body.hasHumanoid,
		speed: math.min(speed, JUMPING_SPEED),
		jumpSpeed,
		links,
		hasCosts: Costs !== undefined && next(Costs)[0] !== undefined,
		key: `${AgentRadius} ${AgentHeight} ${AgentCanClimb} ${Costs} ${links} ${math.round(jumpSpeed)} ${math.min(speed, JUMPING_SPEED).idiv(4)}`,
	};
}
