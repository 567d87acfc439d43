import bt from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { createBox, createRig, createWall, expectOutcome, runOnce, studsBetween, watch } from "../../selftest/world";
import { between, contains, same, throws } from "../support/assert";
import { host, SIGNAL_MODES } from "../support/host";
import { createLog, forever } from "../support/script";
import { setUpWorld } from "../support/world";

const { npc } = bt;
const POSTS = [new Vector3(30, 0, 0), new Vector3(30, 0, 30), new Vector3(0, 0, 30)];

/** The posts that it comes to, in order, from 1. */
function postsVisited(root: BasePart, seconds: number) {
	const visited = new Array<number>();
	watch(seconds, () => {
		const post = POSTS.findIndex((position) => studsBetween(position, root.Position) <= 3) + 1;
		if (post > 0 && post !== visited[visited.size() - 1]) visited.push(post);
	});
	return visited.join("");
}

export = () => {
	for (const [mode, deferred] of SIGNAL_MODES) {
		describe(`with ${mode} signals`, () => {
			beforeEach(() => setUpWorld(deferred));

			it("patrols in order, without a stop unless it has a pause", () => {
				for (const [pause, expected] of [
					[0, "12312"],
					[2, "123"],
				] as const) {
					const { model, root } = createRig();
					bt.run(npc.patrol(POSTS, { pause }), {}, model, 1);
					task.wait(1.2);
					let [stillFrames, last] = [0, Vector3.zero];
					task.spawn(watch, 10, () => {
						[stillFrames, last] = [stillFrames + (root.Position === last ? 1 : 0), root.Position];
					});
					same(postsVisited(root, 10), expected);
					between(stillFrames / 60, 2 * pause, 2.6 * pause);
				}
			});

			it("keeps its place through a halt", () => {
				const { model, root } = createRig();
				const context = bt.run(
					bt.priority([forever.guard(bt.when("alarm")), npc.patrol(POSTS)]),
					{ alarm: false },
					model,
					10,
				);
				same(postsVisited(root, 2.5), "1");
				context.board.alarm = true;
				task.wait(1);
				context.board.alarm = false;
				same(postsVisited(root, 3.5), "23");
			});

			it("goes on waiting at a post after a pause", () => {
				const { model, root } = createRig(30, 0);
				const context = bt.run(npc.patrol(POSTS, { pause: 4 }), {}, model, 10);
				task.wait(1);
				context.pause();
				task.wait(5);
				context.resume();
				between(
					watch(9, () => root.Position.Z > 0),
					3,
					3.3,
				);
			});

			it("keeps its home through changes of tree", () => {
				const { model, root } = createRig();
				const context = bt.run(npc.wander(10), {}, model, 10);
				for (const _change of $range(1, 60)) {
					task.wait(0.6);
					context.setTree(npc.wander(10));
					between(studsBetween(root.Position, Vector3.zero), 0, 10);
				}
			});

			it("skips a post that it cannot reach, and fails if that is all", () => {
				createWall(30, 30, 10, 10);
				const { model, root } = createRig();
				bt.run(npc.patrol(POSTS), {}, model, 10);
				same(postsVisited(root, 7.5), "131");

				const context = bt.bind(npc.patrol([POSTS[1], "nowhere"]), {}, createRig().model);
				context.tick();
				task.wait(0.5);
				same([context.tick(), context.tick()], ["failure", "failure"]);
				contains(bt.explain(context), "can reach none of its goals");
			});

			it("rests between tries of a post that it cannot reach, and goes there once it can", () => {
				const crate = createWall(30, 30, 10, 10);
				const { model, root } = createRig();
				const requests = host.counts().pathRequests;
				bt.run(npc.patrol([POSTS[0], POSTS[1]]), {}, model, 10);
				same(postsVisited(root, 20), "1");
				between(host.counts().pathRequests - requests, 4, 8);
				crate.Destroy();
				contains(postsVisited(root, 8), "121");
			});

			it("fails when it dies in a pause", () => {
				const { model, humanoid } = createRig(30, 0);
				const run = runOnce(npc.patrol(POSTS, { pause: math.huge }), model);
				task.wait(2);
				humanoid.Health = 0;
				expectOutcome(run, "failure", 0.5);
				contains(run.explain(), "patrol: dead");
			});

			it("succeeds after its laps, and then begins afresh", () => {
				const { model, root } = createRig();
				const log = createLog();
				bt.run(
					bt.sequence([npc.patrol(POSTS, { laps: 2 }), bt.call(() => log.add("done")), bt.wait(1)]),
					{},
					model,
					10,
				);
				same([postsVisited(root, 10.5), log.take()], ["12312", ""]);
				same([postsVisited(root, 5), log.take()], ["31", "done"]);
			});

			it("takes its goals from a Folder in natural order, from the board, or from a function", () => {
				const folder = new Instance("Folder", Workspace);
				new Instance("StringValue", folder);
				for (const [name, index] of [
					["Post10", 2],
					["post2", 1],
					["Post1", 0],
				] as const) {
					const part = createBox(POSTS[index].X, 0.1, POSTS[index].Z, 1, 0.2, 1);
					[part.Name, part.Parent] = [name, folder];
				}
				for (const goals of [folder, "folder", "list", () => POSTS, () => folder]) {
					const { model, root } = createRig();
					bt.run(npc.patrol(goals), { folder, list: POSTS }, model, 10);
					same(postsVisited(root, 6), "123");
					model.Destroy();
				}
				const tick = (route: unknown) => bt.bind(npc.patrol("route"), { route }, createRig().model).tick();
				same([tick(undefined), tick([])], ["failure", "failure"]);
				throws(() => tick(5), "the goals are 5; expected a list of goals or a Folder", 'entry "route"');
				throws(() => tick([Vector3.zero, true]), "the goal is true", 'entry "route"');
			});

			it("times its pause by the context's clock", () => {
				const { model, root } = createRig(30, 0);
				const began = os.clock();
				bt.run(npc.patrol(POSTS, { pause: 1 }), {}, model, 10, { clock: () => (os.clock() - began) / 4 });
				between(
					watch(9, () => root.Position.Z > 0),
					4,
					4.5,
				);
			});

			it("gives each NPC of one tree its own numbers", () => {
				const tree = npc.walkTo(new Vector3(100, 0, 0), {
					speed: (board: { speed: number }) => board.speed,
					within: (board) => board.speed,
				});
				const roots = [20, 40].map((speed) => {
					const { model, root, humanoid } = createRig(0, speed / 8);
					humanoid.WalkSpeed = 40;
					bt.run(tree, { speed }, model, 10);
					return root;
				});
				task.wait(1.1);
				same(
					roots.map(({ Position }) => math.round(Position.X / 10)),
					[2, 4],
				);
				task.wait(4);
				same(
					roots.map(({ Position }) => math.round(Position.X / 10)),
					[8, 6],
				);
				throws(() => bt.bind(tree, { speed: -1 }, createRig().model).tick(), "the function for within returned -1");
			});

			it("wanders round the goal that `around` names", () => {
				const { model, root } = createRig();
				const board = { camp: new Vector3(60, 0, 0) };
				bt.run(npc.wander(8, { around: "camp" }), board, model, 10);
				for (const camp of [board.camp, new Vector3(60, 0, 60)]) {
					board.camp = camp;
					task.wait(6);
					watch(5, () => between(studsBetween(root.Position, camp), 0, 9));
				}
			});

			it("wanders within its radius of where it first was, the same way for the same seed", () => {
				createWall(110, 0, 12, 30);
				const ends = [1, 1, 2].map((seed) => {
					const { model, root } = createRig(100, 0);
					const studsFromHome = () => studsBetween(root.Position, new Vector3(100, 0, 0));
					let walks = 0;
					bt.run(
						bt.sequence([npc.wander(20), bt.call(() => between(studsFromHome(), 0, 23)), bt.call(() => (walks += 1))]),
						{},
						model,
						10,
						{
							random: new Random(seed),
						},
					);
					task.wait(30);
					assert(walks > 15);
					model.Destroy();
					return root.Position;
				});
				same([studsBetween(ends[0], ends[1]) < 2, studsBetween(ends[0], ends[2]) < 2], [true, false]);
			});

			it("wanders in a pen that is no wider than the usual `within`", () => {
				const { model, root } = createRig();
				bt.run(npc.wander(3), {}, model, 10);
				let furthest = 0;
				watch(10, () => {
					furthest = math.max(furthest, studsBetween(root.Position, Vector3.zero));
				});
				between(furthest, 0.5, 3);
			});

			it("wanders up and down a narrow hall without giving up", () => {
				for (const side of [-1, 1]) {
					createWall(0, 3.5 * side, 102, 1, 20);
					createWall(50.5 * side, 0, 1, 6, 20);
				}
				task.wait(2);
				const outcomes = new Array<string>();
				const tree = npc.wander(76).finally((_board, _agent, outcome) => outcomes.push(outcome));
				bt.run(tree, {}, createRig().model, 10, { random: new Random(1) });
				task.wait(120);
				same([outcomes.includes("success"), outcomes.includes("failure")], [true, false]);
			});

			it("faces a goal about the vertical only", () => {
				const { model, root } = createRig();
				const face = (goal: bt.Goal) => bt.bind(npc.face(goal), {}, model).tick();
				same(
					[face(new Vector3(9, 50, 0)), face(new Vector3(0, 9, 0)), face("nothing")],
					["success", "success", "failure"],
				);
				same([root.CFrame.LookVector.X, root.CFrame.UpVector.Y, root.Position], [1, 1, new Vector3(0, 3, 0)]);
			});

			it("measures isWithin as walkTo does, and not through a floor", () => {
				const { model } = createRig();
				const near = (x: number, y: number) => npc.isWithin(new Vector3(x, y, 0), 3)({}, model);
				same(
					[near(3, 0), near(3.1, 0), near(0, 20), npc.isWithin("nothing", 3)({}, model)],
					[true, false, false, false],
				);
			});
		});
	}
};
