// How walkers get past other characters: by steering, by another way, by giving way, and last by slipping through.
import bt from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import {
	createBox,
	createRig,
	createWall,
	expectOutcome,
	Rig,
	runOnce,
	studsBetween,
	watch,
} from "../../selftest/world";
import { between, contains, same } from "../support/assert";
import { headless, SIGNAL_MODES } from "../support/host";
import { setUpWorld } from "../support/world";

const { npc } = bt;
const GOAL = new Vector3(60, 0, 0);

/** A wall right across the floor at x = 30, with an opening of that width at z = 0. */
function createPassage(length: number, width: number) {
	return [-1, 1].map((side) => createWall(30, side * (250 + width / 2), length, 500, 20));
}

/** A wall right across the floor at x = 30, with doors of that width at 0 and at `z`. */
function createTwoDoors(z: number, width: number) {
	createWall(30, -250 - width / 2, 1, 500, 20);
	createWall(30, z / 2, 1, z - width, 20);
	createWall(30, z + 250 + width / 2, 1, 500, 20);
}

const countOf = (className: keyof Instances) =>
	Workspace.GetDescendants()
		.filter((instance) => instance.IsA(className))
		.size();

/** Sends each across to the other side. Returns the seconds until all are there, and whether any slipped. */
function cross(rigs: Array<Rig>, most: number) {
	const runs = rigs.map(({ model, root }) => {
		const leave = bt.call(() => model.Destroy());
		return runOnce(bt.sequence([npc.walkTo(new Vector3(60 - root.Position.X, 0, root.Position.Z)), leave]), model);
	});
	let hasSlipped = false;
	const added = Workspace.DescendantAdded.Connect((instance) => (hasSlipped ||= instance.IsA("NoCollisionConstraint")));
	const seconds = watch(most, () => rigs.every(({ model }) => !model.Parent));
	added.Disconnect();
	same(runs.filter(({ outcome }) => outcome === "failure").size(), 0);
	return { seconds, hasSlipped };
}

function createRanks(count: number, x: number, step: number) {
	const rigs = new Array<Rig>();
	for (const index of $range(0, count - 1)) rigs.push(createRig(x + step * index.idiv(5), 4 * (index % 5) - 8));
	return rigs;
}

export = () => {
	for (const [mode, deferred] of SIGNAL_MODES) {
		describe(`with ${mode} signals`, () => {
			beforeEach(() => setUpWorld(deferred));

			it("steers round a row of bystanders without touching them or losing much time", () => {
				const row = [-3.5, 0, 3.5].map((z) => createRig(30, z));
				const { model, root } = createRig();
				const run = runOnce(npc.walkTo(GOAL), model);
				watch(4.2, () => row.forEach((other) => between(studsBetween(root.Position, other.root.Position), 2.1, 99)));
				same(run.outcome, "success");
			});

			it("passes one who comes the other way on the right, without touching", () => {
				const [east, west] = [createRig(), createRig(60, 0)];
				const runs = [runOnce(npc.walkTo(GOAL), east.model), runOnce(npc.walkTo(Vector3.zero), west.model)];
				watch(3, () => east.root.Position.X > west.root.Position.X);
				between(east.root.Position.Z - west.root.Position.Z, 2.1, 5);
				for (const run of runs) expectOutcome(run, "success", 2.2);
			});

			for (const [count, width] of [
				[2, 10],
				[4, 6],
				[8, 5],
				[8, 10],
			]) {
				it(`takes another door when ${count} crowd at a shut one, ${width} wide, that paths lead through`, () => {
					createWall(30, -250 - width / 2, 1, 500, 20);
					createWall(30, (27 + width / 2) / 2, 1, 27 - width / 2, 20);
					createWall(30, 283, 1, 500, 20);
					new Instance("PathfindingModifier", createWall(30, 0, 1, width, 20)).PassThrough = true;
					task.wait(2);
					for (const offset of [0, 0.7, 1.4]) {
						const rigs = table.create(count, 0).map((_, index) => createRig(0, 5 * index - 7 + offset));
						between(cross(rigs, 30).seconds, 5, 29);
					}
				});
			}

			it("takes its marker away from a door that a player has left, while it walks on", () => {
				createPassage(1, 4);
				const player = headless.addPlayer().Character!;
				player.PivotTo(new CFrame(30, 3, 0));
				const run = runOnce(npc.walkTo(new Vector3(200, 0, 0)), createRig().model);
				const isMarked = () => Workspace.FindFirstChild("CanopyBarrier") !== undefined;
				between(watch(6, isMarked), 0, 5);
				player.PivotTo(new CFrame(0, 3, 50));
				task.wait(3);
				same([isMarked(), run.outcome === undefined], [false, true]);
				expectOutcome(run, "success", 15);
			});

			it("takes another door when a player stands in the first, and leaves no marker", () => {
				createTwoDoors(32, 4);
				headless.addPlayer().Character!.PivotTo(new CFrame(30, 3, 0));
				const parts = countOf("BasePart");
				const { model } = createRig();
				expectOutcome(runOnce(npc.walkTo(GOAL), model), "success", 12);
				model.Destroy();
				same(countOf("BasePart"), parts);
			});

			it("goes back to slip through an idle NPC in one door, when a player fills the other", () => {
				createTwoDoors(42, 5);
				bt.run(bt.wait(math.huge), {}, createRig(30, 0).model);
				headless.addPlayer().Character!.PivotTo(new CFrame(30, 3, 42));
				expectOutcome(runOnce(npc.walkTo(GOAL), createRig().model), "success", 25);
			});

			it("does not go to and fro between two doors, when it cannot see from either that the other is full", () => {
				createTwoDoors(36, 6);
				// A search of the scenery gets far in a narrow hall.
				createWall(24, 18, 1, 48, 20);
				for (const z of [-6, 42]) createWall(30, z, 12, 1, 20);
				for (const z of [-1.5, 1.5, 34.5, 37.5]) bt.run(bt.wait(math.huge), {}, createRig(30, z).model);
				expectOutcome(runOnce(npc.walkTo(new Vector3(50, 0, 9), { speed: 6 }), createRig(27, 7).model), "success", 25);
			});

			it("does not turn back to a shut door that it has pressed against, when an idle NPC stands in the next", () => {
				createTwoDoors(14, 9);
				new Instance("PathfindingModifier", createWall(30, 0, 1, 9, 20)).PassThrough = true;
				createWall(30, 16.5, 1, 4, 20);
				bt.run(bt.wait(math.huge), {}, createRig(30, 12).model);
				expectOutcome(runOnce(npc.walkTo(new Vector3(50, 0, -9)), createBox(0, 1, 0, 2, 2, 2) as never), "success", 18);
			});

			it("gives up within ten seconds at a player in the only door, whom it names, and never slips through", () => {
				createPassage(1, 4);
				const player = headless.addPlayer().Character!;
				player.PivotTo(new CFrame(30, 3, 0));
				// A context on a player's character does not make it an NPC.
				bt.run(npc.whileAlive(bt.wait(math.huge)), {}, player);
				const { model, root } = createRig(20, 0);
				const run = runOnce(npc.walkTo(GOAL), model);
				task.wait(3);
				contains(run.explain(), "no nearer for ");
				const seconds = watch(9, () => countOf("NoCollisionConstraint") > 0 || run.outcome !== undefined);
				between(seconds, 5, 8);
				same([run.outcome, root.Position.X < 29], ["failure", true]);
				contains(run.explain(), `blocked by ${player.Name}`);
			});

			it("slips through an NPC that stands in the only door, without moving it, and only while they overlap", () => {
				createPassage(1, 4);
				const idler = createRig(30, 0);
				bt.run(npc.whileAlive(bt.wait(math.huge)), {}, idler.model);
				const { model, root } = createRig(20, 0);
				const run = runOnce(npc.walkTo(GOAL), model);
				between(
					watch(9, () => countOf("NoCollisionConstraint") > 0),
					3.5,
					6,
				);
				watch(2, () => root.Position.X > 38);
				same([countOf("NoCollisionConstraint"), idler.root.Position], [0, new Vector3(30, 3, 0)]);
				expectOutcome(run, "success", 2);
			});

			it("slips through an NPC whose tree never walks, and through its own followers", () => {
				createPassage(60, 3.6);
				const idle = createRig(15);
				bt.run(bt.wait(math.huge), {}, idle.humanoid, 10);
				const { model } = createRig(-10);
				expectOutcome(runOnce(npc.walkTo(new Vector3(30, 0, 0)), model), "success", 9);
				idle.model.Destroy();
				bt.run(npc.follow(model, { speed: 0.1 }), {}, createRig(24.5).model, 10);
				task.wait(1);
				expectOutcome(runOnce(npc.walkTo(new Vector3(-10, 0, 0)), model), "success", 14);
			});

			it("ends a slip when either context stops", () => {
				createPassage(1, 4);
				for (const stopped of [0, 1]) {
					const rigs = [createRig(20, 0), createRig(30, 0)];
					const trees = [npc.walkTo(GOAL), npc.whileAlive(bt.wait(math.huge))];
					const contexts = rigs.map(({ model }, index) => bt.run(trees[index], {}, model));
					between(
						watch(9, () => countOf("NoCollisionConstraint") > 0),
						3,
						8,
					);
					contexts[stopped].stop();
					same(countOf("NoCollisionConstraint"), 0);
					for (const { model } of rigs) model.Destroy();
				}
			});

			it("backs out of a corridor that holds one, for one who is further along", () => {
				createPassage(16, 3.8);
				const { seconds, hasSlipped } = cross([createRig(0, 0), createRig(66, 0)], 12);
				between(seconds, 4, 8);
				same(hasSlipped, false);
			});

			it("takes turns at a door with a crowd that comes the other way", () => {
				createPassage(1, 6);
				const { seconds, hasSlipped } = cross([...createRanks(10, 0, -4), ...createRanks(10, 60, 4)], 20);
				between(seconds, 5, 13);
				same(hasSlipped, false);
			});

			it("waits in a queue that moves for as long as that takes", () => {
				createPassage(6, 4);
				const rigs = createRanks(25, 16, -3);
				for (const { humanoid } of rigs) humanoid.WalkSpeed = 4;
				between(cross(rigs, 60).seconds, 15, 55);
			});

			it("goes as far as to touch a goal when `within` is 0, and otherwise pushes none", () => {
				for (const within of [0, undefined]) {
					const [follower, goal] = [createRig(), createRig(20, 0)];
					let touches = 0;
					follower.root.Touched.Connect(() => (touches += 1));
					runOnce(npc.follow(goal.model, { within }), follower.model);
					task.wait(3);
					same([touches > 0, goal.root.Position.X > 20], [within === 0, within === 0]);
					for (const { model } of [follower, goal]) model.Destroy();
				}
			});
		});
	}
};
