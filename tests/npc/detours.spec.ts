// Ways round characters who stand, and out of places from which a path does not lead.
import bt from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import {
	createBox,
	createRig,
	createStairs,
	createWall,
	expectOutcome,
	Rig,
	runOnce,
	studsBetween,
	watch,
} from "../../selftest/world";
import { between, same } from "../support/assert";
import { host } from "../support/host";
import { setUpWorld, standOn } from "../support/world";

const { npc } = bt;
const GOAL = new Vector3(60, 0, 0);

/** It must arrive without moving any of them, and without a marker, for which the engine would rebuild its navmesh. */
function expectWayRound(standers: Array<Rig>, { model }: Rig, seconds: number, goal = GOAL) {
	const places = standers.map(({ root }) => root.Position);
	const run = runOnce(npc.walkTo(goal), model);
	watch(seconds, () => {
		same(Workspace.FindFirstChild("CanopyBarrier"), undefined);
		return run.outcome !== undefined;
	});
	same(run.outcome, "success", run.explain());
	standers.forEach(({ root }, index) => between(studsBetween(root.Position, places[index]), 0, 0.1));
}

function createArc(x: number, radius: number, halfAngle: number) {
	const rigs = new Array<Rig>();
	for (const angle of $range(-halfAngle, halfAngle, 2.8 / radius))
		rigs.push(createRig(x + radius * math.cos(angle), radius * math.sin(angle)));
	return rigs;
}

export = () => {
	beforeEach(() => setUpWorld(true));

	it("goes round a row whose gaps are too narrow", () => {
		const row = new Array<Rig>();
		for (const z of $range(-14, 14, 3.5)) row.push(createRig(30, z));
		expectWayRound(row, createRig(0, 1), 7);
	});

	it("goes round any number of groups on one walk", () => {
		const groups = new Array<Rig>();
		for (const x of $range(30, 300, 30)) for (const rig of createArc(x, 4, 1.4)) groups.push(rig);
		expectWayRound(groups, createRig(), 40, new Vector3(330, 0, 0));
	});

	it("leaves a horseshoe by its open side", () => expectWayRound(createArc(30, 8, 2.1), createRig(30), 7));

	it("goes round a group on the side that a table does not shut", () => {
		createBox(30, 2.8, 4.5, 3, 0.4, 4);
		expectWayRound([createRig(30, 0.3), createRig(29, -2.3), createRig(27, -4)], createRig(), 6);
	});

	it("comes to a goal from behind, when others stand before it", () => {
		const wall = createArc(0, 3.2, 1.4);
		expectWayRound(wall, createRig(30), 6, Vector3.zero);
	});

	it("does not go round a character by a floor that its costs forbid", () => {
		for (const z of [-12, 12]) createBox(30, -0.4, z, 20, 1, 20).Material = Enum.Material.CrackedLava;
		for (const z of [-261, 261]) createWall(30, z, 1, 478);
		createRig(30).root.Anchored = true;
		const { model, root } = createRig();
		const run = runOnce(npc.walkTo(GOAL, { path: { Costs: { CrackedLava: math.huge } } }), model);
		watch(15, () => {
			between(root.Position.X, 0, 30);
			return run.outcome !== undefined;
		});
		same(run.outcome, "failure");
	});

	it("jumps up elsewhere when somebody stands where it would land", () => {
		createWall(50, 0, 40, 40, 4);
		standOn(createRig(31.5), 4).root.Anchored = true;
		expectOutcome(runOnce(npc.walkTo(new Vector3(50, 4, 0)), createRig().model), "success", 9);
	});

	it("steps off a shelf, although its path starts straight beneath that", () => {
		createBox(0, 5.75, 0, 3, 0.5, 3);
		createWall(30, 0, 1, 40);
		expectOutcome(runOnce(npc.walkTo(GOAL), standOn(createRig(), 6).model), "success", 7);
	});

	it("steps off a platform although it cannot jump, unless its path is not to", () => {
		createWall(0, 0, 12, 12, 3);
		const { model, humanoid } = standOn(createRig(), 3);
		humanoid.SetStateEnabled(Enum.HumanoidStateType.Jumping, false);
		expectOutcome(runOnce(npc.walkTo(GOAL, { path: { AgentCanJump: false } }), model), "failure", 4);
		expectOutcome(runOnce(npc.walkTo(GOAL), model), "success", 6);
	});

	it("comes to a table on which its goal stands, although there are no partial paths", () => {
		host.unknowns.partialPaths = false;
		createWall(30, 0, 1, 40);
		createBox(60, 2.8, 0, 2, 0.4, 2);
		const target = standOn(createRig(60), 3);
		expectOutcome(runOnce(npc.walkTo(target.model, { within: 5 }), createRig().model), "success", 7);
	});

	it("hops up stairs that are too high for its legs", () => {
		createWall(createStairs(10, 0, 6, 16) + 10, 0, 20, 16, 6);
		expectOutcome(runOnce(npc.walkTo(new Vector3(30, 6, 0)), createRig(0, 0, "Mouse", 0.3).model), "success", 15);
	});

	it("leaves its way upstairs when its goal drops to the storey beneath", () => {
		createBox(0, 13.5, 0, 30, 1, 30);
		createWall(-40, 10, 8, 8, 1);
		createStairs(-36, 10, 14, 6);
		const goal = createBox(0, 17, 0, 1, 1, 1);
		goal.CanCollide = false;
		const run = runOnce(npc.walkTo(goal), createRig(20).model);
		task.wait(0.5);
		goal.Position = new Vector3(0, 3, 0);
		expectOutcome(run, "success", 2);
	});

	it("gives up between two doors that open in turn", () => {
		for (const [z, length] of [
			[0, 74],
			[-272, 458],
			[272, 458],
		])
			createWall(30, z, 1, length);
		const doors = [-40, 40].map((z) => createWall(30, z, 0.5, 6));
		doors[0].CanCollide = false;
		const run = runOnce(npc.walkTo(GOAL), createRig().model);
		for (let turns = 0; turns < 20 && run.outcome === undefined; turns++) {
			task.wait(3);
			for (const door of doors) door.CanCollide = !door.CanCollide;
		}
		same(run.outcome, "failure");
	});

	it("gives up when bystanders fill more doors than it can remember, although its goal fidgets", () => {
		for (const z of $range(-72, 72, 24)) createWall(30, z, 1, 20);
		for (const z of [-293, 293]) createWall(30, z, 1, 414);
		for (const z of $range(-84, 84, 24)) createRig(30, z);
		const goal = createBox(70, 1, 0, 1, 1, 1);
		const run = runOnce(npc.walkTo(goal), createRig(10, 0.7).model);
		watch(200, () => {
			goal.Position = new Vector3(70 + math.cos(3 * time()), 1, math.sin(3 * time()));
			return run.outcome !== undefined;
		});
		same(run.outcome, "failure");
	});

	it("gives up on a trampoline", () => {
		const { model, root } = createRig();
		const run = runOnce(npc.walkTo(GOAL), model);
		const seconds = watch(20, () => {
			if (root.Position.Y < 3.5) root.AssemblyLinearVelocity = new Vector3(0, 60, 0);
			if (root.Position.Y > 9) root.CFrame = root.CFrame.Rotation.add(new Vector3(root.Position.X > 0 ? -9 : 9, 8, 0));
			return run.outcome !== undefined;
		});
		same(run.outcome, "failure");
		between(seconds, 5, 12);
	});
};
