// Senses in a crowd: what they find, and what that costs.
import bt from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { createBox, createWall, studsBetween, watch } from "../../selftest/world";
import { between, contains, same } from "../support/assert";
import { host, seedCount, SIGNAL_MODES } from "../support/host";
import { createLog, forever } from "../support/script";
import { Board, createDummy, startWatcher } from "../support/senses";
import { countOperations, setUpWorld } from "../support/world";

const { npc } = bt;

export = () => {
	for (const [mode, deferred] of SIGNAL_MODES) {
		describe(`with ${mode} signals`, () => {
			beforeEach(() => setUpWorld(deferred));

			it("comes to each of many that are hidden behind posts of their own, although their scores are higher", () => {
				for (const index of $range(1, 60)) {
					const [x, z] = [math.cos(index / 10), math.sin(index / 10)];
					createDummy(40 * x, 40 * z).SetAttribute("Worth", 2);
					createWall(38 * x, 38 * z, 1, 1, 8);
				}
				createDummy(20, 0).SetAttribute("Worth", 1);
				const { board } = startWatcher({ score: (_board, _agent, other) => other.GetAttribute("Worth") as number });
				between(
					watch(9, () => board.target !== undefined),
					0,
					4,
				);
			});

			it("finds one who is visible within two seconds, beyond hundreds who are hidden, with few rays", () => {
				// A wall of one block can be reasoned about. A ball, like a mesh, has to be guessed at.
				for (const shape of [Enum.PartType.Block, Enum.PartType.Ball]) {
					const wall = createBox(0, 3, -20, 30, 30, 30);
					wall.Shape = shape;
					const hidden = new Array<Part>();
					for (const index of $range(0, 299)) hidden.push(createDummy((index % 20) - 10, -37 - index.idiv(20) / 2));
					const { board, after, model } = startWatcher({ range: 90 });
					same(after(1), "nobody");
					const rows = host.countOperations(() => task.wait(4));
					between(
						rows.reduce((sum, { member, count }) => sum + (member === "Workspace.Raycast" ? count : 0), 0) / 4,
						1,
						13,
					);
					const visible = createDummy(80, 0);
					between(
						watch(3, () => board.target !== undefined),
						0,
						2,
					);
					same((board.target as Instance) === visible, true);
					for (const part of [...hidden, visible, wall, model]) part.Destroy();
				}
			});

			it("asks no more of the engine in armies of 400 than in armies of 40, and nothing once nobody looks", () => {
				const [few, many] = [40, 400].map((size) => {
					const contexts = new Array<bt.Context<Board, Part>>();
					for (const [side, tag, enemy] of [
						[1, "East", "West"],
						[-1, "West", "East"],
					] as const) {
						const tree = forever.serve(npc.sense("target", { range: 60, among: enemy }));
						for (const index of $range(0, size - 1)) {
							contexts.push(
								bt.run(tree, {} as Board, createDummy(side * (5 + 2 * (index % 10)), 2 * index.idiv(10), tag), 10),
							);
						}
					}
					task.wait(0.6);
					const operations = countOperations(() => task.wait(1)) / (2 * size);
					same(
						contexts.every(({ board }) => board.target !== undefined),
						true,
					);
					for (const context of contexts) context.stop();
					same(
						countOperations(() => task.wait(1)),
						0,
					);
					for (const { agent } of contexts) agent.Destroy();
					return operations;
				});
				between(few, 20, 80);
				between(many, 20, 1.1 * few);
			});
		});
	}

	it("chooses whom a plain search would, in seeded random crowds that move, die and come and go", () => {
		const log = createLog();
		for (const seed of $range(1, seedCount(20))) {
			const random = new Random(seed);
			const size = [30, 150, 900][seed % 3];
			const somewhere = () =>
				new Vector3(random.NextNumber(-size, size), random.NextNumber(0, 30), random.NextNumber(-size, size));
			const crowd = new Array<Part>();
			const watcher = createBox(0, 0, 0, 1, 1, 1);
			// The tag's index lasts while this sense does, so each round's search is of an index that has been kept up to date.
			const keeper = bt.run(npc.sense("target", { range: 1, among: "Prey" }), {}, watcher);
			for (const _round of $range(1, 5)) {
				for (const _new of $range(1, random.NextInteger(0, 60))) crowd.push(createDummy(0, 0));
				for (const part of crowd) {
					const roll = random.NextNumber();
					if (roll < 0.6 || part.Position.X === 0) part.Position = somewhere();
					else if (roll < 0.7) part.SetAttribute("Health", 0);
					else if (roll < 0.8) part.RemoveTag("Prey");
				}
				watcher.CFrame = new CFrame(somewhere()).mul(CFrame.Angles(0, random.NextNumber(0, 7), 0));
				const [range, angle] = [
					[20, 100, 400, math.huge][random.NextInteger(0, 3)],
					[60, 200, 360][random.NextInteger(0, 2)],
				];
				task.wait(0.6);
				const studsTo = (part: Part) => part.Position.sub(watcher.Position).Magnitude;
				const isInView = (part: Part) =>
					math.deg(watcher.CFrame.LookVector.Angle(part.Position.sub(watcher.Position).mul(new Vector3(1, 0, 1)))) <=
					angle / 2;
				const [expected] = crowd
					.filter(
						(part) =>
							part.HasTag("Prey") && part.GetAttribute("Health") !== 0 && studsTo(part) <= range && isInView(part),
					)
					.sort((a, b) => studsTo(a) < studsTo(b));
				const board: { target?: Part } = {};
				bt.bind(npc.sense("target", { range, angle, sight: false, interval: 0, among: "Prey" }), board, watcher).tick();
				same(board.target?.Position, expected?.Position, `seed ${seed}:`);
				if (expected) log.add(`${studsBetween(expected.Position, watcher.Position) > 16}`);
			}
			keeper.destroy();
			Workspace.ClearAllChildren();
		}
		contains(log.take(), "true", "false");
	});
};
