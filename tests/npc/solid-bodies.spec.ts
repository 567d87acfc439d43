// Bodies that have no Humanoid, and that collide. No physics stops them, so they must keep out of things themselves.
import bt, { Node } from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import {
	createBox,
	createRamp,
	createRig,
	createStairs,
	createWall,
	expectOutcome,
	runOnce,
	studsBetween,
	watch,
} from "../../selftest/world";
import { between, same } from "../support/assert";
import { setUpWorld } from "../support/world";

const { npc } = bt;

/** Runs the walk, and checks that the part is over half a stud deep in the scenery for no more than a few frames. Returns its seconds. */
function expectToKeepOut(part: Part, walk: Node<object, Model>, outcome = "success", agent: Instance = part) {
	const [probe, params] = [new Instance("Part"), new OverlapParams()];
	[probe.Size, params.FilterDescendantsInstances] = [part.Size.sub(Vector3.one).Max(part.Size.mul(0.4)), [agent]];
	const run = runOnce(walk, agent as Model);
	let frames = 0;
	const seconds = watch(15, () => {
		probe.CFrame = part.CFrame;
		if (!Workspace.GetPartsInPart(probe, params).isEmpty()) frames += 1;
		return run.outcome !== undefined;
	});
	same(run.outcome, outcome, `${part.Size} at ${part.Position}: ${run.explain()}`);
	between(frames, 0, 10);
	return seconds;
}

export = () => {
	beforeEach(() => setUpWorld(true));

	it("goes up and down stairs without sinking into them, whatever its shape", () => {
		const top = createStairs(20, 0, 8, 20);
		createWall(top + 15, 0, 30, 30, 8);
		for (const [width, length] of [
			[2, 2],
			[2, 8],
			[6, 2],
		]) {
			const part = createBox(0, 1, 0, width, 2, length);
			for (const goal of [new Vector3(top + 15, 8, 0), Vector3.zero]) expectToKeepOut(part, npc.walkTo(goal));
			between(part.Position.Y, 0.99, 2);
			part.Destroy();
		}
	});

	it("keeps its nose out of a ramp, although its PrimaryPart is at its tail", () => {
		createRamp(19, 0, 16, 8, 16);
		createWall(50, 0, 30, 30, 8);
		const [model, part, root] = [
			new Instance("Model", Workspace),
			createBox(0, 1, 0, 2, 2, 8),
			createBox(0, 0.1, 4, 0.2, 0.2, 0.2),
		];
		[root.CanCollide, part.Parent, root.Parent, model.PrimaryPart] = [false, model, model, root];
		between(expectToKeepOut(part, npc.walkTo(new Vector3(52, 8, 0)), "success", model), 3, 7);
	});

	it("comes down to the floor soon after a step, however far off its next corner is", () => {
		createWall(10, 0, 2, 400, 1);
		const part = createBox(0, 1, 0, 2, 2, 2);
		runOnce(npc.walkTo(new Vector3(200, 0, 0)), part as Instance as Model);
		watch(3, () => part.Position.X > 30);
		between(part.Position.Y, 0.99, 1.25);
	});

	it("gets onto a ramp whose foot is beside the end of a wall", () => {
		// These figures put the corner of its path where it must both brush the wall and rise.
		createRamp(-65.63, 40.74, 20, 8, 6);
		createWall(-29.63, 31.81, 32, 32, 8);
		for (const z of [37.24, 44.24]) createWall(-55.63, z, 18, 1, 40);
		createWall(-65.13, 26.27, 1, 22.93, 40);
		expectToKeepOut(createBox(-74.08, 1, 27.13, 2, 2, 1), npc.walkTo(new Vector3(-36.69, 8, 24.19)));
	});

	it("does not take the floor of a pit for its own, when its first walk begins on the rim", () => {
		createBox(20, 6, 0, 40, 12, 40);
		const part = createBox(-0.3, 13, 0, 2, 2, 2);
		task.wait(2);
		expectToKeepOut(part, npc.walkTo(new Vector3(30, 12, 0)));
		between(part.Position.Y, 12.9, 13.2);
	});

	it("gets round the ends of walls, however small it is", () => {
		createWall(15, -40, 1, 100);
		createWall(30, 40, 1, 100);
		expectToKeepOut(createBox(0, 0.25, 0, 0.5, 0.5, 0.5), npc.walkTo(new Vector3(45, 0, 0)));
	});

	it("takes a door that is only a little wider than its diagonal", () => {
		for (const side of [-1, 1]) createWall(30, 6 + side * 301.75, 1, 600);
		task.wait(2);
		expectToKeepOut(createBox(0, 1, 0, 2, 2, 2), npc.walkTo(new Vector3(60, 0, 0)));
	});

	it("flies no deeper into a corner than its own corners let it", () => {
		createWall(20, 0, 1, 100);
		createWall(0, 20, 100, 1);
		expectToKeepOut(createBox(0, 3, 0, 4, 1, 4), npc.walkTo(new Vector3(40, 3, 40), { path: false }), "failure");
	});

	it("comes within the usual three studs of a rig, if it is as wide as that", () => {
		const [part, rig] = [createBox(0, 1, 0, 2, 2, 2), createRig(30)];
		expectOutcome(runOnce(npc.walkTo(rig.model), part as Instance as Model), "success", 3);
		between(studsBetween(rig.root.Position, part.Position), 2.5, 3);
	});

	it("comes up to a rig, and a rig to it, without shoving that, although it is wider than `within`", () => {
		const [giant, rig] = [createBox(0, 2, 0, 6, 4, 6), createRig(30)];
		expectOutcome(runOnce(npc.walkTo(rig.model), giant as Instance as Model), "success", 3);
		expectOutcome(runOnce(npc.walkTo(giant), createRig(0, 20).model), "success", 3);
		bt.run(npc.follow(rig.model), {}, giant, 10);
		task.wait(3);
		between(studsBetween(rig.root.Position, new Vector3(30, 0, 0)), 0, 0.01);
		between(studsBetween(rig.root.Position, giant.Position), 5, 7);
	});
};
