// A Model or a part that has no Humanoid.
import { currentFilter, findFloor } from "../scenery";
import { yawBetween } from "../vectors";
import { Body, Dimensions, LEAST_TURN, MEASUREMENT_SECONDS, Mover, MoverOptions } from "./body";
import { PivotMover } from "./pivot-mover";

/** It does not probe the floor as it goes, so it goes straight only where the floor is this near to even. */
const STEP = 0.5;
/** Its paths keep this much more room than its width needs, so that it does not brush through corners. */
const SPARE_STUDS = 0.5;
const HIGHEST_HOVER = 100;

export class PivotBody implements Body {
	readonly hasHumanoid = false;
	readonly filter = currentFilter();
	/** How far above the floor it was when it first walked. It keeps that height. */
	private floorHeight?: number;
	private modifiers?: Array<PathfindingModifier>;
	private readonly model?: Model;
	private size = Vector3.zero;
	private heightAboveBottom = 0;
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
		if (this.hasGainedHumanoid || !this.isInGame()) return false;
		const health = this.instance.GetAttribute("Health");
		return !typeIs(health, "number") || health > 0;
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
		return this.floorHeight ?? this.heightAboveBottom;
	}

	dimensions(): Dimensions {
		const height = this.standingHeight() - this.heightAboveBottom + this.size.Y;
		const radius = math.max(this.size.X, this.size.Z) / 2;
		return { radius: radius + SPARE_STUDS, coreRadius: radius, height: math.max(height, 1), step: STEP };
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
		return "Default";
	}

	createMover(options: MoverOptions): Mover {
		return new PivotMover(this, options);
	}

	/** Before its first walk on a floor, it notes its height, and takes itself out of the navmesh. */
	prepareToWalk(): void {
		if (this.modifiers) return;
		const { instance } = this;
		const position = this.position();
		// What seems to be a floor inside it is another body that was put in the same place.
		this.floorHeight = math.max(
			position.Y - (findFloor(position, 0, HIGHEST_HOVER)?.Y ?? math.huge),
			this.heightAboveBottom,
		);
		// The navmesh leaves out only what has a Humanoid. Without these, it would block its own paths, and others would climb it.
		this.modifiers = [instance, ...instance.GetDescendants()].mapFiltered((part) => {
			if (!part.IsA("BasePart") || !part.CanCollide) return undefined;
			const modifier = new Instance("PathfindingModifier");
			[modifier.PassThrough, modifier.Parent] = [true, part];
			return modifier;
		});
	}

	restore(): void {
		this.modifiers?.forEach((modifier) => modifier.Destroy());
		this.modifiers = this.floorHeight = undefined;
	}

	private measure(): void {
		if (math.abs(os.clock() - this.measuredAt) < MEASUREMENT_SECONDS) return;
		this.measuredAt = os.clock();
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
		const width = math.max(...[right, up, back].map(({ X, Z }) => math.sqrt(X * X + Z * Z)));
		this.size = new Vector3(width, height, width);
		this.heightAboveBottom = this.position().Y - (box.Y - height / 2);
	}
}
