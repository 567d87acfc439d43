// A character who stands on a piece of furniture or behind it, and NPCs that come for it from any side. It is always within a rig's reach.
import bt from "@rbxts/canopy";
import { createFloor, createRig, watch } from "../../../selftest/world";
import { block, pick } from "./building";
import { moveTo } from "./cast";
import { beginWorld } from "./play";

const { npc } = bt;
const [WITHIN, SECONDS] = [3, 12];
/** A rig that is beside a piece is level with one who stands on that, if it is no higher than this. */
const LEVEL_STUDS = 3.5;

function patrolOf(goal: Model, options: { within: number }) {
	return npc.patrol([goal], options);
}

/** Throws if no NPC gets within reach. Returns how long that took. `onFrame` is for debugging. */
export function playPrey(seed: number, onFrame?: () => void) {
	const random = beginWorld(seed);
	createFloor(100);
	const frame = new CFrame(random.NextNumber(0, 4), 0, random.NextNumber(0, 4)).mul(
		CFrame.Angles(0, random.NextNumber(0, 7), 0),
	);
	const height = random.NextNumber(1, 5.5);
	// A higher piece has room on it for two.
	const [x, z] = [
		random.NextNumber(height > LEVEL_STUDS ? 3 : 0.5, 6),
		random.NextNumber(height > LEVEL_STUDS ? 1.5 : 0.5, 4),
	];
	block("Furniture", frame, [-x, x], [pick(random, [0, 0, height - 0.4]), height], [-z, z]);
	const along = random.NextNumber(0.4 - x, x - 0.4);
	const place = pick(random, [
		new Vector3(0, height, 0),
		new Vector3(along, height, random.NextNumber(0.4 - z, z - 0.4)),
		new Vector3(along, 0, z + 1.2),
	]);
	const prey = createRig(0, 0, "Prey");
	moveTo({ ...prey, scale: 1 }, frame.mul(place));

	const [scheduler, walk] = [bt.scheduler(), pick(random, [npc.walkTo, patrolOf, npc.follow, npc.follow])];
	const [bearing, { R6, R15 }] = [random.NextNumber(0, 7), Enum.HumanoidRigType];
	const rigs = new Array<ReturnType<typeof createRig>>();
	for (const index of $range(1, pick(random, [1, 1, 3, 8]))) {
		const [angle, name] = [bearing + 0.2 * index, `Walker ${index}`];
		rigs.push(createRig(25 * math.cos(angle), 25 * math.sin(angle), name, 1, pick(random, [R6, R15])));
	}
	task.wait(2.1);
	let isReached = false;
	const bite = bt
		.call(() => {
			isReached = true;
		})
		.guard(npc.canSee(prey.model, WITHIN + 0.5));
	const tree = walk(prey.model, { within: WITHIN }).serve(bite);
	const contexts = rigs.map(({ model }) => scheduler.run(tree, {}, model, 10));
	const seconds = watch(SECONDS, () => {
		onFrame?.();
		return isReached;
	});
	assert(
		isReached,
		`nobody has reached ${prey.root.Position} from ${rigs[0].root.Position}. ${bt.explain(contexts[0])}`,
	);
	return seconds;
}
