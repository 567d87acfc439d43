// Random rigs walk random maps, while the game teleports, shoves, pauses and kills them. Each must arrive, or fail with a
// reason that is true, and leave nothing behind.
import bt, { Outcome } from "@rbxts/canopy";
import { PathfindingService, Workspace } from "@rbxts/services";
import {
	createFloor,
	createRamp,
	createRig,
	createStairs,
	createWall,
	studsBetween,
	watch,
} from "../../selftest/world";
import { same } from "../support/assert";
import { host, seedCount } from "../support/host";

const { npc } = bt;
const HALF = 50;

function createMap(random: Random) {
	createFloor(2 * HALF + 20);
	// A fence keeps a shove from throwing the rig off the map.
	for (const side of [-1, 1]) {
		createWall(side * (HALF + 9), 0, 2, 2 * HALF + 20, 60);
		createWall(0, side * (HALF + 9), 2 * HALF + 20, 2, 60);
	}
	const somewhere = () => random.NextNumber(-HALF, HALF);
	for (const _wall of $range(1, random.NextInteger(2, 9))) {
		const wall = createWall(
			somewhere(),
			somewhere(),
			random.NextNumber(0.5, 6),
			random.NextNumber(4, 50),
			[1, 4, 14, 14][random.NextInteger(0, 3)],
		);
		wall.CFrame = wall.CFrame.mul(CFrame.Angles(0, random.NextNumber(0, math.pi), 0));
	}
	const [x, z, height] = [somewhere() / 2, somewhere(), random.NextInteger(3, 12)];
	const kind = random.NextInteger(0, 2);
	if (kind === 1) createRamp(x - 2 * height, z, 2 * height, height, 14);
	if (kind === 2) createStairs(x - 1.5 * height, z, height, 14);
	createWall(x + 10, z, 20, 14, height);
}

/** A point on whatever is highest there, with room for a rig of that radius to stand. */
function drawSpot(random: Random, radius: number) {
	const params = new RaycastParams();
	params.AddToFilter(Workspace.GetChildren().filter((child) => child.Name === "Walker"));
	for (;;) {
		const [x, z] = [random.NextNumber(-HALF, HALF), random.NextNumber(-HALF, HALF)];
		const top = Workspace.Raycast(new Vector3(x, 50, z), new Vector3(0, -60, 0), params)!.Position;
		const highest = Workspace.Blockcast(
			new CFrame(x, 50, z),
			new Vector3(2 * radius, 0.1, 2 * radius),
			new Vector3(0, -60, 0),
			params,
		)!;
		if (highest.Position.Y - top.Y < 0.3) return top;
	}
}

function play(seed: number) {
	const random = new Random(seed);
	host.deferSignals(seed % 2 === 0);
	createMap(random);
	const scale = [0.6, 1, 1, 1, 1.5, 2.5][random.NextInteger(0, 5)];
	const { model, root, humanoid } = createRig(
		0,
		0,
		"Walker",
		scale,
		random.NextNumber() < 0.5 ? Enum.HumanoidRigType.R6 : Enum.HumanoidRigType.R15,
	);
	// Some rigs are a bare root, as a slime or a robot is.
	if (seed % 5 === 0 && humanoid.RigType === Enum.HumanoidRigType.R15) {
		humanoid.RequiresNeck = false;
		for (const part of model.GetChildren()) if (part.IsA("BasePart") && part !== root) part.Destroy();
	}
	const place = (height: number) =>
		model.PivotTo(new CFrame(drawSpot(random, 2 * scale).add(new Vector3(0, 3 * scale + height, 0))));
	place(0);
	const [goal, within, speed] = [
		drawSpot(random, 1),
		[1, 3, 6][random.NextInteger(0, 2)],
		[8, 16, 16, 30][random.NextInteger(0, 3)],
	];
	const facing = random.NextNumber() < 0.2 ? Vector3.zero : undefined;
	const [connections, parts] = [host.connections(), model.GetDescendants().size()];

	let outcome: Outcome | undefined;
	const walk = npc.walkTo(goal, { within, speed, facing }).finally((_board, _agent, ended) => (outcome = ended));
	const context = bt.run(walk.limit(1), {}, model, [0, 10, 10, 4][random.NextInteger(0, 3)]);
	const events = [
		() => place(random.NextNumber(0, 20)),
		() =>
			(root.AssemblyLinearVelocity = new Vector3(
				random.NextNumber(-70, 70),
				random.NextNumber(0, 60),
				random.NextNumber(-70, 70),
			)),
		() => {
			context.pause();
			task.wait(random.NextNumber(0, 1));
			context.resume();
		},
		() => {
			root.Anchored = true;
			task.wait(random.NextNumber(0, 3));
			root.Anchored = false;
		},
		() => (humanoid.Health = random.NextNumber() < 0.4 ? 0 : 50),
	];
	const isOver = () =>
		outcome !== undefined || bt.explain(context).match("walkTo[^\n]*s, (%a[%a ]*)$")[0] === "no path";
	const hasStopped = () => root.AssemblyLinearVelocity.Magnitude < 0.1;
	for (const _event of $range(1, random.NextInteger(0, 4))) {
		watch(random.NextNumber(0, 1.5), isOver);
		// An event between the end of the walk and the tick that reports it would make its result untrue.
		if (hasStopped() || studsBetween(root.Position, goal) < within + 2) break;
		events[random.NextInteger(0, events.size() - 1)]();
	}
	watch(600 / speed + 10, () => outcome !== undefined);
	const reason = outcome === "failure" ? (bt.explain(context).match("walkTo[^\n]*: ([%a ]+)$")[0] as string) : outcome;
	const where = `seed ${seed}, at ${root.Position} for ${goal}, ${bt.explain(context)}:`;

	if (reason === "success") {
		same(npc.isWithin(goal, math.max(within, 1.25) + speed / 10)({}, model), true, where);
	} else if (reason === "no path") {
		// Not even a rig that cannot jump has a path, which this one could surely follow.
		const path = PathfindingService.CreatePath({
			AgentRadius: math.round(4 * scale) / 2,
			AgentHeight: math.round(5 * scale),
			AgentCanJump: false,
		});
		path.ComputeAsync(root.Position.sub(new Vector3(0, 3 * scale - 1, 0)), goal);
		const last = path.GetWaypoints().pop();
		same(last !== undefined && last.Position.sub(goal).Magnitude < 1, false, where);
	} else {
		same([reason, humanoid.Health], ["dead", 0], where);
	}
	context.destroy();
	task.wait(1);
	const { Position } = root;
	task.wait(0.2);
	same(
		[
			studsBetween(root.Position, Position),
			humanoid.WalkSpeed,
			humanoid.AutoRotate,
			host.connections(),
			host.sleepers(),
			model.GetDescendants().size(),
		],
		[0, 16, true, connections, 0, parts],
		where,
	);
	Workspace.ClearAllChildren();
	return reason!;
}

export = () => {
	it("arrives, or fails with a true reason, and leaves nothing behind", () => {
		const reasons = new Set<string>();
		const problems = new Array<string>();
		for (const seed of $range(1, seedCount(40))) {
			const [ok, reason] = pcall(play, seed);
			if (ok) reasons.add(reason);
			else problems.push(tostring(reason));
			Workspace.ClearAllChildren();
		}
		same(problems.join("\n"), "");
		same(reasons, new Set(["success", "no path", "dead"]));
	});
};
