// Rigs that cross each other in a maze whose passages hold one at a time. Each stays where it has arrived, in the way of the rest.
import bt from "@rbxts/canopy";
import { createFloor, runOnce, studsBetween, watch } from "../../../selftest/world";
import { block, pick } from "./building";
import { Character, createBody, moveTo } from "./cast";
import { beginWorld } from "./play";

const [SIDE, SECONDS] = [4, 120];
/** A goal is taken unless a rig would have this much room to spare on it. */
const SPARE_STUDS = 1;
const STEPS = [Vector3.xAxis, Vector3.zAxis, Vector3.xAxis.mul(-1), Vector3.zAxis.mul(-1)];

/** Returns the middles of its cells, which are all joined. */
function buildMaze(width: number, random: Random) {
	const origin = new CFrame(random.NextNumber(0, 4), 0, random.NextNumber(0, 4));
	const frame = origin.mul(CFrame.Angles(0, pick(random, [0, random.NextNumber(0, 7)]), 0));
	const [cells, openings, pitch] = [new Array<Vector3>(), new Set<Vector3>(), width + 1];
	const visit = (cell: Vector3) => {
		cells.push(cell);
		const steps = [...STEPS];
		random.Shuffle(steps);
		for (const beside of steps.map((step) => cell.add(step))) {
			const isInside = math.min(beside.X, beside.Z) >= 1 && math.max(beside.X, beside.Z) <= SIDE;
			if (!isInside || (cells.includes(beside) && random.NextNumber() > 0.05)) continue;
			openings.add(cell.Lerp(beside, 0.5));
			if (!cells.includes(beside)) visit(beside);
		}
	};
	visit(new Vector3(1, 0, 1));
	const done = new Set([...openings]);
	for (const cell of cells) {
		for (const middle of STEPS.map((step) => cell.add(step.div(2))).filter((side) => !done.has(side))) {
			// A cast that met two faces in one plane could hit either, and a seed would not always play alike.
			const [long, short] = [pitch / 2 + random.NextNumber(0.35, 0.4), random.NextNumber(0.45, 0.5)];
			const [x, z] = middle.X % 1 === 0 ? [long, short] : [short, long];
			block("Wall", frame.mul(new CFrame(middle.mul(pitch))), [-x, x], [0, 20], [-z, z]);
			done.add(middle);
		}
	}
	return cells.map((cell) => frame.mul(cell.mul(pitch)));
}

/** Throws if a walk fails although nobody stands at its goal, or a rig is pushed once its walk has ended. Returns how many have arrived. */
export function playMaze(seed: number) {
	const random = beginWorld(seed);
	createFloor(400);
	// The widest is a yard, in which a crowd can close round its goal from all sides.
	const [width, sharesGoal] = [pick(random, [5, 6, 8, 8, 24]), random.NextNumber() < 0.4];
	const starts = buildMaze(width, random);
	const goals = starts.map((cell) => (sharesGoal ? starts[5] : cell));
	for (const places of [starts, goals]) random.Shuffle(places);
	const bodies = table.create(pick(random, sharesGoal ? [4, 8, 16] : [2, 4, 6, 8]), 0).map((_, index) => {
		const body = createBody(random, `Walker ${index + 1}`, 0);
		body.humanoid!.WalkSpeed = pick(random, [8, 16, 16, 28]);
		moveTo(body, starts[index]);
		return body;
	});
	task.wait(2.1);

	const scheduler = bt.scheduler();
	const runs = bodies.map(({ model }, index) => runOnce(bt.npc.walkTo(goals[index]), model as Model, {}, scheduler));
	const endedAt = new Map<number, Vector3>();
	const fail = (index: number, problem: string) =>
		error(`${problem}, at ${bodies[index].root.Position}: ${runs[index].explain()}`, 0);
	const check = () =>
		bodies.forEach(({ root, scale }, index) => {
			if (runs[index].outcome === undefined) return;
			const place = endedAt.get(index);
			const isAtGoal = (other: Character) =>
				other.root !== root && studsBetween(other.root.Position, goals[index]) < scale + other.scale + SPARE_STUDS;
			if (!place && runs[index].outcome !== "success" && !bodies.some(isAtGoal)) fail(index, "it has given up");
			if (place && studsBetween(place, root.Position) > 1) fail(index, "it has been pushed");
			endedAt.set(index, place ?? root.Position);
		});
	watch(SECONDS, () => {
		check();
		return endedAt.size() === bodies.size();
	});
	const late = runs.findIndex(({ outcome }) => outcome === undefined);
	if (late >= 0) fail(late, "it is still on its way");
	// Two that have ended inside each other take a moment to be pushed apart.
	watch(1, check);
	return runs.filter(({ outcome }) => outcome === "success").size();
}
