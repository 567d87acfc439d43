// A walled yard, and the rigs that live in it.
import { Players, Workspace } from "@rbxts/services";

/** The centre and the size of each part, as x, y and z. */
const SCENERY = [
	[0, -1, 0, 200, 2, 200],
	[0, 6, -60, 122, 12, 2],
	[-60, 6, 0, 2, 12, 122],
	[60, 6, 0, 2, 12, 122],
	// The gateway is between these two.
	[-35, 6, 60, 52, 12, 2],
	[35, 6, 60, 52, 12, 2],
	[0, 6, -10, 40, 12, 2],
];

export function buildYard(): void {
	const yard = new Instance("Folder");
	yard.Name = "Yard";
	for (const [x, y, z, width, height, depth] of SCENERY) {
		const part = new Instance("Part", yard);
		[part.Anchored, part.Size, part.Position] = [true, new Vector3(width, height, depth), new Vector3(x, y, z)];
	}
	const spawn = new Instance("SpawnLocation", yard);
	[spawn.Anchored, spawn.Size, spawn.Position] = [true, new Vector3(6, 1, 6), new Vector3(25, 0.5, 80)];
	yard.Parent = Workspace;
}

export function spawnRig(name: string, position: Vector3): Model {
	const rig = Players.CreateHumanoidModelFromDescriptionAsync(
		new Instance("HumanoidDescription"),
		Enum.HumanoidRigType.R15,
	);
	rig.Name = name;
	rig.PivotTo(new CFrame(position.add(new Vector3(0, 3, 0))));
	rig.Parent = Workspace;
	return rig;
}

/** A stand-in that poses nothing, and works only in Studio. A game has an uploaded animation with a marker called Hit. */
export function createSwing(): Animation {
	const sequence = new Instance("KeyframeSequence");
	sequence.Loop = false;
	const blow = new Instance("Keyframe", sequence);
	blow.Time = 0.3;
	new Instance("KeyframeMarker", blow).Name = "Hit";
	new Instance("Keyframe", sequence).Time = 0.8;
	const swing = new Instance("Animation");
	swing.Name = "Swing";
	swing.AnimationId = game.GetService("KeyframeSequenceProvider").RegisterKeyframeSequence(sequence);
	return swing;
}
