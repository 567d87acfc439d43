// Up to three walls with several doors each, some at a ledge. Most are shut, or are filled by characters, and one in each wall is open or
// has only idle NPCs in it. So there is a way, but it may be the last that a walker tries, and it may have to slip.
import bt, { Scheduler } from "@rbxts/canopy";
import { createBox, createFloor, createRig, runOnce, studsBetween, watch } from "../../../selftest/world";
import { between } from "../../support/assert";
import { block, pick } from "./building";
import { moveTo } from "./cast";
import { beginWorld } from "./play";

const [HALF_WIDTH, ROOM, WALL_HEIGHT] = [60, 30, 40];
const PASSABLE = ["idle NPCs", "idle NPCs", "open"] as const;
const OTHERS = ["bystanders", "bystanders", "shut", "idle NPCs", "hurdle"] as const;
/** At each wall a walker may have to go this far from door to door, and to wait for this long in all. */
const [TOUR_STUDS, WAIT_SECONDS] = [400, 45];

function addBlock(name: string, x: [number, number], z: [number, number], top = WALL_HEIGHT) {
	return block(name, CFrame.identity, x, [0, top], z);
}

function addRig(name: string, floor: Vector3) {
	const rig = createRig(0, 0, name);
	moveTo({ ...rig, scale: 1 }, floor);
	return rig;
}

/** The floor is at `low` before the wall, and `rise` higher behind it. Returns the roots of those who stand in its doors. */
function addWall(random: Random, scheduler: Scheduler, x: number, low: number, rise: number) {
	const roots = new Array<BasePart>();
	const first = random.NextInteger(0, 4);
	const places = [-45, -25, 0, 20, 42].filter((_z, index) => index === first || random.NextNumber() < 0.65);
	const [passable, half] = [pick(random, places), rise > 0 ? 4 : 0.5];
	let from = -HALF_WIDTH;
	for (const z of places) {
		const [width, kind] = [pick(random, [5, 6, 9, 12]), z === passable ? pick(random, PASSABLE) : pick(random, OTHERS)];
		const span: [number, number] = [z - width / 2, z + width / 2];
		addBlock("Wall", [x - half, x + half], [from, span[0]]);
		from = span[1];
		if (kind === "hurdle") addBlock("Hurdle", [x - 1.5, x + 1.5], span, low + 5);
		if (kind === "shut")
			new Instance("PathfindingModifier", addBlock("Door", [x - 0.5, x + 0.5], span)).PassThrough = true;
		if (kind !== "idle NPCs" && kind !== "bystanders") continue;
		const [count, side] = [math.ceil((width - 2) / 3.4), rise > 0 ? pick(random, [-1.4, 1.4]) : 0];
		for (const index of $range(1, count)) {
			const floor = new Vector3(x + side, side > 0 ? low + rise : low, z + 3 * (index - (count + 1) / 2));
			const { model, root } = addRig(kind === "bystanders" ? "Bystander" : "Idler", floor);
			if (kind === "idle NPCs") scheduler.run(bt.wait(math.huge), {}, model, 1);
			roots.push(root);
		}
	}
	addBlock("Wall", [x - half, x + half], [from, HALF_WIDTH]);
	return roots;
}

/** Throws if a walker does not arrive, or moves one who stands. Returns the seconds that the last took. */
export function playDoors(seed: number) {
	const random = beginWorld(seed);
	createFloor(400);
	const [scheduler, walls] = [bt.scheduler(), pick(random, [1, 1, 2, 3])];
	const [kind, speed] = [pick(random, ["part", "weak jumper", "rig", "rig"]), pick(random, [6, 10, 16, 16, 28])];
	const length = ROOM * (walls + 1);
	for (const z of [-HALF_WIDTH - 1, HALF_WIDTH]) addBlock("Wall", [-ROOM, length], [z, z + 1]);
	for (const x of [-ROOM - 1, length]) addBlock("Wall", [x, x + 1], [-HALF_WIDTH, HALF_WIDTH]);
	const standers = new Array<{ root: BasePart; place: Vector3 }>();
	let height = 0;
	for (const x of $range(ROOM, ROOM * walls, ROOM)) {
		const rise = kind === "rig" && speed >= 10 ? pick(random, [0, 0, 3, 4, 5]) : 0;
		if (rise > 0) addBlock("Ledge", [x, length], [-HALF_WIDTH, HALF_WIDTH], height + rise);
		for (const root of addWall(random, scheduler, x, height, rise)) standers.push({ root, place: root.Position });
		height += rise;
	}

	const sides = [new Vector3(0, 0, 0), new Vector3(length - 10, height, 0)];
	const direction = pick(random, ["there", "back", "both"]);
	const walks = table.create(pick(random, [1, 1, 2, 4, 6]), 0).map((_, index) => {
		const side = direction === "both" ? index % 2 : direction === "there" ? 0 : 1;
		const start = sides[side].add(new Vector3(-4, 0, 6 * index - 12 + random.NextNumber(0, 2)));
		const goal = sides[1 - side].add(new Vector3(4, 0, 8 * index - 20));
		const rig = kind === "part" ? undefined : addRig(`Walker ${index + 1}`, start);
		const root = rig?.root ?? createBox(start.X, 1, start.Z, 2, 2, 2);
		if (rig) rig.humanoid.WalkSpeed = speed;
		if (rig && kind === "weak jumper") [rig.humanoid.UseJumpPower, rig.humanoid.JumpHeight] = [false, 1.5];
		const node = random.NextNumber() < 0.7 ? bt.npc.walkTo(goal, { speed }) : bt.npc.follow(goal, { speed });
		return { node, body: (rig?.model ?? root) as Model, isThere: () => studsBetween(root.Position, goal) <= 3.5 };
	});
	task.wait(2.1);

	const runs = walks.map(({ node, body }) => runOnce(node, body, {}, scheduler));
	const seconds = watch(walls * (TOUR_STUDS / speed + WAIT_SECONDS), () => {
		for (const run of runs) if (run.outcome === "failure") error(`a ${kind}: ${run.explain()}`, 0);
		return walks.every(({ isThere }) => isThere());
	});
	walks.forEach(({ isThere }, index) => assert(isThere(), `a ${kind}: ${runs[index].explain()}`));
	for (const { root, place } of standers) between(studsBetween(root.Position, place), 0, 1);
	return seconds;
}
