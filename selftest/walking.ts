// What an NPC that is built from bt.npc does on its feet.
import bt, { Node } from "@rbxts/canopy";
import { Check, WITH_FRAMES } from "./check";
import { createFloor, createRig, createWall, settle, studsBetween, watch } from "./world";

const { npc } = bt;
const POSTS = [new Vector3(0, 0, 40), new Vector3(0, 0, -40)];

function crossOpenGround(rate: number): Check {
	return {
		name: `100 studs of open ground take under 7 s at ${rate === 0 ? "every frame" : `${rate} Hz`}`,
		venues: WITH_FRAMES,
		run: () => {
			createFloor();
			const { model, root } = settle(createRig());
			const goal = new Vector3(100, 0, 0);
			let began: number | undefined;
			bt.run(npc.walkTo(goal).serve(bt.poll(99, () => (began = os.clock()))), {}, model, rate);
			watch(9, () => studsBetween(root.Position, goal) <= 3);
			const seconds = os.clock() - began!;
			assert(seconds < 7, `${seconds} s`);
			return "%.2f s".format(seconds);
		},
	};
}

function studsCovered(tree: Node<unknown, Model>, x: number): number {
	const { model, root } = settle(createRig(x, 0));
	bt.run(tree, {}, model, 10);
	let [studs, last] = [0, root.Position];
	watch(15, () => {
		[studs, last] = [studs + studsBetween(root.Position, last), root.Position];
	});
	model.Destroy();
	return studs;
}

export const WALKING_CHECKS: ReadonlyArray<Check> = [
	...[1, 3, 10, 0].map(crossOpenGround),
	{
		name: "at speed 16 behind a target at 14, a gap of 30 studs is 14 or less after 10 s",
		venues: WITH_FRAMES,
		run: () => {
			createFloor();
			const [chaser, target] = [createRig(), settle(createRig(30, 0))];
			target.humanoid.WalkSpeed = 14;
			bt.run(npc.walkTo("target"), { target: target.model }, chaser.model, 10);
			watch(10, () => target.humanoid.MoveTo(new Vector3(400, 0, 0)));
			const gap = studsBetween(chaser.root.Position, target.root.Position);
			assert(gap <= 14, `${gap} studs`);
			return "%.1f studs".format(gap);
		},
	},
	{
		name: "a new target is turned to within half a second, at 1 Hz",
		venues: WITH_FRAMES,
		run: () => {
			createFloor();
			const [{ model, root }, ahead, behind] = [createRig(), createRig(100, 0), settle(createRig(-100, 0))];
			const { board } = bt.run(npc.walkTo("target"), { target: ahead.model }, model, 1);
			task.wait(2.1);
			board.target = behind.model;
			let furthest = root.Position.X;
			const seconds = watch(2, () => root.Position.X < (furthest = math.max(furthest, root.Position.X)) - 0.1);
			assert(seconds < 0.5, `${seconds} s`);
			return "%.2f s".format(seconds);
		},
	},
	{
		name: "beneath an unreachable goal, a patrol covers three quarters of its usual ground",
		venues: WITH_FRAMES,
		run: () => {
			createFloor();
			createWall(60, 0, 10, 10, 40);
			const usual = studsCovered(npc.patrol(POSTS), 0);
			const part = studsCovered(bt.priority([npc.walkTo(new Vector3(60, 43, 0)), npc.patrol(POSTS)]), 0) / usual;
			assert(usual > 200 && part >= 0.75, `${part} of ${usual} studs`);
			return "%.0f%%".format(100 * part);
		},
	},
	{
		name: "it goes round a high wall, and jumps a low one",
		venues: WITH_FRAMES,
		run: () => {
			createFloor(200);
			createWall(20, 0, 2, 40);
			createWall(40, 0, 2, 200, 4);
			const { model, root } = settle(createRig());
			const goal = new Vector3(60, 0, 0);
			bt.run(npc.walkTo(goal), {}, model, 10);
			assert(watch(10, () => studsBetween(root.Position, goal) <= 3) < 7, `it is at ${root.Position}`);
			assert(!root.GetNetworkOwnershipAuto(), "the server does not own it");
		},
	},
	{
		name: "a pause stands it still at once, and it walks on after resume",
		venues: WITH_FRAMES,
		run: () => {
			createFloor();
			const { model, root } = settle(createRig());
			const context = bt.run(npc.walkTo(new Vector3(200, 0, 0)), {}, model, 10);
			task.wait(1);
			context.pause();
			const pausedAt = root.Position;
			task.wait(3);
			const drift = studsBetween(root.Position, pausedAt);
			context.resume();
			task.wait(1);
			assert(drift < 1.5 && studsBetween(root.Position, pausedAt) > 10, `it drifted ${drift} studs`);
		},
	},
];
