// Walks that start where the navmesh is missing or misleads, and walks whose rigs are teleported to such a place.
import bt from "@rbxts/canopy";
import { createBox, createRig, createWall, expectOutcome, runOnce, studsBetween, watch } from "../../selftest/world";
import { between, same } from "../support/assert";
import { host } from "../support/host";
import { setUpWorld, standOn } from "../support/world";

const { npc } = bt;

/** Steps with nothing beneath them, which rise by a stud every two towards +X, and end at x = 12. */
function createOpenStairs(z: number, height: number) {
	for (const step of $range(1, height)) createBox(11 - 2 * (height - step), step - 0.5, z, 2, 1, 8);
}

export = () => {
	beforeEach(() => setUpWorld(true));

	it("leaves an alley that it has walked into, although that is too narrow for its paths", () => {
		const turn = CFrame.Angles(0, math.rad(20), 0);
		for (const wall of [createWall(2.5, 0, 1, 40), createWall(-8, 9.5, 20, 15), createWall(-8, -9.5, 20, 15)])
			wall.CFrame = turn.mul(wall.CFrame);
		const mouth = turn.mul(new Vector3(-30, 0, 0));
		const { model } = createRig(mouth.X, mouth.Z);
		task.wait(2);
		expectOutcome(runOnce(npc.walkTo(Vector3.zero).limit(1), model), "success", 3);
		expectOutcome(runOnce(npc.walkTo(turn.mul(new Vector3(-30, 0, 25))), model), "success", 5);
	});

	it("wanders off a crate on which it was made, since it can jump back up", () => {
		createWall(0, 0, 3, 3, 4);
		const { model, root } = standOn(createRig(), 4);
		task.wait(2);
		bt.run(npc.wander(25), {}, model, 10, { random: new Random(1) });
		between(
			watch(10, () => studsBetween(root.Position, Vector3.zero) > 6),
			0,
			5,
		);
	});

	it("wanders home from a roof that it has been thrown onto, and stays on one that is its home", () => {
		createWall(20, 0, 10, 10, 12);
		const [thrown, resident] = [createRig(), standOn(createRig(22, 2), 12)];
		task.wait(2);
		for (const { model } of [thrown, resident]) bt.run(npc.wander(25), {}, model, 10, { random: new Random(2) });
		task.wait(0.5);
		thrown.model.PivotTo(new CFrame(18, 15, -2));
		task.wait(10);
		same([thrown.root.Position.Y < 10, resident.root.Position.Y > 14], [true, true]);
	});

	it("does not wander from a rampart into a pen that is level with its home", () => {
		createWall(0, -15.5, 31, 1);
		createWall(0, 15.5, 31, 1);
		createWall(-15.5, 0, 1, 31);
		createWall(19, 0, 8, 32);
		const { model, root } = createRig(26);
		task.wait(2);
		const board = { isFree: true };
		bt.run(npc.wander(40).guard(bt.when("isFree")), board, model, 10, { random: new Random(3) });
		for (const _throw of $range(1, 12)) {
			// Its next walk is to begin up there.
			task.wait(0.2);
			board.isFree = false;
			task.wait(0.2);
			model.PivotTo(new CFrame(19, 15, 0));
			board.isFree = true;
			watch(4, () =>
				same(root.Position.Y < 5 && math.max(math.abs(root.Position.X), math.abs(root.Position.Z)) < 15, false),
			);
		}
	});

	it("steps off a shelf, and leaves by a door that only its narrowest path fits", () => {
		createBox(0, 7.75, 0, 3, 0.5, 3);
		for (const z of [-251.75, 251.75]) createWall(20, z, 1, 500);
		const { model } = standOn(createRig(), 8);
		task.wait(2);
		expectOutcome(runOnce(npc.walkTo(new Vector3(40, 0, 20)), model), "success", 7);
	});

	it("flees down the stairs from a room that is high above the ground", () => {
		host.unknowns.partialPaths = false;
		createBox(0, 29.5, 0, 20, 1, 20);
		for (const [x, z, width, depth] of [
			[10.5, 0, 1, 20],
			[0, -10.5, 20, 1],
			[-10.5, 0, 1, 20],
			[3, 10.5, 14, 1],
		])
			createBox(x, 36, z, width, 12, depth);
		for (const step of $range(1, 29)) createBox(-7, 29.5 - step, 9 + 2 * step, 6, 1, 2);
		const { model } = standOn(createRig(7, 7), 30);
		task.wait(2);
		expectOutcome(runOnce(npc.flee(new Vector3(-3, 33, -4), 90), model), "success", 15);
	});

	it("takes the rest of the stairs after one miss of a jump that its path takes from them", () => {
		createOpenStairs(16, 12);
		createBox(0, 11.5, -4, 40, 1, 32);
		createBox(16, 11.5, 16, 8, 1, 8);
		const { model } = createRig(0, 0, "Cat", 0.4);
		task.wait(2);
		expectOutcome(runOnce(npc.walkTo(new Vector3(0, 12, 0)), model), "success", 25);
	});

	it("jumps the low part of a fence, although it starts at the high part", () => {
		createWall(20, -246, 1, 508, 5.5);
		createWall(20, 254, 1, 492, 2.5);
		const { model, humanoid } = createRig(17.5);
		[humanoid.UseJumpPower, humanoid.JumpHeight] = [false, 3.5];
		task.wait(2);
		expectOutcome(runOnce(npc.walkTo(new Vector3(40, 0, 0)), model), "success", 8);
	});

	it("stops in the frame of a teleport, and does not walk off the pillar on which it is put", () => {
		host.unknowns.cframeFiresChanged = true;
		createWall(0, 30, 2, 2, 120);
		const walk = npc.walkTo(new Vector3(200, 0, 0), { path: { AgentCanJump: false } });
		// One of these comes just after a step.
		for (const seconds of [1, 1.1, 1.2]) {
			const { model, root } = createRig();
			runOnce(walk, model);
			task.wait(seconds);
			model.PivotTo(new CFrame(0, 123, 30));
			watch(2, () => between(root.Position.Y, 122, 124));
			model.Destroy();
		}
	});

	it("takes no more steps for a script that turns the rig on every frame", () => {
		host.unknowns.cframeFiresChanged = true;
		const { model, root } = createRig();
		let reads = 0;
		const goal = () => {
			reads += 1;
			return new Vector3(200, 0, 0);
		};
		runOnce(npc.walkTo(goal), model);
		watch(3, () => {
			root.CFrame = new CFrame(root.Position);
		});
		same([reads < 20, root.Position.X > 45], [true, true], `${reads} reads`);
	});
};
