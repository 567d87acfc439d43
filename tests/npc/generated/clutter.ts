// One walker in a room that is crammed with furniture and with characters who stand. Buildings have such a place only by chance.
// Whether there is a way is known from a flood fill of the plan, which keeps well clear of everything.
import bt, { Outcome } from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { createRig, studsBetween, watch } from "../../../selftest/world";
import { buildRoom, pick, placeFurniture } from "./building";
import { createBody, moveTo } from "./cast";
import { beginWorld } from "./play";

/** The walls are this far from the middle. */
const HALF = 16;
/** The room that a way has to spare on each side: from the scenery, and from a character. */
const [SPARE_AT_SCENERY, SPARE_AT_CHARACTERS] = [1.25, 0.75];
const [TRIPS, TRIP_SECONDS] = [8, 40];

function studsToPart({ CFrame: frame, Size }: BasePart, point: Vector3) {
	const offset = frame.PointToObjectSpace(point).Abs().sub(Size.div(2)).Max(Vector3.zero);
	return studsBetween(offset, Vector3.zero);
}

/** Returns the points, half a stud apart, that are joined to the first. */
function flood(first: Vector3, isFree: (point: Vector3) => boolean) {
	const [points, seen, open] = [[first], new Set([Vector3.zero]), [Vector3.zero]];
	while (!open.isEmpty()) {
		const last = open.pop()!;
		for (const step of [Vector3.xAxis, Vector3.zAxis, Vector3.xAxis.mul(-1), Vector3.zAxis.mul(-1)]) {
			const offset = last.add(step.div(2));
			if (!seen.has(offset) && isFree(first.add(offset))) {
				open.push(offset);
				points.push(first.add(offset));
			}
			seen.add(offset);
		}
	}
	return points;
}

/** Throws if a trip does not arrive. Returns how many there were, and their seconds. `onFrame` is for debugging. */
export function playClutter(seed: number, onFrame?: () => void) {
	const random = beginWorld(seed);
	const centre = new Vector3(random.NextNumber(0, 32), 0, random.NextNumber(0, 32));
	const drawPoint = (reach: number) =>
		centre.add(new Vector3(random.NextNumber(-reach, reach), 0, random.NextNumber(-reach, reach)));
	const pit = buildRoom({ centre, hasPit: random.NextNumber() < 0.4, passages: [], furniture: [] }, random);
	const hasFloor = (point: Vector3, spare: number) => {
		const { X, Z } = point.sub(centre).Abs();
		return math.max(X, Z) < HALF - spare && (pit === 0 || math.max(X, Z) > pit + spare);
	};
	for (const _piece of $range(1, random.NextInteger(2, 9))) {
		const point = drawPoint(13);
		if (hasFloor(point, 2)) placeFurniture(point, random);
	}
	const furniture = Workspace.GetChildren().filter(
		(part): part is Part => part.IsA("Part") && part.Name !== "Floor" && part.Name !== "Wall",
	);

	const standers = new Array<Vector3>();
	const isFree = (point: Vector3, fromScenery: number, fromCharacters: number) =>
		hasFloor(point, fromScenery) &&
		furniture.every((part) => studsToPart(part, point) > fromScenery) &&
		standers.every((other) => studsBetween(other, point) > fromCharacters);
	for (const _group of $range(1, random.NextInteger(2, 5))) {
		let frame = new CFrame(drawPoint(12)).mul(CFrame.Angles(0, random.NextNumber(0, 7), 0));
		for (const _stander of $range(1, random.NextInteger(1, 6))) {
			if (isFree(frame.Position, 1.2, 2.3)) {
				const rig = createRig(0, 0, `Bystander ${standers.push(frame.Position)}`);
				moveTo({ ...rig, scale: 1 }, frame.Position);
				rig.root.Anchored = true;
			}
			frame = frame
				.mul(CFrame.Angles(0, random.NextNumber(-1, 1), 0))
				.mul(new CFrame(0, 0, random.NextNumber(2.5, 4.5)));
		}
	}

	const body = createBody(random, "Walker", 0.3);
	const { humanoid, root } = body;
	humanoid?.SetStateEnabled(Enum.HumanoidStateType.Jumping, random.NextNumber() < 0.7);
	if (humanoid) humanoid.WalkSpeed = pick(random, [8, 16, 16, 28]);
	const radius = humanoid ? root.Size.X / 2 : studsBetween(root.Size, Vector3.zero) / 2;
	const isOnWay = (point: Vector3) => isFree(point, radius + SPARE_AT_SCENERY, radius + 1 + SPARE_AT_CHARACTERS);
	// Its arms must not touch a seat before it has begun to walk.
	const isStart = (point: Vector3) => isOnWay(point) && isFree(point, 3 * radius, 0);
	let start = drawPoint(HALF);
	for (let tries = 0; tries < 100 && !isStart(start); tries++) start = drawPoint(HALF);
	const spots = isStart(start) ? flood(start, isOnWay) : [];
	moveTo(body, start);
	task.wait(2.1);

	const drawGoal = () =>
		[1, 2, 3]
			.map(() => pick(random, spots))
			.sort((a, b) => studsBetween(a, root.Position) > studsBetween(b, root.Position))[0];
	// The phases of the default scheduler depend on earlier worlds.
	const scheduler = bt.scheduler();
	const counts = { trips: 0, seconds: 0 };
	for (const _trip of $range(1, spots.isEmpty() ? 0 : TRIPS)) {
		const [goal, within] = [drawGoal(), pick(random, [2, 3])];
		let outcome: Outcome | undefined;
		const tree = bt.npc.walkTo(goal, { within }).finally((_board, _agent, ending) => (outcome = ending));
		const context = scheduler.run(tree.limit(1), {}, body.model, 10);
		counts.seconds += watch(TRIP_SECONDS, () => {
			onFrame?.();
			assert(root.Position.Y > -4 && !humanoid?.Sit, `it has fallen, or sits, at ${root.Position}`);
			return outcome !== undefined;
		});
		assert(outcome === "success", `it is at ${root.Position}, and its goal is ${goal}. ${bt.explain(context)}`);
		counts.trips += 1;
		context.destroy();
	}
	return counts;
}
