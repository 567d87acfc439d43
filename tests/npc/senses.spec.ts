import bt from "@rbxts/canopy";
import {
	createAnimation,
	createRig,
	createWall,
	expectOutcome,
	playingTracks,
	runOnce,
	watch,
} from "../../selftest/world";
import { between, contains, same } from "../support/assert";
import { headless, host, SIGNAL_MODES } from "../support/host";
import { createLog, forever } from "../support/script";
import { setUpWorld } from "../support/world";

const { npc } = bt;
/** It stands at the origin, and looks along -Z. */
function startWatcher(options: Partial<Parameters<typeof npc.sense>[1]> = { among: "Prey" }) {
	const { model } = createRig();
	model.AddTag("Prey");
	const board: { target?: Model } = {};
	const context = bt.run(forever.serve(npc.sense("target", { range: 50, ...options })), board, model);
	const after = (seconds = 0.3) => {
		task.wait(seconds);
		return board.target?.Name ?? "nobody";
	};
	return { board, context, after };
}

function createPrey(x: number, z: number, name = "Prey") {
	const rig = createRig(x, z, name);
	rig.model.AddTag("Prey");
	return rig;
}

export = () => {
	for (const [mode, deferred] of SIGNAL_MODES) {
		describe(`with ${mode} signals`, () => {
			beforeEach(() => setUpWorld(deferred));

			it("senses within its range and its angle, and by default only players", () => {
				const [all, ahead, players] = [
					startWatcher({ among: () => [prey.model] }),
					startWatcher({ angle: 90, memory: 0, among: () => [prey.model] }),
					startWatcher({}),
				];
				const prey = createPrey(0, 60);
				same(all.after(), "nobody");
				prey.model.PivotTo(new CFrame(20, 3, -14));
				same([all.after(), ahead.after(), players.after()], ["Prey", "nobody", "nobody"]);
				prey.model.PivotTo(new CFrame(14, 3, -20));
				const player = headless.addPlayer();
				same([ahead.after(), players.after()], ["Prey", player.Name]);
			});

			it("is blinded by a wall, but not by a crowd or a trigger, and remembers for a while", () => {
				const { after, context } = startWatcher();
				createPrey(30, 0);
				for (const x of [5, 10, 15]) createRig(x, 0);
				const wall = createWall(20, 0, 2, 20);
				wall.CanCollide = false;
				same(after(), "Prey");
				wall.CanCollide = true;
				same(after(1.7), "Prey");
				contains(bt.explain(context), "sense target: remembers Prey");
				same(after(0.6), "nobody");
			});

			it("changes target only for one that is clearly nearer, and drops the dead at once", () => {
				const { after } = startWatcher();
				const first = createPrey(20, 0, "First");
				same(after(), "First");
				const second = createPrey(0, 18, "Second");
				same(after(), "First");
				second.model.PivotTo(new CFrame(0, 3, 10));
				same(after(), "Second");
				second.humanoid.Health = 0;
				same(after(), "First");
				first.model.Destroy();
				same(after(), "nobody");
			});

			it("keeps a target that the game names for as long as it remembers", () => {
				const { after, board } = startWatcher();
				after();
				board.target = createRig(200, 0, "Sniper").model;
				same([after(1.5), after(1)], ["Sniper", "nobody"]);
				const player = headless.addPlayer();
				board.target = player as never;
				same([after(), board.target === player.Character], [player.Name, true]);
			});

			it("spreads a crowd's looks over the interval, also after a long frame", () => {
				let looks = 0;
				const among = () => (++looks > 0 ? [] : []);
				const tree = forever.serve(npc.sense("target", { range: 9, among }));
				for (const _agent of $range(1, 150)) bt.run(tree, {}, createRig().model);
				for (const _round of $range(1, 2)) {
					task.wait();
					looks = 0;
					watch(1, () => {
						between(looks, 7, 13);
						looks = 0;
					});
					host.frame(2);
				}
			});

			it("animates with markers, loads one track a rig, and stops it at a halt", () => {
				const log = createLog();
				const { model } = createRig();
				const animation = createAnimation(1, { Hit: 0.5 });
				const markers = { Hit: (_board: unknown, agent: Model) => log.add(`${agent.Name} hits`) };
				const loaded = host.counts().tracksLoaded;
				const context = bt.run(
					bt.sequence([
						npc.animate(animation, { markers }),
						bt.call(() => log.add("done")),
						npc.animate(animation.AnimationId),
					]),
					{},
					model,
					10,
				);
				task.wait(2.5);
				same(log.take(), "Rig hits done");
				context.pause();
				task.wait(3);
				same([log.take(), host.counts().tracksPlaying], ["", 0]);
				context.stop();
				context.start();
				task.wait(0.7);
				same([log.take(), host.counts().tracksLoaded - loaded], ["Rig hits", 1]);
			});

			it("plays each NPC's own animation, at its speed and above locomotion", () => {
				const [short, long] = [createAnimation(1), createAnimation(2)];
				for (const [animation, priority, seconds] of [
					[short, undefined, 0.5],
					[long, Enum.AnimationPriority.Action3, 1],
				] as const) {
					const rig = createRig();
					const swing = npc.animate((board: { animation: Animation }) => board.animation, { speed: 2, priority });
					const run = runOnce(swing.serve(npc.locomotion()) as never, rig.model, { animation });
					task.wait(0.3);
					same(
						playingTracks(rig).map(({ Priority }) => Priority.Name),
						["Core", priority?.Name ?? "Action"],
					);
					between(0.3 + expectOutcome(run, "success", 2), seconds, seconds + 0.3);
				}
			});

			it("leaves a track that it shares with locomotion as it found it", () => {
				const [rig, idle] = [createRig(), createAnimation(1, {}, true)];
				const pose = npc.animate(idle, { priority: Enum.AnimationPriority.Action4 }).timeout(1).limit(1);
				bt.run(pose.serve(npc.locomotion({ idle })), {}, rig.model, 10);
				task.wait(2.5);
				same(
					playingTracks(rig).map(({ Priority }) => Priority.Name),
					["Core"],
				);
			});

			it("strikes once a swing, however often it is paused", () => {
				const log = createLog();
				const hitStop = () => {
					log.add("hit");
					context.pause();
					task.delay(0.1, () => context.resume());
				};
				const swing = npc.animate(createAnimation(1, { Hit: 0.3 }), { markers: { Hit: hitStop } });
				const context: bt.Context = bt.run(
					bt.sequence([swing, bt.call(() => log.add("done"))]).limit(1),
					{},
					createRig().model,
					10,
				);
				task.wait(1.6);
				same(log.take(), "hit done");
			});

			it("cancels a marker's function that has yielded, at a halt", () => {
				const swing = npc.animate(createAnimation(5, { Hit: 0.1 }), { markers: { Hit: () => task.wait(9) } });
				const context = bt.run(swing, {}, createRig().model);
				task.wait(0.5);
				context.stop();
				same(host.sleepers(), 0);
			});

			it("lets go of what it holds when it dies in a pause, and starts nothing on resume", () => {
				const log = createLog();
				const { model, humanoid } = createRig();
				const fight = bt
					.task(() => {
						log.add("blow");
						task.wait(9);
					})
					.holding(
						() => 1,
						() => log.add("release"),
					);
				const context = bt.run(
					bt.select([npc.whileAlive(fight), bt.call(() => log.add("falls")).limit(1)]),
					{},
					model,
					10,
				);
				task.wait(0.5);
				context.pause();
				humanoid.Health = 0;
				task.wait(0.5);
				same(log.take(), "blow release");
				context.resume();
				task.wait(0.5);
				same(log.take(), "falls");
			});

			it("fails with one warning if the animation never loads, and then within the tick", () => {
				const context = bt.run(npc.animate(123), {}, createRig().model, 10);
				task.wait(8);
				same(context.tick(), "failure");
				contains(bt.explain(context), "has not loaded");
				const own = host.takeWarnings().filter((text) => text.find("Canopy")[0] !== undefined);
				same(own.size(), 1);
				contains(own[0], "rbxassetid://123");
			});

			it("reports what a marker throws, with its node", () => {
				bt.run(
					npc.animate(createAnimation(1, { Hit: 0.1 }), { markers: { Hit: () => error("boom") } }).tag("swing"),
					{},
					createRig().model,
				);
				task.wait(0.5);
				contains(host.takeErrors()[0], '"swing" > animate', "boom");
			});

			it("fights no longer once it has died, however low its rate", () => {
				const { model, humanoid } = createRig();
				let blows = 0;
				const fight = bt.task(() => {
					for (;;) blows += task.wait() > 0 ? 1 : 0;
				});
				const log = createLog();
				const context = bt.run(
					bt.select([npc.whileAlive(fight), bt.call(() => log.add("falls")).limit(1)]),
					{},
					model,
					0.5,
				);
				task.wait(2.2);
				humanoid.Health = 0;
				task.wait();
				const before = blows;
				same(log.take(), "falls");
				task.wait(5);
				same([before > 0, blows], [true, before]);
				contains(bt.explain(context), "whileAlive: dead");
			});
		});
	}
};
