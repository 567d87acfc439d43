// A row of platforms over a pit, joined by gaps, ledges, drops and trusses, under any gravity. If a rig gets across by the plain loop,
// then a walk must get it across too: alone, past one who stands at a landing, and in a crowd. So must a part that may jump.
import bt from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { createBox, createRig, createTruss, runOnce, studsBetween, watch } from "../../../selftest/world";
import { block, pick } from "./building";
import { Character, moveTo } from "./cast";
import { walkPlainly } from "./plain-loop";
import { beginWorld } from "./play";

const { npc } = bt;
const [PIT, FIRST_LENGTH] = [-150, 24];

interface Course {
	readonly frame: CFrame;
	readonly goal: Vector3;
	/** For each crossing, where a path down the middle ends it. */
	readonly landings: Array<Vector3>;
	readonly length: number;
}

function buildCourse(random: Random): Course {
	const origin = new CFrame(random.NextNumber(0, 4), 0, random.NextNumber(0, 4));
	const frame = origin.mul(CFrame.Angles(0, pick(random, [0, random.NextNumber(0, 7)]), 0));
	block("Start", frame, [-FIRST_LENGTH, 0], [PIT, 0], [-10, 10]);
	const landings = new Array<Vector3>();
	let [x, y] = [0, 0];
	for (const _platform of $range(1, random.NextInteger(1, 4))) {
		const kind = pick(random, ["gap", "gap", "ledge", "drop", "truss"]);
		const rise = {
			gap: random.NextNumber(-3, 2),
			ledge: random.NextNumber(2.5, 6),
			drop: -random.NextNumber(3, 25),
			truss: 2 * random.NextInteger(4, 10),
		}[kind]!;
		// Two, so that one who stands at the top of the first leaves a way.
		for (const z of kind === "truss" ? [0, 6] : [])
			createTruss(0, 0, rise).CFrame = frame.mul(new CFrame(x - 1, y + rise / 2, z));
		[x, y] = [x + (kind === "gap" ? random.NextNumber(1.5, 4.5) : 0), y + rise];
		const [length, half] = [random.NextNumber(12, 20), random.NextNumber(9, 12)];
		block("Platform", frame, [x, x + length], [PIT, y], [-half, half]);
		landings.push(frame.mul(new Vector3(x + random.NextNumber(1, 3), y, 0)));
		x += length;
	}
	return { frame, goal: frame.mul(new Vector3(x - 3, y, 0)), landings, length: x + FIRST_LENGTH };
}

/** Throws unless each body gets to the goal. It leaves there, so that the next has room. */
function cross(course: Course, bodies: ReadonlyArray<Character>, speed: number, what: string, size = {}) {
	const walk = npc.walkTo(course.goal, { speed, path: { AgentCanClimb: true, AgentCanJump: true, ...size } });
	const scheduler = bt.scheduler();
	const runs = bodies.map((body, index) => {
		moveTo(body, course.frame.mul(new Vector3(-6 - 5 * index.idiv(3), 0, [0, -5, 5][index % 3])));
		return runOnce(walk, body.model as Model, {}, scheduler);
	});
	const fail = (index: number) => error(`${what}, at ${bodies[index].root.Position}: ${runs[index].explain()}`, 0);
	watch(30 + (bodies.size() * 3 * course.length) / speed, () => {
		for (const [place, { model, root }] of ipairs(bodies)) {
			const { outcome } = runs[place - 1];
			if (outcome === "success") model.Destroy();
			else if (outcome === "failure" || root.Position.Y < PIT + 20) fail(place - 1);
		}
		return runs.every(({ outcome }) => outcome !== undefined);
	});
	const late = runs.findIndex(({ outcome }) => outcome !== "success");
	if (late >= 0) fail(late);
}

/** Throws if a walk fails or falls. Returns how many got across. */
export function playCourse(seed: number) {
	const random = beginWorld(seed);
	Workspace.Gravity = pick(random, [196.2, 196.2, 196.2, 35, 80, 280]);
	const course = buildCourse(random);
	const [scale, speed] = [pick(random, [1, 1, 1, 0.7, 1.4]), pick(random, [6, 10, 16, 16, 28])];
	const usesJumpPower = random.NextNumber() < 0.3;
	const createWalker = (number: number) => {
		const rig = { ...createRig(0, 0, `Walker ${number}`, scale), scale };
		[rig.humanoid.WalkSpeed, rig.humanoid.UseJumpPower] = [speed, usesJumpPower];
		return rig;
	};
	task.wait(2.1);
	const scout = createWalker(0);
	moveTo(scout, course.frame.mul(new Vector3(-6, 0, 0)));
	const hasWay = walkPlainly(scout, course.goal, 8) !== undefined;
	scout.model.Destroy();
	if (!hasWay) return 0;

	cross(course, [createWalker(1)], speed, "alone");
	const [stander, landing] = [{ ...createRig(0, 0, "Stander"), scale: 1 }, pick(random, course.landings)];
	moveTo(stander, landing);
	cross(course, [createWalker(2)], speed, "past one who stands");
	assert(studsBetween(stander.root.Position, landing) < 1, "the one who stands has been pushed");
	stander.model.Destroy();
	const crowd = table.create(random.NextInteger(2, 9), 0).map((_, index) => createWalker(3 + index));
	cross(course, crowd, speed, "in a crowd");

	const part = createBox(0, 0, 0, scale * pick(random, [1, 2]), 2, scale * pick(random, [1, 2, 3]));
	[part.Name, part.CanCollide] = ["Glider", random.NextNumber() < 0.7];
	// The navmesh for another size may lack a jump that the scout had.
	const size = { AgentRadius: 2 * scale, AgentHeight: 5 * scale };
	cross(course, [{ model: part, root: part, scale: 1 }], speed, "a part", size);
	return 3 + crowd.size();
}
