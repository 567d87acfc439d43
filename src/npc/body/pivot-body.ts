// A Model or a part that has no Humanoid.
import { Movable, noteMovable, SceneryFilter, sharedFilter } from "../scenery";
import { Seconds, Studs } from "../tuning";
import { flatten, raise, rotate, yawBetween } from "../vectors";
import { Body, Dimensions, FailedTests, LEAST_TURN, Unreached } from "./body";
import type { Driver, DriverOptions } from "./driver";
import { PivotDriver } from "./pivot-driver";
import { SKIN } from "./room";

/** It takes the steps that a path does. */
const STEP = 1.05;
/** Its paths keep this much more room than its width needs, so that it does not brush through corners. */
const SPARE_STUDS = 0.5;
const HIGHEST_HOVER = 100;

export class PivotBody implements Body, Movable {
	readonly hasHumanoid = false;
	readonly filter = sharedFilter();
	readonly unreached: Unreached = new Map();
	readonly failedTests: FailedTests = new WeakMap();
	readonly onContextStopped = new Set<() => void>();
	isMoving = false;
	walksOnFloors = false;
	/** Whether any of its parts collided when its latest walk began. */
	isSolid = false;
	/** The filter for its collision group, which is read as each walk begins. */
	private walking = this.filter;
	private group = "Default";
	/** How far above the floor it was when it first walked. It keeps that height. */
	private floorHeight?: number;
	private modifiers = new Array<PathfindingModifier>();
	private readonly model?: Model;
	/** Its width, its height, and its length along the way that it faces. */
	private size = Vector3.zero;
	/** Where the middle of that size is, as seen from its position. */
	private offset = Vector3.zero;
	private measuredAt = -math.huge;
	private hasPrimaryPart = false;
	private hasGainedHumanoid = false;

	constructor(
		readonly id: number,
		readonly instance: Model | BasePart,
	) {
		this.model = instance.IsA("Model") ? instance : undefined;
	}

	isAlive(): boolean {
		this.measure();
		// Once its Model has gained a Humanoid, another body takes over from this one.
		return !this.hasGainedHumanoid && this.isInGame() && this.hasHealth();
	}

	hasHealth(): boolean {
		const health = this.instance.GetAttribute("Health");
		return !typeIs(health, "number") || health > 0;
	}

	mayBeScenery(): boolean {
		return true;
	}

	isInGame(): boolean {
		return this.instance.IsDescendantOf(game);
	}

	position(): Vector3 {
		return this.frame().Position;
	}

	/** A Model with no PrimaryPart keeps its pivot when its parts move, so it is where its bounding box is. */
	frame(): CFrame {
		this.measure();
		return this.model && !this.hasPrimaryPart ? this.model.GetBoundingBox()[0] : this.instance.GetPivot();
	}

	standingHeight(): number {
		this.measure();
		return this.floorHeight ?? this.heightAboveBottom();
	}

	/** The gap that it keeps between its bottom and the floor. */
	hoverHeight(): number {
		return this.standingHeight() - this.heightAboveBottom();
	}

	dimensions(): Dimensions {
		const height = this.hoverHeight() + this.size.Y;
		// It turns as it goes, so it needs room for its corners.
		const coreRadius = flatten(this.size).Magnitude / 2;
		return { radius: coreRadius + SPARE_STUDS, coreRadius, height: math.max(height, 1), step: STEP };
	}

	trunk(): Vector3 {
		this.measure();
		// Its pivot need not be at its middle, so only what is sure to be round that counts.
		const width = math.min(this.size.X, this.size.Z) / 2;
		return new Vector3(width, this.size.Y - this.heightAboveBottom(), width);
	}

	turnTo(point: Vector3): void {
		const [position, pivot] = [this.position(), this.instance.GetPivot()];
		const angle = yawBetween(pivot.LookVector, point.sub(position));
		if (math.abs(angle) < LEAST_TURN) return;
		const turn = CFrame.Angles(0, angle, 0);
		this.instance.PivotTo(turn.mul(pivot.sub(position)).Orthonormalize().add(position));
	}

	animator(): Animator {
		const { instance } = this;
		const controller =
			instance.FindFirstChildWhichIsA("AnimationController", true) ?? new Instance("AnimationController", instance);
		return controller.FindFirstChildOfClass("Animator") ?? new Instance("Animator", controller);
	}

	watchHealth(onChange: () => void): RBXScriptConnection {
		return this.instance.GetAttributeChangedSignal("Health").Connect(onChange);
	}

	watchGait(): Array<RBXScriptConnection> {
		return [];
	}

	collisionGroup(): string {
		return this.group;
	}

	walkingFilter(): SceneryFilter {
		return this.walking;
	}

	/** No physics stops it, so it would shove or lift a rig that it touched. It keeps further off than a rig does. */
	contactRadius(): number {
		return this.isSolid ? this.dimensions().coreRadius + Studs.Margin : 0;
	}

	colliders(): Array<BasePart> {
		const { instance } = this;
		return [instance, ...instance.GetDescendants()].filter(
			(part): part is BasePart => part.IsA("BasePart") && part.CanCollide,
		);
	}

	box(): { readonly size: Vector3; readonly offset: Vector3 } {
		this.measure();
		return { size: this.size, offset: this.offset };
	}

	createDriver(options: DriverOptions): Driver {
		return new PivotDriver(this, options);
	}

	setMoving(isMoving: boolean): void {
		if (isMoving) {
			const [collider] = this.colliders();
			const part = this.model ? (collider ?? this.model.PrimaryPart) : (this.instance as BasePart);
			this.isSolid = collider !== undefined;
			this.group = part?.CollisionGroup ?? "Default";
			this.walking = sharedFilter(this.group, true);
		}
		this.isMoving = isMoving;
		noteMovable(this);
	}

	/** Before its first walk on a floor, it notes its height, and takes itself out of the navmesh. */
	prepareToWalk(): void {
		if (this.walksOnFloors) return;
		this.walksOnFloors = true;
		const [frame, bottom] = [this.frame(), this.heightAboveBottom()];
		const depth = this.walking.floor(frame.Position, 0, HIGHEST_HOVER)?.Distance ?? 0;
		// One that rests on an edge or a slope does not hover, although the floor under its middle is further down.
		const footprint = raise(flatten(this.size), SKIN);
		const hovers = depth > bottom && !this.walking.box(frame, footprint, new Vector3(0, -bottom - SKIN, 0));
		this.floorHeight = hovers ? depth : bottom;
		// The navmesh leaves out only what has a Humanoid. Without these, it would block its own paths, and others would climb it.
		this.modifiers = this.colliders().map((part) => {
			const modifier = new Instance("PathfindingModifier");
			[modifier.PassThrough, modifier.Parent] = [true, part];
			return modifier;
		});
	}

	restore(): void {
		for (const modifier of this.modifiers) modifier.Destroy();
		[this.modifiers, this.floorHeight, this.walksOnFloors] = [[], undefined, false];
	}

	private heightAboveBottom(): number {
		return this.size.Y / 2 - this.offset.Y;
	}

	private measure(): void {
		if (math.abs(time() - this.measuredAt) < Seconds.Measurement) return;
		this.measuredAt = time();
		const { model, instance } = this;
		const [box, size] = model ? model.GetBoundingBox() : [(instance as BasePart).CFrame, (instance as BasePart).Size];
		this.hasGainedHumanoid = model?.FindFirstChildOfClass("Humanoid")?.RootPart !== undefined;
		this.hasPrimaryPart = model?.PrimaryPart !== undefined;
		// The box may be on its side, as a cylinder that stands upright is.
		const [right, up, back] = [
			box.XVector.mul(size.X).Abs(),
			box.YVector.mul(size.Y).Abs(),
			box.ZVector.mul(size.Z).Abs(),
		];
		const height = right.Y + up.Y + back.Y;
		const [width, length] = [math.max(flatten(right).Magnitude, flatten(up).Magnitude), flatten(back).Magnitude];
		this.size = new Vector3(width, height, length > 0.01 ? length : width);
		const frame = this.frame();
		this.offset = rotate(box.Position.sub(frame.Position), yawBetween(Vector3.zAxis.mul(-1), frame.LookVector));
	}
}
