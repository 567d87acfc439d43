// A body is a Model or a part, as an agent or as a goal. A Humanoid and a plain Model differ only behind these interfaces.
import type { JobScheduler } from "../../core/job";
import type { SceneryFilter } from "../scenery";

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
	/** Keeps the shared filter alive for as long as any body is. */
	readonly filter: SceneryFilter;
	isAlive(): boolean;
	isInGame(): boolean;
	position(): Vector3;
	/** Its position and the way that it faces. */
	frame(): CFrame;
	/** How far its position is above its feet. */
	standingHeight(): number;
	dimensions(): Dimensions;
	/** Turns it at once, about the vertical only. */
	turnTo(point: Vector3): void;
	/** Returns its Animator, which is made if there is none. */
	animator(): Animator;
	/** Calls `onChange` whenever it may have died. */
	watchHealth(onChange: () => void): RBXScriptConnection;
	/** Calls `onChange` as its movement changes. A body that has no events for that returns no connections. */
	watchGait(onChange: (gait: Gait, speed: number) => void): Array<RBXScriptConnection>;
	/** The collision group with which it bumps into other characters. */
	collisionGroup(): string;
	createMover(options: MoverOptions): Mover;
	/** Undoes what its walks have left on it for each other. It is called when its context stops. */
	restore?(): void;
}

export interface MoverOptions {
	readonly speed: number | undefined;
	readonly usesPaths: boolean;
	readonly scheduler: JobScheduler;
	/** Called when the body needs new orders before the walk's next step is due. */
	readonly wake: () => void;
}

/** Moves a body for one walk. Its points are where the body's feet are to be. */
export interface Mover {
	/** Whether it moves in three dimensions. Its feet are then at its position. */
	readonly flies: boolean;
	/** How far short of a point it may stop. */
	readonly slack: number;
	/** Takes control of the body, unless it has control already. */
	take(): void;
	/** Stands the body still, and puts back what `take` changed. It is safe to call twice. */
	release(): void;
	/** Says whether the body turns to where it is going. It does until this is called, and again after `release`. */
	setAutoTurn(isOn: boolean): void;
	readSpeed(): number;
	/** The upward speed of its jump, or 0 if it cannot jump. */
	readJumpSpeed(): number;
	/** Returns why the body cannot walk just now, or nil if it can. */
	findHold(): string | undefined;
	/** Has the server simulate the body. */
	claimPhysics(): void;
	/** Goes to the point, and stops there by itself. `from` is where its feet are. */
	moveTo(point: Vector3, from: Vector3): void;
	/** Goes on in that direction until the next order. Its length, up to 1, is the fraction of full speed. */
	move(direction: Vector3): void;
	stop(): void;
	/** Returns false if it is not on the ground. */
	jump(): boolean;
}

/** How far above the floor the root of a rig of the usual size is. */
export const USUAL_ROOT_HEIGHT = 3;
/** A body's size is read again after this long, since a game may scale it. */
export const MEASUREMENT_SECONDS = 2;
/** A body that faces this nearly the right way is not turned. */
export const LEAST_TURN = math.rad(1);

export function locateBody(body: Body, position = body.position()): Location {
	return { position, drop: math.max(body.standingHeight() - USUAL_ROOT_HEIGHT, 0), body };
}

export function isInWorkspace({ instance, filter }: Body): boolean {
	return instance.IsDescendantOf(filter.workspace);
}
