// Scenery and rigs for the headless world. Every spec's Workspace is cleared after each test.
import { Workspace } from "@rbxts/services";

export function createBox(x: number, y: number, z: number, width: number, height: number, depth: number) {
	const part = new Instance("Part");
	part.Anchored = true;
	part.Size = new Vector3(width, height, depth);
	part.Position = new Vector3(x, y, z);
	part.Parent = Workspace;
	return part;
}

/** Its top is at 0. */
export function createFloor(size = 1000) {
	return createBox(0, -1, 0, size, 2, size);
}

export function createWall(x: number, z: number, width: number, depth: number, height = 12) {
	return createBox(x, height / 2, z, width, height, depth);
}

export function createRig(x = 0, z = 0, name = "Rig") {
	const model = new Instance("Model");
	model.Name = name;
	const root = new Instance("Part", model);
	root.Name = "HumanoidRootPart";
	root.Size = new Vector3(2, 2, 1);
	root.Position = new Vector3(x, 3, z);
	const humanoid = new Instance("Humanoid", model);
	humanoid.HipHeight = 2;
	new Instance("Animator", humanoid);
	model.PrimaryPart = root;
	model.Parent = Workspace;
	return { model, root, humanoid };
}

export type Rig = ReturnType<typeof createRig>;

export function createAnimation(seconds: number, markers: Record<string, number> = {}, loops = false) {
	const sequence = new Instance("KeyframeSequence");
	sequence.Loop = loops;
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
export function studsBetween(a: Vector3, b: Vector3) {
	return new Vector3(a.X - b.X, 0, a.Z - b.Z).Magnitude;
}
