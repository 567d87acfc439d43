// Assumptions about Humanoids, falling and animation.
import bt from "@rbxts/canopy";
import { Check, WITH_FRAMES, withFrames } from "./check";
import { createAnimation, createFloor, createRig, Rig, studsBetween, watch } from "./world";

const FAR = new Vector3(200, 3, 0);

function standingRig(): Rig {
	createFloor();
	const rig = createRig();
	task.wait(0.5);
	return rig;
}

function endsMove(name: string, interrupt: (rig: Rig) => void): Check {
	return {
		name: `${name} ends a MoveTo, with one MoveToFinished at most`,
		venues: WITH_FRAMES,
		run: () => {
			const rig = standingRig();
			let finishes = 0;
			rig.humanoid.MoveToFinished.Connect(() => (finishes += 1));
			rig.humanoid.MoveTo(FAR);
			assert(rig.humanoid.WalkToPoint === FAR, "MoveTo did not set WalkToPoint");
			task.wait(0.5);
			interrupt(rig);
			const stoppedAt = rig.root.Position;
			task.wait(1);
			assert(studsBetween(rig.root.Position, stoppedAt) < 2 && finishes <= 1, `it fired ${finishes} times`);
			return `it fired ${finishes} times`;
		},
	};
}

export const HUMANOID_CHECKS: ReadonlyArray<Check> = [
	endsMove("a move to its own position", ({ humanoid, root }) => humanoid.MoveTo(root.Position)),
	endsMove("a teleport", ({ root }) => (root.CFrame = root.CFrame.add(new Vector3(0, 0, 10)))),
	{
		name: "Move changes MoveDirection at once",
		venues: WITH_FRAMES,
		run: () => {
			const { humanoid } = standingRig();
			humanoid.Move(Vector3.zAxis);
			assert(humanoid.MoveDirection.Z > 0.9);
		},
	},
	withFrames("a root's CFrame signal fires when a script sets it, and not as the rig walks", () => {
		const { humanoid, root } = standingRig();
		let firings = 0;
		const connection = root.GetPropertyChangedSignal("CFrame").Connect(() => (firings += 1));
		humanoid.MoveTo(FAR);
		task.wait(0.5);
		const whileWalking = firings;
		root.CFrame = root.CFrame.add(Vector3.zAxis);
		task.wait();
		connection.Disconnect();
		assert(whileWalking === 0 && firings === 1, `it fired ${whileWalking} times, and then ${firings}`);
	}),
	withFrames("RootPart is nil once the root, the Humanoid or the Model is destroyed", () => {
		for (const name of ["root", "humanoid", "model"] as const) {
			const rig = standingRig();
			rig[name].Destroy();
			assert(rig.humanoid.RootPart === undefined, `not after its ${name}`);
			rig.model.Destroy();
		}
	}),
	{
		name: "the context of an agent that falls off the map ends",
		venues: WITH_FRAMES,
		run: () => {
			const context = bt.run(bt.wait(99), {}, createRig().model, 10);
			watch(8, () => !context.isRunning());
			assert(!context.isRunning());
		},
	},
	{
		name: "a death halts whileAlive at once",
		venues: WITH_FRAMES,
		run: () => {
			const { model, humanoid } = standingRig();
			let hasEnded = false;
			bt.run(bt.npc.whileAlive(bt.wait(99).finally(() => (hasEnded = true))), {}, model, 1);
			task.wait(1.2);
			humanoid.Health = 0;
			task.wait(0.1);
			assert(hasEnded);
		},
	},
	{
		name: "an animation reaches its marker and stops, and its track is found again by id",
		venues: WITH_FRAMES,
		run: () => {
			const { model, humanoid } = standingRig();
			const animation = createAnimation(0.5, { Hit: 0.25 });
			let hits = 0;
			const context = bt.run(bt.npc.animate(animation, { markers: { Hit: () => (hits += 1) } }).limit(2), {}, model);
			task.wait(3);
			const [entry] = bt.snapshot(context);
			assert(hits === 2 && entry.kind === "limit" && entry.used === 2, `${hits} hits`);
			const track = humanoid.FindFirstChildOfClass("Animator")!.GetTrackByAnimationId(animation.AnimationId);
			assert(track?.IsPlaying === false);
		},
	},
];
