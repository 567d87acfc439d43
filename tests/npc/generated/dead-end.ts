// One rig in a place that is too narrow or too small to have a navmesh, from which any kind of walk must get away.
import bt from "@rbxts/canopy";
import { studsBetween, watch } from "../../../selftest/world";
import { host } from "../../support/host";
import { block, pick } from "./building";
import { createBody, moveTo } from "./cast";
import { beginWorld } from "./play";

const { npc } = bt;
const [SECONDS, AWAY_STUDS] = [20, 12];

/** Each builds a place on the +X side of a deck that ends at x = 0, and returns where in that the rig is. */
const PLACES: Record<string, (frame: CFrame, random: Random, scale: number) => Vector3> = {
	alley: (frame, random, scale) => {
		const [half, length] = [random.NextNumber(1.4, 2.3) * scale, random.NextNumber(4, 24)];
		const [height, inside] = [random.NextNumber(9, 16), random.NextNumber(2, length - 1.5)];
		block("Floor", frame, [0, length], [-2, 0], [-half, half]);
		block("Wall", frame, [length, length + 1], [0, height], [-half, half]);
		const thickness = pick(random, [1, 15]);
		block("Wall", frame, [0, length], [0, height], [half, half + thickness]);
		block("Wall", frame, [0, length], [0, height], [-half - thickness, -half]);
		if (random.NextNumber() < 0.3) block("Roof", frame, [0, length], [height, height + 1], [-half, half]);
		return new Vector3(inside, 0, random.NextNumber(-1, 1) * (half - 1.1 * scale));
	},
	plank: (frame, random) => {
		const [half, length] = [random.NextNumber(0.75, 1.6), random.NextNumber(4, 24)];
		block("Plank", frame, [0, length], [-1, 0], [-half, half]);
		return new Vector3(random.NextNumber(1, length - 0.5), 0, random.NextNumber(-half, half));
	},
	perch: (frame, random) => {
		const [x, z, height] = [random.NextNumber(0.3, 2.5), random.NextNumber(0.3, 8), random.NextNumber(2, 5.5)];
		block("Furniture", frame, [-12 - x, x - 12], [pick(random, [0, 0, height - 0.4]), height], [-z, z]);
		return new Vector3(random.NextNumber(-x, x) - 12, height, random.NextNumber(-z, z));
	},
	rim: (_frame, random) => new Vector3(random.NextNumber(-1, 0.3), 0, random.NextNumber(-20, 20)),
};

/** Throws if it does not get away, or if it falls. Returns how long that took. `onFrame` is for debugging. */
export function playDeadEnd(seed: number, onFrame?: () => void) {
	const random = beginWorld(seed);
	const frame = new CFrame(random.NextNumber(0, 4), 0, random.NextNumber(0, 4)).mul(
		CFrame.Angles(0, pick(random, [0, random.NextNumber(0, 7)]), 0),
	);
	block("Floor", frame, [-60, 0], [-2, 0], [-40, 40]);
	block("Wall", frame, [-25, -24], [0, 12], [-15, 15]);
	const depth = pick(random, [10, 14, 30, 150]);
	block("Ground", frame, [0, 40], [-depth - 2, -depth], [-40, 40]);
	const body = createBody(random, "Walker", 0);
	const place = pick(random, ["alley", "alley", "plank", "perch", "rim"]);
	const start = frame.mul(PLACES[place](frame, random, body.scale));
	body.humanoid!.WalkSpeed = pick(random, [8, 16, 16, 28]);

	const drawGoal = () => frame.mul(new Vector3(random.NextNumber(-50, -30), 0, random.NextNumber(-30, 30)));
	const [goal, home] = [drawGoal(), frame.mul(new Vector3(-30, 0, 0))];
	const walks = {
		walkTo: npc.walkTo(goal),
		follow: npc.follow(goal),
		patrol: npc.patrol([goal, drawGoal()]),
		wander: npc.wander(25),
		flee: npc.flee(start.add(frame.XVector.mul(6)), 40),
	};
	const kind = pick(random, ["walkTo", "follow", "patrol", "wander", "flee"] as const);
	// A wanderer whose home was the dead end might rightly stay there.
	const isTeleported = kind === "wander" || random.NextNumber() < 0.5;
	moveTo(body, isTeleported ? home : start);
	task.wait(2.1);
	const context = bt.scheduler().run(walks[kind], {}, body.model, 10, { random });
	task.wait(0.2);
	if (isTeleported) {
		// With no signal for a teleport, a rig keeps its old order until its next step, and nothing could keep it on a plank.
		if (!host.unknowns.cframeFiresChanged) body.humanoid!.Move(Vector3.zero);
		moveTo(body, start);
	}
	const isAway = (point: Vector3) =>
		kind === "wander" || kind === "flee"
			? studsBetween(point, start) > AWAY_STUDS && frame.PointToObjectSpace(point).X < 0
			: studsBetween(point, goal) < 4;
	const seconds = watch(SECONDS, () => {
		onFrame?.();
		assert(body.root.Position.Y > -2, `${kind} has fallen from its ${place}`);
		return isAway(body.root.Position);
	});
	assert(seconds < SECONDS, `${kind} from its ${place} is at ${body.root.Position}. ${bt.explain(context)}`);
	return seconds;
}
