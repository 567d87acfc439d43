// Scenery and rigs, made with Roblox's own API, so that they serve in Studio as in the headless world.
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

let template: Model | undefined;

/** The first call yields. */
export function createRig(x = 0, z = 0, name = "Rig"): Rig {
	template ??= Players.CreateHumanoidModelFromDescriptionAsync(
		new Instance("HumanoidDescription"),
		Enum.HumanoidRigType.R15,
	);
	const model = template.Clone();
	model.Name = name;
	model.PivotTo(new CFrame(x, 3, z));
	model.Parent = Workspace;
	const humanoid = model.FindFirstChildOfClass("Humanoid")!;
	return { model, root: humanoid.RootPart!, humanoid };
}

export function createAnimation(seconds: number, markers: Record<string, number> = {}, loops = false): Animation {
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
