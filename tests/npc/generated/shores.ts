// Deep water between two shores, each of which is solid or a pier that is open beneath. Rails stand on them. A rig with any jump, or
// none, and any kind of walk, must be able to get back to its start afterwards. If there is a bridge, it must get across.
import bt from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { createRig, runOnce, watch } from "../../../selftest/world";
import { block, pick } from "./building";
import { moveTo } from "./cast";
import { beginWorld } from "./play";

const { npc } = bt;
const [HALF, SHORE, DEPTH, SECONDS] = [24, 28, 12, 25];

/** Throws if it does not cross by a bridge, or cannot get back. Returns the seconds that the way back took. */
export function playShores(seed: number) {
	const random = beginWorld(seed);
	const frame = new CFrame(random.NextNumber(0, 4), 0, random.NextNumber(0, 4)).mul(
		CFrame.Angles(0, pick(random, [0, random.NextNumber(0, 7)]), 0),
	);
	const [half, height] = [random.NextNumber(5, 12), pick(random, [0, 0.5, 1, 2, 3, 4, 5])];
	const length = half + SHORE;
	block("Bed", frame, [-length, length], [-DEPTH - 2, -DEPTH], [-HALF, HALF]);
	const water = new Vector3(2 * length, DEPTH, 2 * HALF);
	Workspace.Terrain.FillBlock(frame.mul(new CFrame(0, -DEPTH / 2, 0)), water, Enum.Material.Water);
	for (const side of [-1, 1]) {
		block("Wall", frame, [side * length, side * (length + 1)], [-DEPTH, 30], [-HALF, HALF]);
		block("Wall", frame, [-length, length], [-DEPTH, 30], [side * HALF, side * (HALF + 1)]);
		const bottom = height >= 1 && random.NextNumber() < 0.5 ? height - 0.5 : -DEPTH;
		block("Shore", frame, [side * half, side * length], [bottom, height + 0.01], [-HALF, HALF]);
		const [x, top] = [side * (half + 10), height + random.NextNumber(2.5, 4.5)];
		if (random.NextNumber() < 0.4) block("Rail", frame, [x - 0.25, x + 0.25], [top - 0.4, top], [-12, 12]);
	}
	const hasBridge = random.NextNumber() < 0.5;
	if (hasBridge) block("Bridge", frame, [-half, half], [height - 0.5, height + 0.01], [HALF - 9, HALF]);

	const drawPoint = (side: number) => frame.mul(new Vector3(side * (length - 10), height, random.NextNumber(-18, 18)));
	const [rig, start, goal] = [createRig(0, 0, "Walker"), drawPoint(-1), drawPoint(1)];
	const { humanoid, root } = rig;
	moveTo({ ...rig, scale: 1 }, start);
	[humanoid.UseJumpPower, humanoid.JumpHeight] = [false, pick(random, [0, 1.5, 3, 5, 7.2])];
	humanoid.WalkSpeed = pick(random, [8, 16, 16, 28]);
	const kind = pick(random, ["walkTo", "walkTo", "follow", "wander", "flee"] as const);
	const walks = {
		walkTo: npc.walkTo(goal),
		follow: npc.follow(goal),
		wander: npc.wander(60),
		flee: npc.flee(frame.mul(new Vector3(2 - length, height, 0)), 60),
	};
	task.wait(2.1);

	const scheduler = bt.scheduler();
	const context = scheduler.run(walks[kind], {}, rig.model, 10, { random });
	const fail = (problem: string, explanation: string) =>
		error(`${problem}, at ${root.Position}, with a jump of ${humanoid.JumpHeight}: ${explanation}`, 0);
	const isGoing = kind === "walkTo" || kind === "follow";
	const isThere = () => isGoing && root.Position.sub(goal).Magnitude < 5;
	watch(SECONDS, isThere);
	if (hasBridge && isGoing && !isThere()) fail("it has not got across", bt.explain(context));
	context.destroy();

	const back = runOnce(npc.walkTo(start), rig.model, {}, scheduler);
	const seconds = watch(SECONDS, () => back.outcome !== undefined);
	if (back.outcome !== "success") fail(`it has not got back from its ${kind}`, back.explain());
	return seconds;
}
