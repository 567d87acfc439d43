import bt from "@rbxts/canopy";
import { createRig, createWall, studsBetween, watch } from "../../selftest/world";
import { between, contains, same } from "../support/assert";
import { SIGNAL_MODES } from "../support/host";
import { forever } from "../support/script";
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

			it("flees until it is far enough, also along a corridor", () => {
				for (const z of [-6, 6]) createWall(0, 100 + z, 400, 2);
				for (const [z, threatZ] of [
					[0, 0],
					[100, 102],
				]) {
					const { model, root } = createRig(0, z);
					const threat = createRig(-4, threatZ);
					const context = bt.run(npc.flee(threat.model, 50), {}, model, 10);
					task.wait(5);
					between(studsBetween(root.Position, threat.root.Position), 50, 52);
					same(context.tick(), "success");
				}
			});

			it("fails when it is cornered, without running past the threat", () => {
				for (const [x, z, width, depth] of [
					[20, 0, 2, 14],
					[0, 6, 42, 2],
					[0, -6, 42, 2],
				])
					createWall(x, z, width, depth);
				const { model, root } = createRig();
				const context = bt.run(npc.flee(new Vector3(-8, 3, 0), 50), {}, model, 10);
				watch(2.5, () => between(root.Position.X, 0, 19));
				same([context.tick(), root.Position.X > 10], ["failure", true]);
				contains(bt.explain(context), "cornered");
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
