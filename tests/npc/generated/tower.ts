// Floors that lie over each other, where a place in plan view says little. One rig walks between them while the game drops and shoves
// it. Then six must come to the floor that their goal is on, and last some rigs and parts run errands.
import bt, { Context, Node } from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { createRig, expectOutcome, runOnce, studsBetween, watch } from "../../../selftest/world";
import { same } from "../../support/assert";
import { host } from "../../support/host";
import { block, pick, placeFurniture } from "./building";
import { Character, createBody, moveTo } from "./cast";
import { beginWorld } from "./play";

const { npc } = bt;
const [HALF, TILE] = [30, 10];
const [TRIPS, TRIP_SECONDS] = [3, 60];

interface Tower {
	readonly frame: CFrame;
	readonly storey: number;
	readonly top: number;
}

/** Joins a floor to the one above, in the strip along the frame's +Z side. */
function buildWayUp(frame: CFrame, storey: number, random: Random) {
	const kind = pick(random, ["stairs", "stairs", "ramp", "lift"]);
	const [across, run] = [[HALF - random.NextNumber(5, TILE), HALF] as [number, number], 1.5 * storey];
	block("Landing", frame, [kind === "lift" ? -20 : run - 20, 10], [storey - 1, storey], [HALF - TILE, HALF]);
	if (kind === "stairs") {
		const isSolid = random.NextNumber() < 0.5;
		for (const step of $range(1, storey))
			block("Stair", frame, [1.5 * step - 21.5, 1.5 * step - 20], [isSolid ? 0 : step - 1, step], across);
	} else if (kind === "ramp") {
		const slope = frame.mul(new CFrame(-20, 0, 0)).mul(CFrame.Angles(0, 0, math.atan2(storey, run)));
		block("Ramp", slope, [0, math.sqrt(storey ** 2 + run ** 2)], [-1, 0], across);
	} else {
		const link = new Instance("PathfindingLink");
		[link.Attachment0, link.Attachment1] = [0, storey].map((y) => {
			const attachment = new Instance("Attachment", Workspace.Terrain);
			attachment.WorldPosition = frame.mul(new Vector3(0, y, HALF - 5));
			return attachment;
		});
		[link.Label, link.Parent] = ["Lift", Workspace];
	}
}

function createTower(random: Random): Tower {
	const origin = new CFrame(random.NextNumber(0, 4), 0, random.NextNumber(0, 4));
	const frame = origin.mul(CFrame.Angles(0, pick(random, [0, random.NextNumber(0, 7)]), 0));
	const [storey, top, isWalled] = [random.NextInteger(10, 16), random.NextInteger(1, 3), random.NextNumber() < 0.5];
	block("Ground", frame, [-2 * HALF, 2 * HALF], [-2, 0], [-2 * HALF, 2 * HALF]);
	for (const quarter of isWalled ? [0, 1, 2, 3] : []) {
		const side = frame.mul(CFrame.Angles(0, (quarter * math.pi) / 2, 0));
		block("Wall", side, [HALF, HALF + 1], [0, storey * (top + 1)], [-HALF - 1, HALF + 1]);
	}
	for (const level of $range(0, top)) {
		// Each floor is turned, so that its way up is on the other side from its way down.
		const floor = frame.mul(new CFrame(0, level * storey, 0)).mul(CFrame.Angles(0, level * math.pi, 0));
		for (const x of level > 0 ? [-30, -20, -10, 0, 10, 20] : []) {
			for (const z of $range(x >= -10 && x < 20 ? TILE - HALF : -HALF, HALF - TILE, TILE))
				block("Tile", floor, [x, x + TILE], [-1, 0], [z, z + TILE]);
		}
		const door = random.NextNumber(-22, 22);
		block("Wall", floor, [-HALF, door - 3], [0, storey - 1], [-0.5, 0.5]);
		block("Wall", floor, [door + 3, HALF], [0, storey - 1], [-0.5, 0.5]);
		for (const z of [-11, 11]) {
			const piece = placeFurniture(floor.mul(new Vector3(random.NextNumber(-20, 20), 0, z)), random);
			// A pillar would go through the floors above, and a rig that is dropped onto a bench rightly sits.
			if (piece.Name === "Pillar" || piece.Name === "Bench") piece.Destroy();
		}
		if (level < top) buildWayUp(floor, storey, random);
	}
	return { frame, storey, top };
}

/** Whether a rig could stand there. */
function isFree(floor: Vector3) {
	const params = new OverlapParams();
	params.FilterDescendantsInstances = Workspace.GetChildren().filter((child) => child.IsA("Model"));
	const isClear = Workspace.GetPartBoundsInBox(
		new CFrame(floor.add(new Vector3(0, 4.2, 0))),
		new Vector3(5, 8, 5),
		params,
	).isEmpty();
	return isClear && Workspace.Raycast(floor.add(new Vector3(0, 0.5, 0)), new Vector3(0, -1, 0)) !== undefined;
}

function drawSpot({ frame, storey, top }: Tower, random: Random) {
	for (;;) {
		const [x, z] = [random.NextNumber(3 - HALF, HALF - 3), random.NextNumber(3 - HALF, HALF - 3)];
		const spot = frame.mul(new Vector3(x, storey * random.NextInteger(0, top), z));
		if (isFree(spot)) return spot;
	}
}

function feetOf({ root, scale }: Character) {
	return root.Position.sub(new Vector3(0, 3 * scale, 0));
}

function takeLift(_board: object, model: PVInstance, _scope: unknown, to: Vector3) {
	const { Position } = model.GetPivot();
	assert(studsBetween(Position, to) < 6 && math.abs(Position.Y - to.Y) < 22, `it calls a lift from ${Position}`);
	task.wait(0.5);
	model.PivotTo(new CFrame(to.add(new Vector3(0, model.IsA("Model") ? 4.5 : 1, 0))));
}

function disturb(tower: Tower, walker: Character, goal: Character, random: Random) {
	const changeFloor = (character: Character) => {
		const spot = feetOf(character).add(new Vector3(0, pick(random, [-1, 1]) * tower.storey, 0));
		if (isFree(spot)) moveTo(character, spot);
	};
	const openTrapdoor = () => {
		for (const tile of Workspace.GetPartBoundsInRadius(feetOf(walker), 3)) {
			if (tile.Name !== "Tile") continue;
			tile.CanCollide = false;
			task.delay(0.6, () => (tile.CanCollide = true));
		}
	};
	const shove = () =>
		(walker.root.AssemblyLinearVelocity = new Vector3(random.NextNumber(-30, 30), 30, random.NextNumber(-30, 30)));
	pick(random, [openTrapdoor, openTrapdoor, shove, () => changeFloor(walker), () => changeFloor(goal)])();
}

/** Rigs and parts that go up and down past each other. */
function playErrands(tower: Tower, random: Random) {
	const [scheduler, links] = [bt.scheduler(), { Lift: takeLift }];
	const bodies = table
		.create(random.NextInteger(2, 10), 0)
		.map((_, index) => createBody(random, `Errand ${index}`, 0.15));
	const runs = bodies.map((body) => {
		moveTo(body, drawSpot(tower, random));
		const goals = [1, 2].map(() => drawSpot(tower, random));
		const walk = pick<Node<object, Model>>(random, [
			bt.sequence(goals.map((spot) => npc.walkTo(spot, { links }))),
			bt.sequence(goals.map((spot) => npc.walkTo(spot, { links }))),
			npc.patrol(goals, { laps: 1, links }),
			// All the points that a wanderer tries may be over the edge.
			npc.wander(25, { links }).retry().loop(3),
		]);
		// One that is done leaves, or it might stand on another's goal.
		const leave = bt.call(() => body.model.Destroy());
		const onFailure = bt.call(() => warn(`${body.root.Position} for ${goals.join(" and ")}: ${bt.explain(context)}`));
		const context: Context = scheduler.run(
			bt.sequence([bt.select([walk, onFailure]), leave]),
			{},
			body.model as Model,
			10,
			{ random },
		);
		return context;
	});
	watch(2 * TRIP_SECONDS, () => bodies.every(({ model }) => !model.Parent));
	const late = bodies.findIndex(({ model }) => model.Parent !== undefined);
	if (late >= 0) error(`at ${bodies[late].root.Position}: ${bt.explain(runs[late])}`);
	same(host.takeWarnings(), [], "walks that failed:");
	scheduler.destroy();
}

function playCrowd(tower: Tower, goal: Character, random: Random) {
	const rigs = [1, 2, 3, 4, 5, 6].map((number) => createBody(random, `Follower ${number}`, 0));
	const follow = npc.follow(goal.model, { links: { Lift: takeLift } });
	const scheduler = bt.scheduler();
	const contexts = rigs.map((rig) => {
		moveTo(rig, drawSpot(tower, random));
		return scheduler.run(follow, {}, rig.model as Model, 10);
	});
	const isAway = (rig: Character) =>
		studsBetween(feetOf(rig), feetOf(goal)) > 12 || math.abs(feetOf(rig).Y - feetOf(goal).Y) > tower.storey / 2;
	for (const _move of $range(1, 2)) {
		moveTo(goal, drawSpot(tower, random));
		watch(TRIP_SECONDS, () => !rigs.some(isAway));
		const index = rigs.findIndex(isAway);
		if (index >= 0) error(`at ${feetOf(rigs[index])}, far from ${feetOf(goal)}: ${bt.explain(contexts[index])}`);
	}
	for (const { model } of rigs) model.Destroy();
	scheduler.destroy();
}

/** Throws if a walk fails. Returns how long the lone walker took. */
export function playTower(seed: number) {
	const random = beginWorld(seed);
	const tower = createTower(random);
	const [walker, goal] = [createBody(random, "Walker", 0), { ...createRig(0, 0, "Goal"), scale: 1 }];
	walker.humanoid!.WalkSpeed = pick(random, [10, 16, 16, 28]);
	const walk = npc.walkTo(goal.model, { links: { Lift: takeLift } });
	let seconds = 0;
	for (const _trip of $range(1, TRIPS)) {
		for (const character of [walker, goal]) moveTo(character, drawSpot(tower, random));
		task.wait(2.1);
		const run = runOnce(walk, walker.model as Model, {}, bt.scheduler());
		watch(random.NextNumber(0.5, 4), () => run.outcome !== undefined);
		if (run.outcome === undefined && run.explain().find("link")[0] === undefined) disturb(tower, walker, goal, random);
		seconds += expectOutcome(run, "success", TRIP_SECONDS);
	}
	walker.model.Destroy();
	playCrowd(tower, goal, random);
	goal.model.Destroy();
	playErrands(tower, random);
	return seconds;
}
