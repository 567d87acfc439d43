// Scenery and rigs, made with Roblox's own API, so that they serve in Studio as in the headless world.
import bt, { Node, Outcome, Scheduler } from "@rbxts/canopy";
import { Players, Workspace } from "@rbxts/services";

export function createBox(x: number, y: number, z: number, width: number, height: number, depth: number): Part {
	const part = new Instance("Part");
	part.Anchored = true;
	part.Size = new Vector3(width, height, depth);
	part.Position = new Vector3(x, y, z);
	part.Parent = Workspace;
	return part;
}

/** Its top is at 0. */
export function createFloor(size = 1000): Part {
	return createBox(0, -1, 0, size, 2, size);
}

export function createWall(x: number, z: number, width: number, depth: number, height = 12): Part {
	return createBox(x, height / 2, z, width, height, depth);
}

export interface Rig {
	readonly model: Model;
	readonly root: BasePart;
	readonly humanoid: Humanoid;
}

const templates = new Map<Enum.HumanoidRigType, Model>();

/** The first call for each type of rig yields. */
export function createRig(
	x = 0,
	z = 0,
	name = "Rig",
	scale = 1,
	rigType: Enum.HumanoidRigType = Enum.HumanoidRigType.R15,
): Rig {
	if (!templates.has(rigType)) {
		templates.set(
			rigType,
			Players.CreateHumanoidModelFromDescriptionAsync(new Instance("HumanoidDescription"), rigType),
		);
	}
	const model = templates.get(rigType)!.Clone();
	const humanoid = model.FindFirstChildOfClass("Humanoid")!;
	model.Name = name;
	model.PrimaryPart = humanoid.RootPart;
	if (scale !== 1) model.ScaleTo(scale);
	model.PivotTo(new CFrame(x, 3 * scale, z));
	model.Parent = Workspace;
	return { model, root: humanoid.RootPart!, humanoid };
}

/** Steps that rise by a stud every one and a half, towards +X from `x`. Returns the x at which they end. */
export function createStairs(x: number, z: number, steps: number, width: number): number {
	for (const step of $range(1, steps)) createWall(x + 1.5 * step - 0.75, z, 1.5, width, step);
	return x + 1.5 * steps;
}

/** A slope that rises from the floor at `x`, towards +X. */
export function createRamp(x: number, z: number, length: number, height: number, width: number): void {
	const ramp = new Instance("WedgePart");
	ramp.Anchored = true;
	ramp.Size = new Vector3(width, height, length);
	ramp.CFrame = new CFrame(x + length / 2, height / 2, z).mul(CFrame.Angles(0, math.pi / 2, 0));
	ramp.Parent = Workspace;
}

/** It stands on the floor, and is 2 studs wide. */
export function createTruss(x: number, z: number, height: number): TrussPart {
	const truss = new Instance("TrussPart");
	[truss.Anchored, truss.Size, truss.Position] = [true, new Vector3(2, height, 2), new Vector3(x, height / 2, z)];
	truss.Parent = Workspace;
	return truss;
}

/** Water in Terrain, with 40 studs of rock round it. The rock's top is at 0, and the water's is `bank` below that. */
export function createPool(x: number, z: number, width: number, length: number, depth: number, bank = 0): void {
	const fill = (top: number, bottom: number, margin: number, material: Enum.Material): void => {
		const size = new Vector3(width + 2 * margin, top - bottom, length + 2 * margin);
		Workspace.Terrain.FillBlock(new CFrame(x, (top + bottom) / 2, z), size, material);
	};
	fill(0, -depth - 8, 40, Enum.Material.Rock);
	fill(8, -depth, 0, Enum.Material.Air);
	fill(-bank, -depth, 0, Enum.Material.Water);
}

export function createAnimation(seconds: number, markers: Record<string, number> = {}, loops = false): Animation {
	const sequence = new Instance("KeyframeSequence");
	sequence.Loop = loops;
	// Animations that were made long ago have this priority, which `animate` must raise.
	sequence.Priority = Enum.AnimationPriority.Core;
	new Instance("Keyframe", sequence).Time = seconds;
	for (const [name, at] of pairs(markers)) {
		const keyframe = new Instance("Keyframe", sequence);
		keyframe.Time = at;
		new Instance("KeyframeMarker", keyframe).Name = name;
	}
	const animation = new Instance("Animation");
	animation.AnimationId = game.GetService("KeyframeSequenceProvider").RegisterKeyframeSequence(sequence);
	return animation;
}

/** Along the ground. */
export function studsBetween(a: Vector3, b: Vector3): number {
	return new Vector3(a.X - b.X, 0, a.Z - b.Z).Magnitude;
}

/** Calls `each` on every frame for that long, or until it returns true. Returns the seconds that passed. */
export function watch(seconds: number, each: (dt: number) => boolean | void): number {
	let passed = 0;
	while (passed < seconds) {
		const dt = task.wait();
		passed += dt;
		if (each(dt) === true) break;
	}
	return passed;
}

/** Lets the rig land, and the engine map the scenery. */
export function settle(rig: Rig): Rig {
	task.wait(1);
	return rig;
}

/** Runs a node once. `outcome` is set when it ends. */
export function runOnce(
	node: Node<object, Model>,
	model: Model,
	board: object = {},
	scheduler?: Scheduler,
): { outcome?: Outcome; explain: () => string } {
	const run: ReturnType<typeof runOnce> = { explain: () => bt.explain(context) };
	const root = node.finally((_board, _agent, outcome) => (run.outcome = outcome)).limit(1);
	const context = scheduler ? scheduler.run(root, board, model, 10) : bt.run(root, board, model, 10);
	return run;
}

/** Waits for a run to end, and returns how long that took. */
export function expectOutcome(run: ReturnType<typeof runOnce>, expected: Outcome, seconds: number): number {
	const passed = watch(seconds, () => run.outcome !== undefined);
	assert(run.outcome === expected, `expected ${expected} within ${seconds} s, but ${run.explain()}`);
	return passed;
}

/** GetPlayingAnimationTracks also gives the tracks that have been stopped and are fading out. */
export function playingTracks({ humanoid }: Rig): Array<AnimationTrack> {
	return (
		humanoid
			.FindFirstChildOfClass("Animator")
			?.GetPlayingAnimationTracks()
			.filter((track) => track.IsPlaying) ?? []
	);
}
