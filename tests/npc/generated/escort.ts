// A leader who patrols in the open, with faster followers round it. They must not herd it off its way, nor lose it.
import bt from "@rbxts/canopy";
import { createBox, createFloor, createRig, runOnce, studsBetween, watch } from "../../../selftest/world";
import { between, same } from "../../support/assert";
import { pick } from "./building";
import { createBody, moveTo } from "./cast";
import { beginWorld } from "./play";

const { npc } = bt;
/** At each post it may have to go this far round its followers, and to wait this long for them. */
const [DETOUR_STUDS, WAIT_SECONDS] = [40, 4];

/** Throws if the leader is late, or a follower is left behind. Returns how many times as long as alone its patrol took. */
export function playEscort(seed: number) {
	const random = beginWorld(seed);
	createFloor(600);
	const isCart = random.NextNumber() < 0.3;
	const cart = isCart ? createBox(0, 1.5, 0, pick(random, [2, 4]), 3, pick(random, [4, 8])) : undefined;
	const leader = cart ? { model: cart as Instance as Model, root: cart } : createRig(0, 0, "Leader");
	const [speed, pause] = [pick(random, [4, 6, 10, 16]), pick(random, [0, 1, 4])];
	const posts = [1, 2, 3, 4].map(() => new Vector3(random.NextNumber(-40, 40), 0, random.NextNumber(-40, 40)));
	const within = pick(random, [3, 3, 7, 12]);
	const follow = npc.follow(leader.model, { within, atLeast: pick(random, [0, 0, within / 2]) });
	const followers = table.create(pick(random, [1, 2, 2, 4, 8]), 0).map((_, index) => {
		const body = createBody(random, `Follower ${index + 1}`, 0);
		body.humanoid!.WalkSpeed = pick(random, [16, 20, 28]);
		moveTo(body, new Vector3(-15, 0, 4 * index - 8));
		return body;
	});
	task.wait(2.1);

	const scheduler = bt.scheduler();
	const run = runOnce(npc.patrol(posts, { laps: 1, speed, pause }), leader.model, {}, scheduler);
	for (const { model } of followers) scheduler.run(follow, {}, model as Model, 10);
	const studs = posts.reduce((sum, post, index) => sum + studsBetween(post, posts[index - 1] ?? Vector3.zero), 0);
	const alone = studs / speed + posts.size() * pause;
	const seconds = watch(alone + posts.size() * (DETOUR_STUDS / speed + WAIT_SECONDS), () => run.outcome !== undefined);
	same(run.outcome, "success", `at ${leader.root.Position}: ${run.explain()}`);
	task.wait(3);
	for (const { root } of followers) between(studsBetween(root.Position, leader.root.Position), 0, within + 15);
	return seconds / alone;
}
