// Floors that lie over each other.
import bt from "@rbxts/canopy";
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
import { host, SIGNAL_MODES } from "../support/host";
import { setUpWorld, standOn } from "../support/world";

const { npc } = bt;

export = () => {
	for (const [mode, deferred] of SIGNAL_MODES) {
		describe(`with ${mode} signals`, () => {
			beforeEach(() => setUpWorld(deferred));

			it("turns back at once when it has fallen off a catwalk, and does not run on beneath that", () => {
				createStairs(-18, 0, 12, 8);
				createBox(10, 11.5, 0, 20, 1, 8);
				createBox(94, 11.5, 0, 132, 1, 8);
				const [trapdoor, rig] = [createBox(24, 11.5, 0, 8, 1, 8), createRig(-30, 10)];
				const run = runOnce(npc.walkTo(new Vector3(150, 12, 0)), rig.model);
				watch(10, () => rig.root.Position.X > 22);
				trapdoor.CanCollide = false;
				between(
					watch(1, () => rig.root.Position.Y < 4),
					0,
					0.9,
				);
				trapdoor.CanCollide = true;
				watch(3, () => between(rig.root.Position.X, -40, 32));
				expectOutcome(run, "success", 20);
			});

			it("comes down again when a pad has thrown it onto a higher floor, and does not run on above its route", () => {
				createWall(10, 0, 1, 20);
				const rig = createRig();
				const run = runOnce(npc.walkTo(new Vector3(140, 0, 0)), rig.model);
				watch(10, () => rig.root.Position.X > 29);
				rig.root.AssemblyLinearVelocity = new Vector3(16, 80, 0);
				watch(1, () => rig.root.Position.Y > 17);
				createBox(100, 11.5, 0, 160, 1, 60);
				task.wait(0.6);
				between(rig.root.Position.Y, 14, 16);
				// Its old route leads down the middle, where there is no way off that floor.
				watch(8, () => same(rig.root.Position.Y > 4 && rig.root.Position.X > 120, false));
				expectOutcome(run, "success", 10);
			});

			it("goes up to a player who stands on the very edge of a balcony, and not to the floor beneath", () => {
				createStairs(-18, 0, 12, 8);
				createBox(15, 11.5, 0, 30, 1, 30);
				const [player, rigs] = [standOn(createRig(30.6, 0), 12), [createRig(-30), standOn(createRig(5, 10), 12)]];
				for (const { model } of rigs) bt.run(npc.follow(player.model), {}, model, 10);
				task.wait(10);
				between(player.root.Position.Y, 14.5, 15.5);
				for (const { root } of rigs) between(root.Position.sub(player.root.Position).Magnitude, 2, 6);
			});

			it("goes up to a player who keeps jumping on the very edge of a balcony", () => {
				createStairs(-18, 0, 11, 8);
				createBox(14.25, 10.5, 0, 31.5, 1, 30);
				const [player, { model, root }] = [standOn(createRig(30.4, 0), 11), createRig(50)];
				task.wait(2);
				bt.run(npc.follow(player.model), {}, model, 10);
				watch(15, () => {
					player.humanoid.Jump = true;
				});
				between(root.Position.Y, 13.5, 14.5);
				between(studsBetween(root.Position, player.root.Position), 2, 3.5);
			});

			it("drops beside a player who stands where its path lands, and so do those behind it", () => {
				createWall(-15, 0, 30, 8, 14);
				const player = createRig(3, 0);
				const rigs = [-6, -10, -14, -18].map((x) => standOn(createRig(x), 14));
				for (const { model } of rigs) bt.run(npc.follow(player.model), {}, model, 10);
				const isOnPlayer = ({ root }: Rig) =>
					root.Position.Y < 9 && studsBetween(root.Position, player.root.Position) < 1.8;
				watch(12, () => same(rigs.some(isOnPlayer), false));
				for (const { root } of rigs) between(root.Position.sub(player.root.Position).Magnitude, 2, 7);
			});

			it("drops over the heads of those who are down already, until a whole horde has left a roof", () => {
				createWall(-15, 0, 30, 20, 14);
				const player = createRig(3, 0);
				const rigs = table
					.create(16, 0)
					.map((_, index) => standOn(createRig(-6 - 4 * index.idiv(4), 4 * (index % 4) - 6), 14));
				for (const { model } of rigs) bt.run(npc.follow(player.model), {}, model, 10);
				between(
					watch(30, () => rigs.every(({ root }) => root.Position.Y < 4)),
					3,
					25,
				);
			});

			it("takes the stairs when its goal stands under the hole that its path drops through", () => {
				createStairs(-71, 0, 14, 8);
				createBox(-26.5, 13.5, 0, 47, 1, 40);
				createBox(11.5, 13.5, 0, 17, 1, 40);
				createBox(20.5, 24, 0, 1, 20, 42);
				for (const side of [-1, 1]) {
					createBox(0, 13.5, side * 11.5, 6, 1, 17);
					createBox(-15, 24, side * 20.5, 72, 20, 1);
				}
				const [player, rig] = [createRig(), standOn(createRig(10), 14)];
				between(expectOutcome(runOnce(npc.walkTo(player.model), rig.model), "success", 20), 6, 16);
			});

			it("lets a part glide down a drop in one go", () => {
				createWall(-15, 0, 30, 20, 30);
				const [part, requests] = [createBox(-10, 31, 0, 2, 2, 2), host.counts().pathRequests];
				const walk = npc.walkTo(new Vector3(20, 0, 0), { path: { AgentCanJump: true } });
				expectOutcome(runOnce(walk, part as never), "success", 5);
				same([math.round(part.Position.Y), host.counts().pathRequests - requests], [1, 1]);
			});

			it("does not leave a part hovering after a shallow drop that ends at its goal", () => {
				createWall(-15, 0, 30, 20, 2.2);
				const walk = npc.walkTo(new Vector3(4, 0, 0), { path: { AgentCanJump: true } });
				for (const collides of [true, false]) {
					const part = createBox(-10, 3.2, 0, 2, 2, 2);
					part.CanCollide = collides;
					expectOutcome(runOnce(walk, part as never), "success", 5);
					between(part.Position.Y, 0.9, 1.3);
					part.Destroy();
				}
			});

			it("takes no drop that it could not climb, only to get nearer to a goal that it cannot reach", () => {
				host.unknowns.partialPaths = true;
				for (const x of [0, 80]) createWall(x, 0, 20, 20, 14);
				const rig = standOn(createRig(), 14);
				expectOutcome(runOnce(npc.walkTo(new Vector3(80, 14, 0)), rig.model), "failure", 10);
				between(rig.root.Position.Y, 16, 18);
			});

			it("steps off the head of the player that it follows", () => {
				const [player, rig] = [createRig(), standOn(createRig(0.3), 6)];
				bt.run(npc.follow(player.model), {}, rig.model, 10);
				task.wait(3);
				between(rig.root.Position.Y, 2.5, 3.5);
			});
		});
	}
};
