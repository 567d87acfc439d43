// Open country of mounds, tilted slabs, rocks and trees. No plan says where there is a way, so a rig first tries each trip with
// the plain loop of ComputeAsync and MoveTo. A walk must finish every trip that the loop does.
import bt from "@rbxts/canopy";
import { PathfindingService, Workspace } from "@rbxts/services";
import { runOnce, watch } from "../../../selftest/world";
import { block, pick } from "./building";
import { createBody, moveTo } from "./cast";
import { walkPlainly } from "./plain-loop";
import { beginWorld } from "./play";

const [HALF, TRIPS] = [40, 5];

function buildCountry(random: Random) {
	const draw = (least: number, most: number) => random.NextNumber(least, most);
	const centred = (most: number): [number, number] => [-draw(1, most), draw(1, most)];
	block("Ground", CFrame.identity, [-HALF, HALF], [-2, 0], [-HALF, HALF]);
	for (const _piece of $range(1, random.NextInteger(15, 45))) {
		const frame = new CFrame(draw(-HALF, HALF), 0, draw(-HALF, HALF)).mul(CFrame.Angles(0, draw(0, 7), 0));
		const tilted = frame.mul(CFrame.Angles(draw(-0.7, 0.7), 0, draw(-0.3, 0.3)));
		const radius = draw(6, 20);
		pick<() => unknown>(random, [
			() =>
				Workspace.Terrain.FillBall(frame.mul(new Vector3(0, -radius * draw(0.4, 0.8), 0)), radius, Enum.Material.Grass),
			() => block("Slab", tilted, centred(8), [-1, draw(0, 2)], centred(16)),
			() => block("Rock", tilted, centred(4), [-2, draw(1, 6)], centred(4)),
			() => block("Terrace", frame, centred(12), [0, draw(1, 9)], centred(12)),
			() => block("Tree", frame, [-1, 1], [0, 30], [-1, 1]),
		])();
	}
}

function drawSpot(random: Random, params: RaycastParams) {
	for (;;) {
		const above = new Vector3(random.NextNumber(4 - HALF, HALF - 4), 25, random.NextNumber(4 - HALF, HALF - 4));
		const hit = Workspace.Raycast(above, new Vector3(0, -30, 0), params);
		const room = Workspace.Blockcast(new CFrame(above), new Vector3(4, 1, 4), new Vector3(0, -30, 0), params);
		const isInTree = Workspace.GetPartBoundsInRadius(above, 3).some(({ Name }) => Name === "Tree");
		if (hit && room && !isInTree && hit.Normal.Y > 0.8 && room.Position.Y - hit.Position.Y < 1.5) return hit.Position;
	}
}

/** A body with no Humanoid must finish every trip for which the engine has a path with no jump. */
function playPart(random: Random) {
	const { model } = createBody(random, "Glider", 1);
	const params = new RaycastParams();
	params.FilterDescendantsInstances = [model];
	const size = { AgentRadius: 3, AgentHeight: 3, AgentCanJump: false };
	model.Parent = undefined;
	let trips = 0;
	for (const _trip of $range(1, TRIPS)) {
		const [start, goal, path] = [
			drawSpot(random, params),
			drawSpot(random, params),
			PathfindingService.CreatePath(size),
		];
		path.ComputeAsync(start.add(Vector3.yAxis), goal.add(Vector3.yAxis));
		const waypoints = path.Status === Enum.PathStatus.Success ? path.GetWaypoints() : [];
		const isAt = (index: number, point: Vector3) => waypoints[index].Position.sub(point).Magnitude < 1;
		if (waypoints.isEmpty() || !isAt(0, start) || !isAt(waypoints.size() - 1, goal)) continue;
		const part = model.Clone() as BasePart;
		// It is put down on the slope, and not into it.
		const frame = new CFrame(start.add(new Vector3(0, 6, 0)));
		const drop = Workspace.Blockcast(frame, part.Size, new Vector3(0, -8, 0), params)!.Distance;
		[part.CFrame, part.Parent] = [frame.sub(new Vector3(0, drop, 0)), Workspace];
		const run = runOnce(bt.npc.walkTo(goal), part as Instance as Model, {}, bt.scheduler());
		watch(40, () => run.outcome !== undefined);
		assert(run.outcome === "success", `a part of ${part.Size} from ${start} is at ${part.Position}: ${run.explain()}`);
		part.Destroy();
		trips += 1;
	}
	return trips;
}

/** Throws if a walk fails where the loop does not. Returns how many trips the loop finished. */
export function playHills(seed: number) {
	const random = beginWorld(seed);
	buildCountry(random);
	const body = createBody(random, "Walker", 0);
	const params = new RaycastParams();
	params.FilterDescendantsInstances = [body.model];
	const placeAt = (spot: Vector3) => {
		moveTo(body, spot.add(Vector3.yAxis));
		body.root.AssemblyLinearVelocity = Vector3.zero;
		task.wait(0.5);
	};
	task.wait(2);
	let trips = 0;
	for (const _trip of $range(1, TRIPS)) {
		const [start, goal] = [drawSpot(random, params), drawSpot(random, params)];
		placeAt(start);
		const seconds = walkPlainly(body, goal);
		if (body.humanoid!.Health === 0) break;
		if (seconds === undefined) continue;
		placeAt(start);
		const run = runOnce(bt.npc.walkTo(goal), body.model as Model, {}, bt.scheduler());
		watch(seconds + 15, () => run.outcome !== undefined);
		assert(
			run.outcome === "success",
			`from ${start}, in ${seconds} s by the loop, at ${body.root.Position}: ${run.explain()}`,
		);
		trips += 1;
	}
	body.model.Destroy();
	return trips + playPart(random);
}
