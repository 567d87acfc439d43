// Goals that are on furniture or behind it, where the navmesh says little.
import bt from "@rbxts/canopy";
import { createBox, createRig, createWall, expectOutcome, Rig, runOnce, watch } from "../../selftest/world";
import { between, same } from "../support/assert";
import { countOperations, createSeat, setUpWorld, standOn } from "../support/world";

const { npc } = bt;

function expectBite(prey: Rig, { model }: Rig, seconds: number) {
	task.wait(2);
	let bites = 0;
	const attack = bt
		.call(() => {
			bites += 1;
		})
		.cooldown(1)
		.guard(npc.canSee(prey.model, 5));
	const run = runOnce(npc.follow(prey.model).serve(attack), model);
	// One bite may land as it passes by.
	watch(seconds + 2, () => bites === 3);
	same(bites, 3, run.explain());
}

export = () => {
	beforeEach(() => setUpWorld(true));

	it("jumps onto a crate beside the character who stands where its path would land", () => {
		createWall(30, 0, 5, 5, 6);
		expectBite(standOn(createRig(30), 6), createRig(), 6);
	});

	it("jumps onto a platform that its path leads under", () => {
		createBox(30, 5.25, 0, 8, 0.5, 8);
		expectBite(standOn(createRig(30), 5.5), createRig(), 7);
	});

	it("goes round a counter to the character behind it", () => {
		createWall(30, 0, 3, 10, 3.5);
		expectOutcome(runOnce(npc.walkTo(createRig(33).model), createRig().model), "success", 7);
	});

	it("comes to the long side of a fence that a character stands on", () => {
		createWall(30, 0, 12, 1, 3);
		expectBite(standOn(createRig(30), 3), createRig(), 7);
	});

	it("waits in sight of a character that it cannot reach, and not behind the wall, where it would be nearer", () => {
		createWall(34, 0, 1, 30);
		createWall(30, 0, 2.5, 10, 3);
		const zombie = createRig(0, 3);
		expectBite(createRig(32.4), zombie, 6);
		watch(8, () => between(zombie.root.Position.X, 20, 34));
	});

	it("asks little of the engine for a horde round a pillar that has no room on top", () => {
		createWall(0, 0, 2, 2, 6.5);
		const tree = npc.follow(standOn(createRig(), 6.5).model);
		for (const index of $range(1, 20)) runOnce(tree, createRig(20 * math.cos(index), 20 * math.sin(index)).model);
		task.wait(15);
		between(countOperations(() => task.wait(15)) / 20 / 15, 1, 70);
	});

	it("takes turns to search, and does not give up on a platform meanwhile", () => {
		const runs = [-60, -30, 0, 30, 60].map((z) => {
			createBox(30, 5.25, z, 8, 0.5, 8);
			return runOnce(npc.walkTo(new Vector3(30, 5.5, z)), createRig(0, z).model);
		});
		let most = 0;
		watch(12, () => {
			most = math.max(most, runs.filter((run) => run.explain().find("a way round")[0] !== undefined).size());
			return runs.every(({ outcome }) => outcome !== undefined);
		});
		same([most, runs.map(({ outcome }) => outcome!)], [1, runs.map(() => "success")]);
	});

	it("fails, and does not throw, for a part that collides with nothing and has no way up", () => {
		createWall(30, 0, 12, 12, 4);
		const pet = createBox(0, 1, 0, 2, 2, 2);
		pet.CanCollide = false;
		expectOutcome(runOnce(npc.walkTo(new Vector3(30, 4, 0)), pet as never), "failure", 10);
	});

	it("does not take its seat through a thin wall, but walks round that", () => {
		createWall(30, 0, 0.4, 20);
		const seat = createSeat(31.2, 0, 2);
		const { model, humanoid, root } = createRig(28.7, -8);
		task.wait(2);
		const run = runOnce(npc.walkTo(seat, { within: 0, path: false, facing: new Vector3(28.7, 3, 100) }), model);
		watch(6, () => between(root.Position.X, 20, 30));
		same([run.outcome, humanoid.Sit], ["failure", false]);
		expectOutcome(runOnce(npc.walkTo(seat, { within: 0 }), model), "success", 8);
		same(humanoid.SeatPart, seat);
	});

	it("sits on a chair to which its path leads over the table", () => {
		const chair = createSeat(30, 0, 1.7);
		chair.Size = new Vector3(2, 1, 2);
		createBox(30, 3.2, 1.1, 2, 4, 0.3);
		createBox(30, 3, -3.2, 4, 0.5, 4);
		const { model, humanoid } = createRig(51, 7.5);
		expectOutcome(runOnce(npc.walkTo(chair, { within: 0 }), model), "success", 6);
		same(humanoid.SeatPart, chair);
	});

	it("sits on a chair from the table beside it, however small it is", () => {
		const chair = createSeat(26, 0, 1.7);
		chair.Size = new Vector3(2, 0.6, 2);
		createBox(24.9, 3, 0, 0.3, 3, 2);
		createBox(30, 3, 0, 6, 0.5, 6);
		createWall(30, 0, 1, 1, 3);
		task.wait(2);
		for (const scale of [0.75, 0.5]) {
			const { model, humanoid } = createRig(0, 5, "Guest", scale);
			expectOutcome(runOnce(npc.walkTo(chair, { within: 0 }), model), "success", 8);
			same(humanoid.SeatPart, chair);
			model.Destroy();
			task.wait(3);
		}
	});

	it("goes up to a counter from which its goal is in reach, and does not jump that", () => {
		createWall(30, 0, 3, 20, 3.5);
		const cashier = createRig(33);
		task.wait(2);
		for (const walk of [npc.walkTo, npc.follow]) {
			const { model, root } = createRig();
			runOnce(walk(cashier.model, { within: 6.5 }), model);
			watch(6, () => between(root.Position.Y, 2.9, 3.1));
			between(root.Position.X, 26.5, 28.5);
			model.Destroy();
		}
	});
};
