// A body is a Model or a part, as an agent or as a goal. A Humanoid and a plain Model differ only behind this interface.
import { hasContext } from "../../core/model";
import type { SceneryFilter } from "../scenery";
import type { Driver, DriverOptions } from "./driver";

/** Where a body or a point is. */
export interface Location {
	readonly position: Vector3;
	/**
	 * How much lower the position would be if the body were of the usual height. Distances allow for it, so that a giant
	 * can reach a dwarf, and either can reach a tall tree.
	 */
	readonly drop: number;
	readonly body?: Body;
}

/** For each condition that has failed for a body: when, where its goal was, and any wall before that. The record is reused. */
export type FailedTests = WeakMap<object, { at: number; position: Vector3; wall: Instance | undefined }>;

/** The targets to which a body's walks have lately found no way. */
export type Unreached = Map<number, { readonly position: Vector3; readonly at: number }>;

export interface Dimensions {
	/** Half of the width that its paths keep clear. */
	readonly radius: number;
	/** Half of the width with which it collides. */
	readonly coreRadius: number;
	readonly height: number;
	/** How far the floor may rise or fall under a straight walk. */
	readonly step: number;
}

export type Gait = "ground" | "jump" | "fall" | "still";

export interface Body {
	/** The Model, or the part. */
	readonly instance: Instance;
	readonly hasHumanoid: boolean;
	/** Unique, for keys that must not keep the Instance alive. */
	readonly id: number;
	/** Called when a context whose NPC nodes have used it stops. */
	readonly onContextStopped: Set<() => void>;
	readonly unreached: Unreached;
	readonly failedTests: FailedTests;
	/** Keeps the default filter alive for as long as any body is. */
	readonly filter: SceneryFilter;
	isAlive(): boolean;
	/** A part of `isAlive`, for those who ask often. */
	hasHealth(): boolean;
	/** Whether casts may hit it. They never hit a rig. */
	mayBeScenery(): boolean;
	isInGame(): boolean;
	position(): Vector3;
	/** Its position and the way that it faces. */
	frame(): CFrame;
	/** How far its position is above its feet. */
	standingHeight(): number;
	dimensions(): Dimensions;
	/** Half of the size of what is solid round its position. */
	trunk(): Vector3;
	/** Turns it at once, about the vertical only. */
	turnTo(point: Vector3): void;
	/** Returns its Animator, which is made if there is none. */
	animator(): Animator;
	/** Calls `onChange` whenever it may have died. */
	watchHealth(onChange: () => void): RBXScriptConnection;
	/** Calls `onChange` as its movement changes. A body that has no events for that returns no connections. */
	watchGait(onChange: (gait: Gait, speed: number) => void): Array<RBXScriptConnection>;
	/** The collision group with which it meets the scenery and other characters. */
	collisionGroup(): string;
	/** Casts for the scenery that it collides with. */
	walkingFilter(): SceneryFilter;
	/** The room that it takes among other characters. That is 0 for one that does not collide, and for a part that has never moved. */
	contactRadius(): number;
	/** The parts with which it collides. */
	colliders(): Array<BasePart>;
	createDriver(options: DriverOptions): Driver;
	/** Undoes what its walks have left on it for each other. It is called when its context stops. */
	restore(): void;
}

/** How far above the floor the root of a rig of the usual size is. */
export const USUAL_ROOT_HEIGHT = 3;
/** A body that faces this nearly the right way is not turned. */
export const LEAST_TURN = math.rad(1);

export function locateBody(body: Body, position = body.position()): Location {
	return { position, drop: math.max(body.standingHeight() - USUAL_ROOT_HEIGHT, 0), body };
}

export function isInWorkspace({ instance, filter }: Body): boolean {
	return instance.IsDescendantOf(filter.workspace);
}

/** Whether it has a context, and is no player. */
export function isNpc({ instance }: Body): boolean {
	const hasOne = hasContext(instance) || hasContext(instance.FindFirstChildOfClass("Humanoid"));
	return hasOne && !game.GetService("Players").GetPlayerFromCharacter(instance);
}
