// Moves a body that has no Humanoid, by its pivot. No physics stops it, so it looks for the scenery itself.
import { flatten, heading, raise, yawBetween } from "../vectors";
import type { Driver, DriverOptions, Footing } from "./driver";
import { Glider, GliderGroup } from "./gliders";
import { BoxBody, findRoom, SKIN } from "./room";

/** In each frame it makes this part of the turn that is left, for each second of that frame. */
const TURN_RATE = 12;
/** It rises over what is no higher than the steps that a path takes, this much at a time. */
const [HIGHEST_LIFT, LIFT_STUDS] = [1.3, 0.35];
/** It looks no further than it can go in this long, and the walk steps sooner than that. */
const LOOK_SECONDS = 0.4;

const DOWN = new Vector3(0, -1, 0);
/** A body that the game has moved further than this drops its order, which may no longer be safe. */
const TELEPORT_STUDS = 0.5;

/** What the driver needs of a body that has no Humanoid. */
interface MovableBody extends BoxBody {
	readonly instance: Model | BasePart;
	readonly isSolid: boolean;
	hoverHeight(): number;
	setMoving(isMoving: boolean): void;
	prepareToWalk(): void;
}

export class PivotDriver implements Driver, Glider {
	private velocity = Vector3.zero;
	private studsLeft = 0;
	/** Where the body was last seen, or put. */
	private expected = Vector3.zero;
	/** The way that it faces, or is turning to face. */
	private look = Vector3.xAxis;
	private group?: GliderGroup;
	/** The body's position, in the space of its pivot. It is present while the driver has control. */
	private centre?: Vector3;
	/** For a part that holds no others: its CFrame, in the space of its pivot. */
	private partFrame?: CFrame;
	private isAutoTurning = true;

	constructor(
		private readonly body: MovableBody,
		private readonly options: DriverOptions,
	) {}

	take(): void {
		const { body } = this;
		const { instance } = body;
		this.centre = instance.GetPivot().PointToObjectSpace(body.position());
		const isPlainPart = instance.IsA("BasePart") && !instance.FindFirstChildWhichIsA("BasePart", true);
		this.partFrame = isPlainPart ? instance.PivotOffset.Inverse() : undefined;
		body.setMoving(true);
		if (!this.options.flies) body.prepareToWalk();
	}

	release(): void {
		if (!this.centre) return;
		this.group?.remove(this);
		[this.centre, this.group, this.studsLeft, this.isAutoTurning] = [undefined, undefined, 0, true];
		this.body.setMoving(false);
	}

	readFrame(): CFrame {
		const pivot = this.body.instance.GetPivot();
		this.look = pivot.LookVector;
		return pivot.Rotation.add((this.expected = pivot.mul(this.centre!)));
	}

	readTopSpeed(): number {
		return math.huge;
	}

	readJumpHeight(): number {
		return 0;
	}

	readFooting(): Footing {
		return "standing";
	}

	move(velocity: Vector3, studs: number): void {
		[this.velocity, this.studsLeft] = [velocity, velocity.Magnitude > 0 ? studs : 0];
		if (this.studsLeft === 0) return;
		if (this.isAutoTurning && flatten(velocity).Magnitude > 1e-3) this.look = velocity;
		if (this.body.isSolid) this.keepOutOfScenery();
		this.group ??= GliderGroup.add(this, this.options.scheduler);
	}

	jump(): void {}

	letGo(): void {}

	setAutoTurn(isOn: boolean): void {
		this.isAutoTurning = isOn;
	}

	turnsItself(): boolean {
		return true;
	}

	setMaySit(): void {}

	sit(): void {}

	glide(dt: number, parts: Array<BasePart>, frames: Array<CFrame>): void {
		const { body, centre, velocity, partFrame } = this;
		if (this.studsLeft <= 0) return;
		// The pivot is read on each frame, since a write would undo a teleport that the game has made since the last.
		const pivot = body.instance.GetPivot();
		const position = pivot.mul(centre!);
		if (position.sub(this.expected).Magnitude > TELEPORT_STUDS) this.studsLeft = 0;
		const studs = math.min(velocity.Magnitude * dt, this.studsLeft);
		this.expected = position.add(velocity.Unit.mul(studs));
		const angle = this.isAutoTurning ? yawBetween(pivot.LookVector, this.look) : 0;
		const turn = math.abs(angle) > 1e-3 && CFrame.Angles(0, angle * math.min(TURN_RATE * dt, 1), 0);
		// Rounding would otherwise add up, turn by turn, until the frame was no rotation at all.
		const rotation = turn ? turn.mul(pivot.Rotation).Orthonormalize() : pivot.Rotation;
		const moved = rotation.add(this.expected.sub(rotation.mul(centre!)));
		this.studsLeft -= studs;
		if (this.studsLeft <= 0) this.options.wake();
		if (!partFrame) return body.instance.PivotTo(moved);
		parts.push(body.instance as BasePart);
		frames.push(moved.mul(partFrame));
	}

	/** Shortens the order to what is free. Where the way is shut at once, it goes level, up onto a step, down under a ledge, or along the wall. */
	private keepOutOfScenery(): void {
		const { velocity, body, look, options } = this;
		const [position, speed, level] = [this.expected, velocity.Magnitude, flatten(velocity)];
		const wanted = math.min(this.studsLeft, speed * LOOK_SECONDS);
		const isFree = (direction: Vector3, studs: number, facing?: Vector3): boolean => {
			const [room] = findRoom(body, position, direction, studs, facing);
			[this.velocity, this.studsLeft] = [direction.mul(speed), room];
			return room >= math.min(studs, SKIN);
		};
		if (isFree(velocity.Unit, wanted, look) || level.Magnitude < 1e-3) return;
		// On the way up a flight of stairs, its corners may be over a step that is higher than the next one.
		const lift = HIGHEST_LIFT + body.dimensions().coreRadius * math.clamp((2 * velocity.Y) / level.Magnitude, 0, 1);
		const lookAhead = (height: number, facing?: Vector3): [number, Vector3] =>
			findRoom(body, raise(position, height), level.Unit, 2 * SKIN, facing);
		const rises = (facing?: Vector3): boolean =>
			lookAhead(lift, facing)[0] >= SKIN && isFree(Vector3.yAxis, LIFT_STUDS, facing);
		const sinks = (facing?: Vector3): boolean => {
			const hover = body.hoverHeight();
			const depth = findRoom(body, position, DOWN, HIGHEST_LIFT + hover, look)[0] - hover;
			return depth >= SKIN && lookAhead(-depth, facing)[0] >= SKIN && isFree(DOWN, depth, look);
		};
		const getsOn = (facing?: Vector3): boolean =>
			isFree(level.Unit, math.min(wanted, 1), facing) ||
			(velocity.Y < 0 ? sinks(facing) || rises(facing) : rises(facing) || sinks(facing));
		// A path keeps less room than a body that turns may need, so its corners may brush the end of a wall.
		if (getsOn(look) || (!options.flies && getsOn())) return;
		// What it could not step over stops it, or else an overhang that keeps it from rising.
		const [room, above] = lookAhead(lift, look);
		const normal = heading(Vector3.zero, room < SKIN ? above : lookAhead(0, look)[1]);
		const along = level.Unit.sub(normal.mul(level.Unit.Dot(normal) - SKIN));
		const slides = along.Magnitude >= 0.3 && options.isClear(along.Unit);
		if (!slides || !isFree(along.Unit, 1, options.flies ? look : undefined)) this.studsLeft = 0;
	}
}
