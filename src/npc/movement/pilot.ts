// A body that is under a walk's control: where it is, whether it can move, and the orders that it is given. It asks the
// engine only for the position on each step, and for the rest once a second or when the body is not keeping pace.
import { Slot } from "../../core/state";
import { Body, locateBody, Location, Mover } from "../body/body";
import type { Traveller } from "../navigation/navigator";
import { createProfile, Profile } from "../navigation/profile";
import type { NpcTask } from "../npc-task";
import { flatDistance, heading, raise } from "../vectors";
import type { WalkSettings } from "./walk-options";

/** The longest time between two steps of a walk. */
export const STEP_SECONDS = 0.25;
const [REVIEW_SECONDS, QUICK_REVIEW_SECONDS] = [1, 0.2];
/** A body that is this much further on than its speed explains has been teleported or thrown. */
const DISPLACED_STUDS = 2;
/** A body that has had no floor for this long, and is not falling, hovers. It is then walked like any other. */
const HOVER_SECONDS = 0.5;
const MID_AIR = "in mid-air";

export class Pilot implements Traveller {
	readonly body: Body;
	readonly mover: Mover;
	readonly wake: () => void;
	location!: Location;
	feet!: Vector3;
	time = 0;
	speed = 0;
	lead = 0;
	reach = 0;
	/** How far it has moved since the last step, and how far its orders should have taken it. */
	moved = Vector3.zero;
	expectedStuds = 0;
	/** The level direction in which it was last told to go. */
	direction = Vector3.xAxis;
	/** Whether something has teleported or thrown it since the last step. */
	wasDisplaced = false;
	/** Why it could not move when that was last asked. */
	heldBy?: string;
	/** The speed at which it has been told to go. */
	private pace = 0;
	private isDriven = false;
	private reviewedAt = -math.huge;
	private airborne?: { readonly since: number; readonly height: number };
	private knownProfile?: Profile;

	constructor(
		readonly record: NpcTask<unknown>,
		private readonly settings: WalkSettings,
	) {
		this.body = record.body;
		this.wake = () => record.wake();
		this.mover = this.body.createMover({
			speed: settings.speed,
			usesPaths: settings.path !== false,
			scheduler: record.state[Slot.Owner].settings.scheduler,
			wake: this.wake,
		});
	}

	/** Reads where the body is. Returns false if it is dead. */
	update(dt: number): boolean {
		const { body, mover } = this;
		const before = this.location as Location | undefined;
		this.time += dt;
		mover.take();
		this.location = locateBody(body);
		const { position } = this.location;
		this.feet = mover.flies ? position : raise(position, -body.standingHeight());
		this.moved = position.sub(before?.position ?? position);
		this.expectedStuds = this.pace * dt;

		const isOnPace = this.pace > 0 && math.abs(this.moved.Magnitude - this.expectedStuds) <= this.expectedStuds / 3;
		if (this.time - this.reviewedAt >= (isOnPace ? REVIEW_SECONDS : QUICK_REVIEW_SECONDS)) {
			if (!body.isAlive()) return false;
			this.reviewedAt = this.time;
			this.setSpeed(mover.readSpeed());
		}
		const fastest = this.speed * dt + DISPLACED_STUDS;
		// A jump or a fall moves it far in height alone.
		this.wasDisplaced = flatDistance(this.moved, Vector3.zero) > fastest || math.abs(this.moved.Y) > fastest + 100 * dt;
		return true;
	}

	profile(): Profile {
		const { body, speed, mover, settings } = this;
		return (this.knownProfile ??= createProfile(
			body,
			speed,
			mover.readJumpSpeed(),
			settings.path || {},
			settings.links,
		));
	}

	isHeld(): boolean {
		const { time, feet } = this;
		// Just after a teleport, a Humanoid still reports the floor that it had before.
		this.heldBy =
			this.speed === 0 ? "its speed is 0" : (this.mover.findHold() ?? (this.wasDisplaced ? MID_AIR : undefined));
		if (this.heldBy !== MID_AIR) this.airborne = undefined;
		else if (!this.airborne || math.abs(feet.Y - this.airborne.height) > 0.1)
			this.airborne = { since: time, height: feet.Y };
		else if (time - this.airborne.since >= HOVER_SECONDS) this.heldBy = undefined;
		return this.heldBy !== undefined;
	}

	isMoving(): boolean {
		return this.pace > 0;
	}

	isAirborne(): boolean {
		return this.heldBy === MID_AIR;
	}

	onNewWay(): void {
		this.mover.claimPhysics();
	}

	/** Has the body measured again, since it may have grown or lost its jump. */
	forgetProfile(): void {
		this.knownProfile = undefined;
	}

	moveTo(point: Vector3): void {
		[this.pace, this.isDriven] = [this.speed, false];
		this.direction = heading(this.feet, point);
		this.mover.moveTo(point, this.feet);
	}

	/** Goes on at that velocity, or at its full speed if that is less. */
	drive(velocity: Vector3): void {
		[this.pace, this.isDriven] = [math.min(velocity.Magnitude, this.speed), true];
		this.direction = heading(Vector3.zero, velocity);
		this.mover.move(velocity.div(math.max(velocity.Magnitude, this.speed)));
	}

	/** Lets it finish its last order, if that ends at a point. */
	coast(): void {
		if (this.isDriven) this.stop();
		this.pace = 0;
	}

	stop(): void {
		[this.pace, this.isDriven] = [0, false];
		this.mover.stop();
	}

	release(): void {
		[this.pace, this.isDriven, this.reviewedAt] = [0, false, -math.huge];
		this.mover.release();
	}

	private setSpeed(speed: number): void {
		if (speed !== this.speed) this.knownProfile = undefined;
		this.speed = speed;
		// A step comes up to a frame after it is due, so two frames' travel is allowed. A mover with no slack says when it is there.
		this.lead = this.mover.slack > 0 ? this.mover.slack + speed / 30 : 0.01;
		this.reach = this.lead + speed * STEP_SECONDS;
	}
}
