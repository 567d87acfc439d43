// Crowds: the queue of paths, the stepper, and what each NPC asks of the engine.
import bt from "@rbxts/canopy";
import { playHorde } from "../../selftest/crowd";
import { createZombie } from "../../selftest/following";
import { createRig, createWall, expectOutcome, Rig, runOnce, studsBetween, watch } from "../../selftest/world";
import { between, contains, same } from "../support/assert";
import { frames, host, SIGNAL_MODES } from "../support/host";
import { forever } from "../support/script";
import { countOperations, setUpWorld } from "../support/world";

const { npc } = bt;
const POSTS = [new Vector3(40, 0, -200), new Vector3(-40, 0, -200)];

/** Rigs behind a wall that has one door, and four goals beyond it that keep moving. */
function createSiege(count: number) {
	for (const z of [-80, 80]) createWall(20, z, 2, 140);
	const rigs = new Array<Rig>();
	for (const index of $range(0, count - 1)) rigs.push(createRig(-5 * (index % 25), 5 * index.idiv(25) - 100));
	const began = os.clock();
	return {
		rigs,
		goalOf: (index: number) => () => new Vector3(50 + 8 * (os.clock() - began), 0, 40 * (index % 4) - 60),
	};
}

export = () => {
	for (const [mode, deferred] of SIGNAL_MODES) {
		// A crowd is slow, so only the default mode has the whole of it, and only on Lune.
		const share = deferred && host.isLune ? 1 : 0.2;

		it(`sends ${200 * share} zombies through a maze within the limit on requests, and leaves nothing (${mode} signals)`, () => {
			host.deferSignals(deferred);
			const count = 200 * share;
			const before = { connections: host.connections(), ...host.counts() };
			let [requests, busiest] = [-1, 0];
			const arrived = playHorde(count, () => {
				const now = host.counts().pathRequests;
				[requests, busiest] = [now, requests < 0 ? 0 : math.max(busiest, now - requests)];
			});
			// They queue at each corner, so not all get through in the time.
			between(arrived, 0.6 * count, count);
			between(busiest, 1, 4);
			const { tracksLoaded, tracksPlaying } = host.counts();
			between(tracksLoaded - before.tracksLoaded, 1, count);
			// A corpse is still in the game, so its context holds its watch on Destroying, and Heartbeat.
			same([bt.contexts().size(), host.connections() - before.connections], [count.idiv(3), count.idiv(3) + 1]);
			for (const { agent } of bt.contexts()) (agent as Model).Destroy();
			task.wait();
			same([host.connections(), host.sleepers(), tracksPlaying], [before.connections, 0, 0]);
		});

		describe(`with ${mode} signals`, () => {
			beforeEach(() => setUpWorld(deferred));

			it(`moves every one of ${1000 * share} chasers that are stunned for 0.2 s every 3 s, with no thread for any`, () => {
				const { rigs, goalOf } = createSiege(1000 * share);
				const began = os.clock();
				const starts = rigs.map(({ root }) => root.Position);
				rigs.forEach(({ model }, index) => {
					const stunned = forever.guard(() => (os.clock() - began + index * 0.003) % 3 < 0.2);
					bt.run(bt.priority([stunned, npc.walkTo(goalOf(index))]), {}, model, 10);
				});
				watch(3, () => {
					between(host.sleepers(), 0, 1);
					return rigs.every(({ root }, index) => studsBetween(root.Position, starts[index]) > 1);
				});
				same(rigs.filter(({ root }, index) => studsBetween(root.Position, starts[index]) <= 1).size(), 0);
			});

			it("takes up another's path, unless that has just been blocked", () => {
				[host.unknowns.pathLatency, host.unknowns.navmeshDelay] = [40, 0];
				const walk = npc.walkTo(new Vector3(100, 0, 0), { path: { Costs: { Water: 20 } } });
				const [first, second, third] = [0, -4, 4].map((z) => createRig(4, 6 + z).model);
				const waits = ({ explain }: ReturnType<typeof runOnce>) =>
					explain().find("waiting for a path")[0] !== undefined;
				const leader = runOnce(walk, first);
				task.wait(0.3);
				watch(2, () => !waits(leader));
				const early = runOnce(walk, second);
				task.wait(0.2);
				same(waits(early), false);
				createWall(70, 0, 2, 40);
				task.wait(0.1);
				const late = runOnce(walk, third);
				task.wait(0.2);
				same(waits(late), true);
				expectOutcome(late, "success", 15);
			});

			it("lets a patrol walk beside 200 chasers", () => {
				const { rigs, goalOf } = createSiege(200);
				rigs.forEach(({ model }, index) => bt.run(npc.walkTo(goalOf(index)), {}, model, 10));
				createWall(0, -200, 2, 20);
				const { model, root } = createRig(-20, -200);
				bt.run(npc.patrol([new Vector3(20, 0, -200), root.Position]), {}, model, 10);
				let [stood, last] = [0, root.Position];
				const seconds = watch(6, (dt) => {
					[stood, last] = [stood + (studsBetween(root.Position, last) < 0.01 ? dt : 0), root.Position];
				});
				between(stood / seconds, 0, 0.05);
			});

			it("does not look for its floor on each step as it weaves through a crowd on one part", () => {
				for (const index of $range(0, 39)) {
					const [x, z] = [(index % 2 === 0 ? 1 : -1) * (15 + 4 * index.idiv(10)), 3 * (index.idiv(2) % 5)];
					bt.run(npc.walkTo(new Vector3(-3 * x, 0, z)), {}, createRig(x, z).model, 10);
				}
				task.wait(0.5);
				const rays = host
					.countOperations(() => task.wait(2))
					.filter(({ member }) => member === "Workspace.Raycast")
					.reduce((sum, { count }) => sum + count, 0);
				between(rays / 40 / 2, 0.5, 4);
			});

			it("keeps a patrol, a chase and a whole zombie within their Instance operations", () => {
				const runner = createRig(30, 0);
				runner.humanoid.WalkSpeed = 14;
				const cases = [
					[npc.patrol(POSTS), 40],
					[npc.walkTo(runner.model), 120],
					[
						createZombie(
							() => {},
							() => [runner.model],
						),
						250,
					],
				] as const;
				for (const [tree, most] of cases) {
					runner.model.PivotTo(new CFrame(30, 3, 0));
					runner.humanoid.Move(Vector3.xAxis);
					const { model } = createRig();
					bt.run(tree, {}, model, 10);
					task.wait(1);
					const requests = host.counts().pathRequests;
					between(countOperations(() => task.wait(15)) / 15, 15, most);
					same(host.counts().pathRequests, requests);
					model.Destroy();
				}
			});
		});
	}

	describe("the stepper", () => {
		beforeEach(() => setUpWorld(true));

		it("steers only when its scheduler steps, within that one's budget, and counts the walks that are late", () => {
			const scheduler = bt.scheduler({ budget: 0.01, signal: false });
			const reads = new Array<number>();
			for (const index of $range(0, 19)) {
				const goal = () => {
					host.advance(0.002);
					reads[index] = (reads[index] ?? 0) + 1;
					return new Vector3(300, 0, 4 * index);
				};
				scheduler.run(npc.walkTo(goal), {}, createRig(0, 4 * index).model, 0.01).tick();
			}
			frames(30);
			same(new Set(reads), new Set([2]));
			scheduler.step(0.5);
			const { time, waiting, behind } = scheduler.stats();
			between(time, 0.01, 0.0121);
			between(waiting, 14, 15);
			between(behind, 0.2, 0.5);
			for (const _frame of $range(1, 3)) scheduler.step(0.001);
			same([new Set(reads), scheduler.stats().waiting], [new Set([3]), 0]);
			scheduler.destroy();
		});

		it("goes on with the others when one's goal yields or throws", () => {
			const far = new Vector3(300, 0, 0);
			let isBroken = false;
			const goals = [() => (isBroken && task.wait(5) > 0 ? far : far), () => (isBroken ? error("lost") : far)];
			const contexts = goals.map((goal, index) => bt.run(npc.walkTo(goal), {}, createRig(0, 10 + 10 * index).model, 1));
			const { model, root } = createRig();
			bt.run(npc.walkTo(far), {}, model, 1);
			task.wait(1.5);
			isBroken = true;
			const from = root.Position.X;
			task.wait(2);
			between(root.Position.X - from, 31, 33);
			contains(host.takeErrors()[0], "walkTo", "lost");
			for (const context of contexts) context.destroy();
		});

		it("gives no order once a goal that has yielded through a halt returns", () => {
			const { model, root } = createRig();
			const board = { isSlow: false, alarm: false };
			const slow = () => (board.isSlow && task.wait(1) > 0 ? new Vector3(300, 0, 0) : new Vector3(300, 0, 0));
			bt.run(
				bt.priority([npc.walkTo(new Vector3(0, 0, 300)).guard(bt.when("alarm")), npc.walkTo(slow)]),
				board,
				model,
				10,
			);
			task.wait(0.5);
			board.isSlow = true;
			task.wait(0.3);
			board.alarm = true;
			task.wait(0.4);
			watch(2, () => between(root.AssemblyLinearVelocity.Z, 15, 16.1));
		});

		it("lets go of the body when a goal's function stops its own context", () => {
			const { model, root, humanoid } = createRig();
			const goal = () => {
				if (root.Position.X > 10) context.stop();
				return new Vector3(300, 0, 0);
			};
			const before = host.connections();
			const context: bt.Context = bt.run(npc.walkTo(goal), {}, model, 10);
			task.wait(3);
			same([root.Position.X < 17, humanoid.MoveDirection, host.connections()], [true, Vector3.zero, before]);
		});
	});
};
