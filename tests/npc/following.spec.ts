import bt from "@rbxts/canopy";
import { FOLLOWING_CHECKS } from "../../selftest/following";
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
import { between, contains, same, throws } from "../support/assert";
import { host, SIGNAL_MODES } from "../support/host";
import { playChecks, setUpWorld } from "../support/world";

const { npc } = bt;

export = () => {
	playChecks(it, FOLLOWING_CHECKS);

	for (const [mode, deferred] of SIGNAL_MODES) {
		describe(`with ${mode} signals`, () => {
			beforeEach(() => setUpWorld(deferred));

			it("keeps between its two distances, backing away while it faces its goal, and fails when that is gone", () => {
				const [soldier, player] = [createRig(), createRig(50, 0)];
				player.humanoid.WalkSpeed = 10;
				const run = runOnce(npc.follow(player.model, { atLeast: 15, within: 25, facing: player.model }), soldier.model);
				task.wait(3);
				for (const x of [-60, 60]) {
					watch(6, () => {
						player.humanoid.MoveTo(new Vector3(x, 0, 0));
						between(studsBetween(soldier.root.Position, player.root.Position), 14, 25);
						between(soldier.root.CFrame.LookVector.X, 0.95, 1);
					});
				}
				player.model.Destroy();
				expectOutcome(run, "failure", 0.3);
			});

			it("comes to rest with the others round one who stands in a corner", () => {
				createWall(42, 0, 1, 60);
				createWall(30, 2, 40, 1);
				const [target, rigs] = [createRig(40), [-3, -6, -9].map((z) => createRig(0, z))];
				for (const { model } of rigs) bt.run(npc.follow(target.model), {}, model, 10);
				task.wait(15);
				const places = rigs.map(({ root }) => root.Position);
				watch(8, () => rigs.forEach(({ root }, index) => between(studsBetween(root.Position, places[index]), 0, 0.3)));
				for (const place of places) between(studsBetween(place, target.root.Position), 2, 6);
			});

			it("leaves its rest when it is thrown, when a place falls free, and when its goal moves on", () => {
				createWall(42, 0, 1, 60);
				createWall(30, 2, 40, 1);
				const [target, rigs] = [createRig(40), table.create(10, 0).map((_, index) => createRig(0, -3 - 3 * index))];
				for (const { model } of rigs) bt.run(npc.follow(target.model), {}, model, 10);
				const gapOf = ({ root }: Rig) => studsBetween(root.Position, target.root.Position);
				const waitAndSort = () => {
					task.wait(12);
					rigs.sort((a, b) => gapOf(a) < gapOf(b));
				};
				waitAndSort();
				rigs.forEach(({ model }, index) => {
					if (gapOf(rigs[index]) > 3) model.PivotTo(new CFrame(-20, 3, -3 * index));
				});
				waitAndSort();
				between(gapOf(rigs[9]), 4, 12);
				while (gapOf(rigs[0]) <= 3) rigs.shift()!.model.Destroy();
				waitAndSort();
				between(gapOf(rigs[0]), 1.9, 3);
				target.model.PivotTo(new CFrame(0, 3, -40));
				waitAndSort();
				for (const rig of rigs) between(gapOf(rig), 2, 7);
			});

			it("comes to rest in a room that is too small for its distance, and in a file behind a wall", () => {
				for (const side of [-1, 1]) {
					createWall(8.5 * side, 0, 1, 18, 20);
					createWall(0, 8.5 * side, 18, 1, 20);
					createWall(39, 4.5 * side, 60, 1, 20);
				}
				task.wait(2);
				const target = createRig(5).model;
				const [archers, zombies] = [[-3, 0, 3].map((z) => createRig(-6, z)), [20, 24, 28, 32].map((x) => createRig(x))];
				for (const { model } of archers) bt.run(npc.follow(target, { atLeast: 20, within: 30 }), {}, model, 10);
				for (const { model } of zombies) bt.run(npc.follow(target), {}, model, 10);
				task.wait(30);
				const places = [...archers, ...zombies].map(({ root }) => ({ root, place: root.Position }));
				watch(10, () => places.forEach(({ root, place }) => between(studsBetween(root.Position, place), 0, 0.5)));
			});

			it("gets past those who keep their distance from its goal", () => {
				for (const z of [-4.5, 4.5]) createWall(0, z, 200, 1, 20);
				task.wait(2);
				const target = createRig();
				for (const x of [-12, -16, -20, -24])
					bt.run(npc.follow(target.model, { atLeast: 15, within: 20 }), {}, createRig(x).model, 10);
				task.wait(6);
				const swordsman = createRig(-55);
				bt.run(npc.follow(target.model), {}, swordsman.model, 10);
				task.wait(9);
				between(studsBetween(swordsman.root.Position, target.root.Position), 2, 3);
			});

			it("does not walk under an owner who jumps on the spot, however small it is", () => {
				const [owner, pet] = [createRig(20), createRig(0, 0, "Pet", 0.6)];
				pet.humanoid.WalkSpeed = 8;
				bt.run(npc.follow(owner.model), {}, pet.model, 10);
				task.wait(4);
				watch(8, () => {
					owner.humanoid.Jump = true;
					between(studsBetween(pet.root.Position, owner.root.Position), 2, 3);
				});
			});

			it("does not back off a ledge", () => {
				createBox(0, -1, 2000, 40, 2, 10);
				const [soldier, player] = [createRig(-10, 2000), createRig(15, 2000)];
				runOnce(npc.follow(player.model, { atLeast: 15, within: 25 }), soldier.model);
				watch(4, () => player.humanoid.MoveTo(new Vector3(-12, 0, 2000)));
				same([soldier.root.Position.Y, soldier.root.Position.X < -16], [3, true]);
			});

			it("waits as near as it can, with few paths, and goes on when the goal comes down", () => {
				createWall(40, 0, 8, 8, 20);
				const [pet, owner] = [createRig(), createRig()];
				owner.model.PivotTo(new CFrame(40, 23, 0));
				const run = runOnce(npc.follow(owner.model), pet.model);
				task.wait(4);
				const requests = host.counts().pathRequests;
				task.wait(12);
				between(host.counts().pathRequests - requests, 2, 5);
				between(studsBetween(pet.root.Position, owner.root.Position), 4, 7);
				contains(run.explain(), "follow Rig: running", "waiting");
				owner.model.PivotTo(new CFrame(60, 3, 0));
				task.wait(3);
				between(studsBetween(pet.root.Position, owner.root.Position), 2, 3);
			});

			it("goes round a wall that its goal stands just behind", () => {
				createWall(1.4, 0, 0.4, 20);
				const [pet, owner] = [createRig(), createRig(2.8, 0)];
				runOnce(npc.follow(owner.model), pet.model);
				task.wait(4);
				same([pet.root.Position.X > 1.6, studsBetween(pet.root.Position, owner.root.Position) <= 3], [true, true]);
			});

			it("spreads followers that do not collide, flying ones too", () => {
				const owner = createRig(30, 0);
				for (const path of [undefined, false] as const) {
					const pets = [1, 2, 3, 4].map(() => createBox(0, path === false ? 20 : 1, 0, 2, 2, 2));
					for (const pet of pets) {
						pet.CanCollide = false;
						bt.run(npc.follow(owner.model, { within: 6, path }), {}, pet, 10);
					}
					task.wait(5);
					for (const pet of pets) {
						between(pet.Position.sub(owner.root.Position).Magnitude, 4, 6.5);
						for (const other of pets) if (other !== pet) between(studsBetween(pet.Position, other.Position), 1.9, 13);
					}
					for (const pet of pets) pet.Destroy();
				}
			});

			it("keeps a running goal in view from every place in the ring", () => {
				const player = createRig(0, -15);
				player.humanoid.WalkSpeed = 12;
				const tree = npc
					.follow("target")
					.serve(npc.sense("target", { range: 60, angle: 140, among: () => [player.model] }));
				const zombies = [0, 1, 2, 3, 4, 5, 6, 7].map((index) =>
					bt.run(tree, {} as { target?: Model }, createRig(3 * index - 10, 0).model, 10),
				);
				for (const { agent } of zombies) agent.FindFirstChildOfClass("Humanoid")!.WalkSpeed = 20;
				task.wait(3);
				watch(20, () => {
					player.humanoid.Move(new Vector3(math.cos(os.clock() / 4), 0, math.sin(os.clock() / 4)));
					same(zombies.filter(({ board }) => !board.target).size(), 0);
				});
				for (const context of zombies) context.stop();
				same(
					zombies.every(({ agent }) => agent.FindFirstChildOfClass("Humanoid")!.AutoRotate),
					true,
				);
			});

			it("lets its owner come up to it, and reaches it on a narrow bridge at any angle", () => {
				const [owner, pets] = [createRig(), [createRig(20, 3), createRig(20, -3)]];
				for (const { model } of pets) bt.run(npc.follow(owner.model, { within: 12 }), {}, model, 10);
				task.wait(2);
				const seconds = watch(3, () => {
					owner.humanoid.MoveTo(pets[0].root.Position);
					return studsBetween(owner.root.Position, pets[0].root.Position) < 4;
				});
				between(seconds, 0.3, 1.5);
				for (const degrees of [0, 15, 30, 45]) {
					const bridge = createBox(0, -1, 2000, 60, 2, 3);
					bridge.CFrame = bridge.CFrame.mul(CFrame.Angles(0, math.rad(degrees), 0));
					const rigs = [0, 15, 20]
						.map((x) => bridge.CFrame.mul(new Vector3(x, 0, 0)))
						.map(({ X, Z }) => createRig(X, Z));
					const goal = rigs.shift()!;
					for (const { model } of rigs) bt.run(npc.follow(goal.model), {}, model, 10);
					task.wait(3);
					watch(4, () => between(studsBetween(rigs[0].root.Position, goal.root.Position), 1.5, 3));
					for (const thing of [bridge, goal.model, ...rigs.map(({ model }) => model)]) thing.Destroy();
				}
			});

			it("does not back into a floor that its costs forbid, nor fly down into the ground", () => {
				createBox(-25, 0, 0, 30, 0.2, 60).Material = Enum.Material.CrackedLava;
				const [soldier, player, bat] = [createRig(), createRig(12, 0), createBox(14, 1, 0, 1, 1, 1)];
				bt.run(
					npc.follow(player.model, { atLeast: 10, within: 14, path: { Costs: { CrackedLava: math.huge } } }),
					{},
					soldier.model,
					10,
				);
				bt.run(npc.follow(player.model, { atLeast: 10, within: 14, path: false }), {}, bat, 10);
				watch(4, () => {
					player.humanoid.MoveTo(new Vector3(-5, 0, 0));
					same([soldier.root.Position.X > -10, bat.Position.Y > 0.9], [true, true]);
				});
			});

			it("refuses distances that contradict each other", () => {
				throws(
					() => npc.follow("target", { atLeast: 5 }),
					"bt.npc.follow",
					"atLeast is 5, which is more than within, 3",
				);
				const tree = npc.follow(Vector3.zero, { atLeast: () => 9, within: 8 });
				throws(() => bt.bind(tree, {}, createRig().model).tick(), "atLeast is 9");
			});
		});
	}
};
