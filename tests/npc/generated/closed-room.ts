// A body of any size in a room that has no door. Its goals lie mostly outside, and it must neither push at a wall nor pass through one.
import bt from "@rbxts/canopy";
import { createBox, createFloor, createRig, runOnce, studsBetween, watch } from "../../../selftest/world";
import { between, contains, same } from "../../support/assert";
import { createWalls, pick } from "./building";
import { beginWorld } from "./play";

const { npc } = bt;
const [WANDER_SECONDS, LONGEST_STAND, LONGEST_PUSH] = [30, 10, 2];

/** Throws if a walk goes wrong. Returns how far the body has walked. */
export function playClosedRoom(seed: number) {
	const random = beginWorld(seed);
	createFloor(200);
	const origin = new CFrame(random.NextNumber(0, 1), 0, random.NextNumber(0, 1));
	const frame = pick(random, [CFrame.identity, origin.mul(CFrame.Angles(0, random.NextNumber(0, 7), 0))]);
	const [scale, half] = [pick(random, [0.3, 0.5, 0.7, 0.8, 1, 1.5]), random.NextInteger(9, 16)];
	const thickness = pick(random, [0.2, 0.5, 1, 3]);
	createWalls(frame, half, thickness);
	const createPart = () => {
		const part = createBox(0, scale, 0, 2 * scale, 2 * scale, 2 * scale);
		part.CanCollide = random.NextNumber() < 0.5;
		return { model: part as Instance as Model, root: part };
	};
	const { model, root } = random.NextNumber() < 0.3 ? createPart() : createRig(0, 0, "Walker", scale);
	task.wait(2.1);

	let [walked, last, movedAt] = [0, root.Position, time()];
	const check = (explanation: string) => {
		const { X, Z } = frame.PointToObjectSpace(root.Position).Abs();
		const pushed = tonumber(explanation.match("stuck at Wall, no nearer for ([%d.]+)")[0]) ?? 0;
		assert(math.max(X, Z) < half && pushed < LONGEST_PUSH, `at ${root.Position}: ${explanation}`);
		if (studsBetween(root.Position, last) < 0.5) return;
		[walked, last, movedAt] = [walked + studsBetween(root.Position, last), root.Position, time()];
	};
	const scheduler = bt.scheduler();
	const wanderer = scheduler.run(npc.wander(random.NextNumber(15, 60)), {}, model, 10, { random });
	watch(WANDER_SECONDS, () => {
		check(bt.explain(wanderer));
		between(time() - movedAt, 0, LONGEST_STAND);
	});
	wanderer.destroy();
	for (const _trip of $range(1, 2)) {
		const side = frame.mul(CFrame.Angles(0, (random.NextInteger(0, 3) * math.pi) / 2, 0));
		const goal = side.mul(new Vector3(half + thickness + random.NextNumber(0.5, 10), 0, random.NextNumber(-20, 20)));
		const run = runOnce(npc.walkTo(goal), model, {}, scheduler);
		watch(10, () => {
			check(run.explain());
			return run.outcome !== undefined;
		});
		same(run.outcome, "failure", run.explain());
		contains(run.explain(), "no path");
	}
	return walked;
}
