// What a walk may ask of its body, and tell it. A Humanoid and a plain Model differ only behind this interface.
import type { JobScheduler } from "../../core/job";

/** Why the game is keeping a body from walking. */
export type Hold = "seated" | "anchored" | "carried" | "limp" | "not in the Workspace";
export type Footing = "standing" | "swimming" | "climbing";

export interface DriverOptions {
	readonly scheduler: JobScheduler;
	/** Whether a body with no Humanoid moves in three dimensions. */
	readonly flies: boolean;
	/** Called when the body needs a new order before the walk's next step is due. */
	readonly wake: () => void;
	/** Whether no character is just beside it in that direction. A body with no Humanoid asks before it slides along a wall. */
	readonly isClear: (direction: Vector3) => boolean;
}

export interface Driver {
	/** Takes control of the body. It is called again after the game has held it. */
	take(): void;
	/** Stands the body still, and puts back what has been changed. One in mid-jump goes on to its `landing`. It is safe to call twice. */
	release(landing: Vector3 | undefined): void;

	readFrame(): CFrame;
	/** Its WalkSpeed. That is infinite for a body that has none. */
	readTopSpeed(): number;
	/** 0 if it cannot jump. */
	readJumpHeight(): number;
	readFooting(): Footing | Hold | "in the air";

	/**
	 * Goes at that velocity until the next order. A body with no Humanoid stops after `studs`, and wakes the walk.
	 * A Humanoid is given the velocity as a part of `topSpeed`. With `repeats`, an order that has not changed is given again.
	 */
	move(velocity: Vector3, studs: number, topSpeed: number, repeats: boolean): void;
	jump(): void;
	/** Gets off what it is climbing. */
	letGo(): void;
	/** Says whether the body turns to where it is going, as it does by default. */
	setAutoTurn(isOn: boolean): void;
	/** Whether the game has left the body's turning to the body. */
	turnsItself(): boolean;
	/** Says whether a seat that it touches may take it, as one may by default. */
	setMaySit(maySit: boolean): void;
	/** Takes the seat, if touching that would do so. */
	sit(seat: Seat | VehicleSeat): void;
}
