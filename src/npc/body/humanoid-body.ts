// A Model with a Humanoid, R6 or R15, of any size.
import { SceneryFilter, sharedFilter } from "../scenery";
import { Seconds } from "../tuning";
import { flatten, yawBetween } from "../vectors";
import { Body, Dimensions, FailedTests, Gait, LEAST_TURN, Unreached } from "./body";
import type { Driver, DriverOptions } from "./driver";
import { HumanoidDriver, Landing } from "./humanoid-driver";
import { SeatRefusal } from "./seat-refusal";

/** A Humanoid makes these collide, whatever their CanCollide says. */
const TRUNK = new Set(["Head", "Torso", "UpperTorso", "LowerTorso"]);
const HIGHEST_STEP = 2;
/** A jump is over within this time. */
const LANDING_SECONDS = 1.5;

const GAITS: Readonly<Record<string, Gait | undefined>> = {
	Running: "ground",
	Landed: "ground",
	Swimming: "ground",
	Climbing: "ground",
	Jumping: "jump",
	Freefall: "fall",
};

export class HumanoidBody implements Body {
	readonly hasHumanoid = true;
	readonly filter = sharedFilter();
	readonly unreached: Unreached = new Map();
	readonly failedTests: FailedTests = new WeakMap();
	readonly onContextStopped = new Set<() => void>();
	readonly seatRefusal: SeatRefusal;
	landing?: Landing;
	private group = { name: "", readAt: -math.huge };
	private standing = 0;
	private rootSize = Vector3.zero;
	private measuredAt = -math.huge;
	private rootSeenAt = -math.huge;
	private readonly leg?: BasePart;
	private measured?: Dimensions;

	constructor(
		readonly id: number,
		readonly instance: Instance,
		readonly humanoid: Humanoid,
		readonly root: BasePart,
	) {
		this.seatRefusal = new SeatRefusal(humanoid);
		// An R6 rig stands on its legs, and HipHeight is added to those. For R15, HipHeight is the whole of it.
		const leg = humanoid.RigType === Enum.HumanoidRigType.R6 ? instance.FindFirstChild("Left Leg") : undefined;
		this.leg = leg?.IsA("BasePart") ? leg : undefined;
	}

	isAlive(): boolean {
		if (!this.hasHealth()) return false;
		// Several nodes ask in one tick, and a rig rarely loses its root, so one reading serves a whole frame.
		if (this.rootSeenAt !== time() && this.humanoid.RootPart === this.root) this.rootSeenAt = time();
		return this.rootSeenAt === time();
	}

	hasHealth(): boolean {
		return this.humanoid.Health > 0;
	}

	mayBeScenery(): boolean {
		return this.standingHeight() <= this.rootSize.Y / 2;
	}

	isInGame(): boolean {
		return this.root.IsDescendantOf(game);
	}

	position(): Vector3 {
		return this.root.Position;
	}

	frame(): CFrame {
		return this.root.CFrame;
	}

	standingHeight(): number {
		if (math.abs(time() - this.measuredAt) < Seconds.Measurement) return this.standing;
		this.measuredAt = time();
		const size = this.root.Size;
		const standing = this.humanoid.HipHeight + size.Y / 2 + (this.leg?.Size.Y ?? 0);
		if (standing !== this.standing || size !== this.rootSize) this.measured = undefined;
		[this.standing, this.rootSize] = [standing, size];
		return standing;
	}

	dimensions(): Dimensions {
		const standing = this.standingHeight();
		return this.measured ?? (this.measured = this.measure(standing));
	}

	trunk(): Vector3 {
		this.standingHeight();
		return this.rootSize.div(2);
	}

	turnTo(point: Vector3): void {
		const { Position, LookVector } = this.root.CFrame;
		const offset = flatten(point.sub(Position));
		// Turning the root of a rig that sits would turn its seat, and any vehicle, too.
		if (math.abs(yawBetween(LookVector, offset)) < LEAST_TURN || this.humanoid.Sit) return;
		const { landing, humanoid } = this;
		const isLanding = landing && time() - landing.since < LANDING_SECONDS && humanoid.WalkToPoint === landing.point;
		this.root.CFrame = CFrame.lookAt(Position, Position.add(offset));
		// A new CFrame may end a MoveTo, and the rig would then drop into the gap that it is jumping.
		if (isLanding) humanoid.MoveTo(landing.point);
	}

	animator(): Animator {
		return this.humanoid.FindFirstChildOfClass("Animator") ?? new Instance("Animator", this.humanoid);
	}

	watchHealth(onChange: () => void): RBXScriptConnection {
		// HealthChanged is used rather than Died, which fires only in the Workspace, and not if the Dead state is off.
		return this.humanoid.HealthChanged.Connect(onChange);
	}

	watchGait(onChange: (gait: Gait, speed: number) => void): Array<RBXScriptConnection> {
		const { humanoid, root } = this;
		let gait = GAITS[humanoid.GetState().Name] ?? "still";
		let speed = flatten(root.AssemblyLinearVelocity).Magnitude;
		const onSpeed = (latest: number): void => onChange(gait, (speed = latest));
		onChange(gait, speed);
		return [
			humanoid.StateChanged.Connect((_old, state) => onChange((gait = GAITS[state.Name] ?? "still"), speed)),
			humanoid.Running.Connect(onSpeed),
		];
	}

	collisionGroup(): string {
		if (math.abs(time() - this.group.readAt) >= Seconds.Measurement)
			this.group = { name: this.root.CollisionGroup, readAt: time() };
		return this.group.name;
	}

	walkingFilter(): SceneryFilter {
		return sharedFilter(this.collisionGroup());
	}

	contactRadius(): number {
		return this.dimensions().coreRadius;
	}

	colliders(): Array<BasePart> {
		return this.instance
			.GetDescendants()
			.filter((part): part is BasePart => part.IsA("BasePart") && (part.CanCollide || TRUNK.has(part.Name)));
	}

	createDriver(options: DriverOptions): Driver {
		return new HumanoidDriver(this, options);
	}

	restore(): void {
		this.seatRefusal.set(false);
	}

	/** Only the Model's own limbs count. A sword, a hat or an unseen hitbox must not keep it out of doors. */
	private measure(standing: number): Dimensions {
		const frame = this.root.CFrame;
		const coreRadius = math.max(this.rootSize.X, this.rootSize.Z) / 2;
		let [radius, top] = [coreRadius, this.rootSize.Y / 2];
		for (const part of this.instance.GetChildren()) {
			if (!part.IsA("BasePart") || (part.Transparency === 1 && !part.CanCollide)) continue;
			const [offset, size] = [frame.PointToObjectSpace(part.Position), part.Size];
			radius = math.max(radius, math.abs(offset.X) + size.X / 2);
			top = math.max(top, offset.Y + size.Y / 2);
		}
		// An animation may have spread or raised its arms, so these are limited to the proportions of a default rig.
		const height = standing + math.min(top, 2 * math.max(this.rootSize.Y / 2, coreRadius));
		const step = math.clamp(0.9 * (standing - this.rootSize.Y / 2), 0.4, HIGHEST_STEP);
		// A rig with no arms still needs room to spare, or it would catch on corners.
		const spare = math.min(coreRadius, 1);
		return { radius: math.clamp(radius, coreRadius + spare, 2 * coreRadius), coreRadius, height, step };
	}
}
