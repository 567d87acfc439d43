// Moves a body that has no Humanoid, by its pivot. It is a job of its own, since it must move on every frame.
import type { Job } from "../../core/job";
import { countAsCharacter } from "../scenery";
import { raise, yawBetween } from "../vectors";
import type { Body, Mover, MoverOptions } from "./body";

const DEFAULT_SPEED = 16;
/** In each frame it makes this part of the turn that is left, for each second of that frame. */
const TURN_RATE = 12;

export class PivotMover implements Mover, Job {
	dueAt = 0;
	readonly flies: boolean;
	readonly slack = 0;
	private readonly speed: number;
	/** Where the body's position is to go, or else its velocity. */
	private point?: Vector3;
	private velocity?: Vector3;
	/** The body's position, in the space of its pivot. It is present while the mover has control. */
	private centre?: Vector3;
	private turnsItself = true;

	constructor(
		private readonly body: Body & { readonly instance: PVInstance; prepareToWalk(): void },
		private readonly options: MoverOptions,
	) {
		this.flies = !options.usesPaths;
		this.speed = options.speed ?? DEFAULT_SPEED;
	}

	take(): void {
		if (this.centre) return;
		const { body } = this;
		const { instance } = body;
		this.centre = instance.GetPivot().PointToObjectSpace(body.position());
		countAsCharacter(instance, body);
		if (!this.flies) body.prepareToWalk();
	}

	release(): void {
		[this.centre, this.turnsItself] = [undefined, true];
		this.stop();
	}

	setAutoTurn(isOn: boolean): void {
		this.turnsItself = isOn;
	}

	readSpeed(): number {
		return this.speed;
	}

	readJumpSpeed(): number {
		return 0;
	}

	findHold(): undefined {
		return undefined;
	}

	claimPhysics(): void {}

	moveTo(feet: Vector3): void {
		[this.point, this.velocity] = [this.flies ? feet : raise(feet, this.body.standingHeight()), undefined];
		this.options.scheduler.addJob(this, 0);
	}

	move(direction: Vector3): void {
		[this.point, this.velocity] = [undefined, direction.mul(this.speed)];
		this.options.scheduler.addJob(this, 0);
	}

	stop(): void {
		this.point = this.velocity = undefined;
		this.options.scheduler.removeJob(this);
	}

	jump(): boolean {
		return true;
	}

	step(dt: number): number {
		const { body, point, centre } = this;
		// The pivot is read again on each frame, since the game may have moved the body too.
		const pivot = body.instance.GetPivot();
		const position = pivot.mul(centre!);
		let stride = point ? point.sub(position) : this.velocity!.mul(dt);
		const isThere = stride.Magnitude <= this.speed * dt;
		if (!isThere) stride = stride.Unit.mul(this.speed * dt);

		const angle = this.turnsItself ? yawBetween(pivot.LookVector, stride) : 0;
		const turn = math.abs(angle) > 1e-3 && CFrame.Angles(0, angle * math.min(TURN_RATE * dt, 1), 0);
		// Rounding would otherwise add up, turn by turn, until the frame was no rotation at all.
		const rotation = turn ? turn.mul(pivot.Rotation).Orthonormalize() : pivot.Rotation;
		body.instance.PivotTo(rotation.add(position.add(stride).sub(rotation.mul(centre!))));
		if (point && isThere) {
			this.stop();
			this.options.wake();
		}
		return 0;
	}
}
