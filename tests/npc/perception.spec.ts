// Senses in company: several on one key, alerts, teams and scores.
import bt from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { createBox, createRig, createWall, watch } from "../../selftest/world";
import { between, contains, same, throws } from "../support/assert";
import { headless, host, SIGNAL_MODES } from "../support/host";
import { forever } from "../support/script";
import { Board, createPrey, startWatcher } from "../support/senses";
import { setUpWorld } from "../support/world";

const { npc } = bt;

export = () => {
	for (const [mode, deferred] of SIGNAL_MODES) {
		describe(`with ${mode} signals`, () => {
			beforeEach(() => setUpWorld(deferred));

			it("does not strike through a door that shuts, and goes round", () => {
				const [guard, victim] = [createRig(), createRig(10, 0)];
				let hits = 0;
				const strike = bt.sequence([bt.wait(0.3), bt.call(() => (hits += 1))]).guard(npc.canSee(victim.model, 5));
				bt.run(bt.parallel(1, 1)([npc.follow(victim.model), strike.always("success").loop()]), {}, guard.model, 10);
				watch(3, () => hits > 1);
				createWall((guard.root.Position.X + 10) / 2, 0, 0.2, 30);
				task.wait(0.1);
				const before = hits;
				watch(4, () => {
					same(hits, before);
					return guard.root.Position.X > 9;
				});
				task.wait(3);
				between(hits - before, 2, 9);
			});

			it("keeps after one who shoots it from beyond its range, although a bystander is near", () => {
				const { model, after } = startWatcher({});
				const shooter = createPrey(200, 0, "Shooter");
				createPrey(10, 0, "Bystander");
				same(after(), "Bystander");
				for (const _shot of $range(1, 6)) {
					npc.alert(model, shooter.model);
					same([after(0.11), after(0.7), after(0.69)], ["Shooter", "Shooter", "Shooter"]);
				}
				same(after(1), "Bystander");
			});

			it("takes an alert before its first tick, by its Humanoid or by an agent that is a table, and only once", () => {
				const [rig, player, agent] = [createRig(), headless.addPlayer(), {}];
				player.Character!.PivotTo(new CFrame(200, 3, 0));
				for (const name of [rig.humanoid, agent]) {
					const board: Board = {};
					npc.alert(name, player);
					const context = bt.bind(npc.sense("target", { range: 9 }), board, agent, { model: rig.model });
					context.tick();
					same(board.target === player.Character, true);
					context.stop();
					board.target = undefined;
					context.tick();
					same(board.target, undefined);
				}
				throws(() => npc.alert(rig.model, 5 as never), "bt.npc.alert", "the target must be");
			});

			it("alerts only the NPC that is named, among several that share an agent, and keeps no context alive", () => {
				const [shooter, rigs] = [createPrey(200, 0), [createRig(), createRig(9, 0)]];
				const contexts = new WeakSet<bt.Context>();
				const play = () => {
					const squad: { member?: bt.Context } = {};
					const pair = rigs.map(({ model }) =>
						bt.bind(npc.sense("target", { range: 9 }), {} as Board, squad, { model }),
					);
					for (const context of pair) {
						contexts.add((squad.member = context));
						context.tick();
					}
					npc.alert(rigs[0].model, shooter.model);
					for (const context of pair) context.tick();
					same(
						pair.map(({ board }) => board.target !== undefined),
						[true, false],
					);
				};
				play();
				host.collect();
				host.collect();
				same(contexts.size(), 0);
			});

			it("does not take a shooter for food, or a friend for an enemy", () => {
				const [{ model }, shooter, friend] = [createRig(), createPrey(200, 0), createPrey(0, 200, "Friend")];
				const board: Board = {};
				const enemies = npc.sense("target", {
					range: 9,
					among: "Prey",
					filter: (_board, _agent, other) => other.Name !== "Friend",
				});
				bt.run(forever.serve(npc.sense("food", { range: 9, among: "Food" }), enemies), board, model, 10);
				task.wait(0.5);
				npc.alert(model, friend.model);
				task.wait(0.2);
				same(board, {});
				npc.alert(model, shooter.model);
				npc.alert(model, friend.model);
				task.wait(0.2);
				same([board.target === shooter.model, board.food], [true]);
			});

			it("makes one chase of eyes and ears on one key, and holds the foe while either has it", () => {
				const { board, after } = startWatcher({ angle: 90, memory: 0 }, { range: 10, sight: false, memory: 0 });
				const { model } = createPrey(0, -30);
				same(after(), "Prey");
				watch(20, () => same(board.target === model, true));
				model.PivotTo(new CFrame(0, 3, -8));
				task.wait(0.6);
				model.PivotTo(new CFrame(0, 3, 8));
				watch(2, () => same(board.target === model, true));
				model.PivotTo(new CFrame(0, 3, 30));
				same(after(), "nobody");
			});

			it("takes Players, and Models and parts with no Humanoid, for targets, and nothing else", () => {
				const player = headless.addPlayer();
				player.Character!.PivotTo(new CFrame(20, 3, 0));
				const [ofPlayers, ofTagged] = [startWatcher({ among: () => [player] }), startWatcher({})];
				const crate = new Instance("Model", Workspace);
				[createBox(0, 2, 20, 4, 4, 4).Parent, crate.Name] = [crate, "Crate"];
				crate.AddTag("Prey");
				same([ofPlayers.after(), ofTagged.after()], [player.Name, "Crate"]);
				crate.SetAttribute("Health", 0);
				same(ofTagged.after(), "nobody");
				for (const [wrong, named] of [
					[new Instance("Folder"), 'the Folder "Folder"'],
					[5, "5"],
				] as const) {
					const look = npc.sense("target", { range: 9, interval: 0, among: () => [wrong as Instance] });
					throws(() => bt.bind(look, {}, ofTagged.model).tick(), `among gave ${named}, which cannot be a target`);
				}
			});

			it("writes where it last saw its target, and leaves that to the game afterwards", () => {
				const { board, after } = startWatcher({ lastSeen: "seenAt" });
				const { model } = createPrey(20, 0);
				createWall(20, 20, 40, 2);
				same([after(), board.seenAt], ["Prey", new Vector3(20, 3, 0)]);
				model.PivotTo(new CFrame(20, 3, 40));
				same([after(), after(2), board.seenAt], ["Prey", "nobody", new Vector3(20, 3, 0)]);
				board.seenAt = undefined;
				same([after(), board.seenAt], ["nobody"]);
			});

			it("does not give away a hidden target's place after a change of tree", () => {
				const { board, after, context } = startWatcher({ lastSeen: "seenAt" });
				const { model } = createPrey(20, 0);
				after();
				model.PivotTo(new CFrame(150, 3, 0));
				context.setTree(npc.sense("target", { range: 50, among: "Prey", lastSeen: "seenAt" }));
				same([after(), board.seenAt], ["Prey", new Vector3(20, 3, 0)]);
			});

			it("does not take a corpse that has lost its Humanoid for a living Model", () => {
				const { after } = startWatcher({});
				const { humanoid } = createPrey(20, 0);
				same(after(), "Prey");
				humanoid.Destroy();
				after(2);
				host.collect();
				same(after(6), "nobody");
			});

			it("sees through an NPC that is an Actor, and through what its RaycastParams leave out", () => {
				const actor = new Instance("Actor", Workspace);
				const { model } = createRig(10, 0);
				for (const child of model.GetChildren()) child.Parent = actor;
				const glass = createWall(15, 0, 1, 20);
				const sight = new RaycastParams();
				sight.AddToFilter(glass);
				const [plain, own] = [startWatcher({ memory: 0 }), startWatcher({ sight, memory: 0 })];
				createPrey(30, 0);
				same([plain.after(), own.after()], ["nobody", "Prey"]);
				const foliage = createWall(20, 0, 1, 20);
				[foliage.CanCollide, glass.CanCollide] = [false, false];
				same([plain.after(), own.after()], ["Prey", "nobody"]);
			});

			it("takes the highest score, and keeps its target in a tie", () => {
				const { after, context } = startWatcher({
					score: (_board, _agent, other) => other.GetAttribute("Worth") as number,
				});
				const [near, far] = [createPrey(5, 0, "Near").model, createPrey(0, 40, "Far").model];
				const afterWorths = (ofNear: number | string, ofFar: number) => {
					near.SetAttribute("Worth", ofNear);
					far.SetAttribute("Worth", ofFar);
					return after();
				};
				same(
					[afterWorths(1, 2), afterWorths(2, 2), afterWorths(3, 2), afterWorths(3, 3)],
					["Far", "Far", "Near", "Near"],
				);
				afterWorths("much", 3);
				context.destroy();
				contains(host.takeErrors()[0], 'score returned "much"');
			});

			it("reads its range from each NPC at each look", () => {
				let range = 10;
				const { after } = startWatcher({ range: () => range, memory: 0 });
				createPrey(20, 0);
				same(after(), "nobody");
				range = 30;
				same(after(), "Prey");
			});
		});
	}
};
