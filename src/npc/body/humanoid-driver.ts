// Walks a Humanoid by `Move` alone. Unlike MoveTo, that has a pace, does not time out, and outlasts a change of CFrame.
import { hasContext } from "../../core/model";
import { onOwnThread } from "../../core/own-thread";
import { Seconds, Studs } from "../tuning";
import type { Body } from "./body";
import type { Driver, DriverOptions, Footing, Hold } from "./driver";
import type { SeatRefusal } from "./seat-refusal";

/** A rig leaves the ground this much faster than its JumpPower. */
const JUMP_BOOST = 1.06;
/** An order that differs from the last by less than this part of the top speed is not worth a call. */
const LEAST_CHANGE = 0.02;
const BACK_AWAY_STUDS = 2;

const FOOTINGS: Readonly<Record<string, Footing | Hold | "in the air" | undefined>> = {
	Jumping: "in the air",
	Freefall: "in the air",
	Swimming: "swimming",
	Climbing: "climbing",
	Seated: "seated",
	Physics: "limp",
	Ragdoll: "limp",
	FallingDown: "limp",
	GettingUp: "limp",
	PlatformStanding: "limp",
};

/** Where a rig that was halted in mid-jump has been sent by `MoveTo`, and when. */
export interface Landing {
	readonly point: Vector3;
	readonly since: number;
}

interface Rig extends Body {
	landing?: Landing;
	readonly humanoid: Humanoid;
	readonly root: BasePart;
	readonly seatRefusal: SeatRefusal;
}

export class HumanoidDriver implements Driver {
	private readonly humanoid: Humanoid;
	private readonly root: BasePart;
	private direction = Vector3.zero;
	private orderedAt = -math.huge;
	/** What WalkToPoint was when it took control. It is nil while it has none. */
	private walkToPoint?: Vector3;
	/** While it has turned AutoRotate off, what that was before. */
	private autoRotateBefore?: boolean;
	/** Where it was last seen, and how far from there its order may take it before the next step. */
	private seenAt = Vector3.zero;
	private reach = 0;
	private teleports?: RBXScriptConnection;

	constructor(
		private readonly rig: Rig,
		private readonly options: DriverOptions,
	) {
		[this.humanoid, this.root] = [rig.humanoid, rig.root];
	}

	take(): void {
		const { root } = this;
		this.walkToPoint = this.humanoid.WalkToPoint;
		this.teleports ??= onOwnThread(() =>
			root.GetPropertyChangedSignal("CFrame").Connect(() => this.stopIfTeleported()),
		);
		// Otherwise a player who comes near is given the rig's physics, and it stutters.
		if (root.CanSetNetworkOwnership()[0] && !game.GetService("Players").GetPlayerFromCharacter(this.rig.instance))
			root.SetNetworkOwner(undefined);
	}

	release(landing: Vector3 | undefined): void {
		const { humanoid } = this;
		if (!this.walkToPoint) return;
		this.teleports?.Disconnect();
		const isObeying = this.isObeying();
		if (isObeying) humanoid.Move(Vector3.zero);
		if (isObeying && landing) {
			humanoid.MoveTo(landing);
			this.rig.landing = { point: landing, since: time() };
		}
		// With no order, a climber would hang where it is.
		if ((isObeying || this.direction === Vector3.zero) && humanoid.GetState() === Enum.HumanoidStateType.Climbing)
			this.letGo();
		[this.walkToPoint, this.teleports, this.direction] = [undefined, undefined, Vector3.zero];
		this.setAutoTurn(true);
		// With no context, the scheduler may have been destroyed.
		if (hasContext(this.rig.instance)) this.rig.seatRefusal.endOnceAtRest(this.options.scheduler);
		else this.setMaySit(true);
	}

	readFrame(): CFrame {
		const frame = this.root.CFrame;
		this.seenAt = frame.Position;
		return frame;
	}

	readTopSpeed(): number {
		return this.humanoid.WalkSpeed;
	}

	readJumpHeight(): number {
		const { humanoid } = this;
		if (!humanoid.GetStateEnabled(Enum.HumanoidStateType.Jumping)) return 0;
		if (!humanoid.UseJumpPower) return humanoid.JumpHeight;
		return (JUMP_BOOST * humanoid.JumpPower) ** 2 / (2 * this.rig.filter.workspace.Gravity);
	}

	readFooting(): Footing | Hold | "in the air" {
		const { root } = this;
		const footing = FOOTINGS[this.humanoid.GetState().Name] ?? "standing";
		if (footing === "seated") return footing;
		const assemblyRoot = root.AssemblyRootPart;
		if (!assemblyRoot) return "not in the Workspace";
		if (assemblyRoot.Anchored) return "anchored";
		return assemblyRoot === root || assemblyRoot.IsDescendantOf(this.rig.instance) ? footing : "carried";
	}

	move({ X, Z }: Vector3, _studs: number, topSpeed: number, repeats: boolean): void {
		const direction = topSpeed > 0 ? new Vector3(X / topSpeed, 0, Z / topSpeed) : Vector3.zero;
		const change = direction.sub(this.direction).Magnitude;
		if (change <= LEAST_CHANGE * direction.Magnitude && !(repeats && direction.Magnitude > 0)) return;
		[this.direction, this.orderedAt, this.rig.landing] = [direction, time(), undefined];
		this.reach = direction.Magnitude * topSpeed * Seconds.Step + Studs.Displaced;
		this.humanoid.Move(direction);
	}

	jump(): void {
		this.humanoid.Jump = true;
	}

	letGo(): void {
		if (this.humanoid.GetStateEnabled(Enum.HumanoidStateType.Jumping)) return this.jump();
		// A climber that is told to back away climbs down.
		const { Position, LookVector } = this.root.CFrame;
		this.humanoid.MoveTo(Position.sub(LookVector.mul(BACK_AWAY_STUDS)));
	}

	setAutoTurn(isOn: boolean): void {
		const before = this.autoRotateBefore;
		if (isOn === (before === undefined)) return;
		this.autoRotateBefore = isOn ? undefined : this.humanoid.AutoRotate;
		if (before ?? this.autoRotateBefore) this.humanoid.AutoRotate = isOn;
	}

	turnsItself(): boolean {
		return this.humanoid.AutoRotate;
	}

	setMaySit(maySit: boolean): void {
		this.rig.seatRefusal.set(!maySit);
	}

	sit(seat: Seat | VehicleSeat): void {
		if (seat.Disabled || seat.Occupant) return;
		this.setMaySit(true);
		(seat as Seat).Sit(this.humanoid);
	}

	/** Its order was for where it was, and might walk it off a ledge before its next step. A script may also set its CFrame only to turn it. */
	private stopIfTeleported(): void {
		if (this.direction === Vector3.zero || this.root.Position.sub(this.seenAt).Magnitude <= this.reach) return;
		this.move(Vector3.zero, 0, 0, false);
		this.options.wake();
	}

	/** Under a select the new branch acts first. If it has already called `MoveTo` or `Move`, a halt must not cancel that. */
	private isObeying(): boolean {
		const { humanoid, direction } = this;
		if (direction.Magnitude === 0) return false;
		// It is zero under a MoveTo.
		const current = humanoid.MoveDirection;
		if (current.Magnitude > 0 && current.Unit.Dot(direction.Unit) > 0.99) return true;
		// Roblox may update MoveDirection a frame late.
		return time() - this.orderedAt < Seconds.Frame && humanoid.WalkToPoint === this.walkToPoint;
	}
}
