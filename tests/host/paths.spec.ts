// PathfindingService in the headless world.
import { Workspace } from "@rbxts/services";
import { computePath } from "../../selftest/probes/probe";
import { createBox, createPool, createFloor, createRig, createWall, Rig, studsBetween } from "../../selftest/world";
import { between, near, same } from "../support/assert";
import { headless, host, seedCount } from "../support/host";

const v = (x: number, y: number, z: number) => new Vector3(x, y, z);
const FAR = v(40, 3, 0);

function plan(from: Vector3, to: Vector3, parameters?: AgentParameters) {
	task.wait(host.unknowns.navmeshDelay + 0.1);
	return computePath(from, to, parameters);
}

function labelsOf(path: Path) {
	return path.GetWaypoints().map(({ Label }) => Label);
}

/** As Roblox's guide does it. */
function follow({ model, root, humanoid }: Rig, goal: Vector3, parameters?: AgentParameters) {
	for (const { Position, Action } of plan(root.Position, goal, parameters).GetWaypoints()) {
		if (Action === Enum.PathWaypointAction.Jump) {
			while (humanoid.FloorMaterial === Enum.Material.Air) task.wait();
			humanoid.Jump = true;
		}
		humanoid.MoveTo(Position);
		assert(humanoid.MoveToFinished.Wait()[0], `stuck at ${root.Position}, on the way to ${Position}`);
	}
	task.wait(0.6);
	between(studsBetween(root.Position, goal), 0, 2.1);
	const height = root.Position.Y;
	model.Destroy();
	return height;
}

function addModifier(part: Part, label: string, passesThrough = false) {
	const modifier = new Instance("PathfindingModifier", part);
	[modifier.Label, modifier.PassThrough] = [label, passesThrough];
}

export = () => {
	it("takes as many frames as it is told to, also when a spec runs the frames itself", () => {
		createFloor();
		for (const latency of [10, 3]) {
			headless.setPathLatency(latency);
			const thread = task.spawn(computePath, Vector3.zero, FAR);
			let count = 0;
			for (; coroutine.status(thread) !== "dead"; count++) host.frame(0);
			same(count, latency);
		}
	});

	it("goes straight in the open, and round a wall, turned or not", () => {
		createFloor();
		same(
			plan(v(1, 0, 3), v(140, 0, 77), { WaypointSpacing: math.huge })
				.GetWaypoints()
				.size(),
			2,
		);
		const wall = createWall(20, 0, 2, 40);
		follow(createRig(), FAR);
		wall.CFrame = wall.CFrame.mul(CFrame.Angles(0, 0.6, 0));
		follow(createRig(), FAR);
	});

	it("takes a door only if the agent fits it", () => {
		createFloor(100);
		for (const z of [-27.5, 27.5]) createWall(20, z, 2, 50);
		createBox(20, 10, 0, 2, 4, 5);
		const sizes = [
			[2, 5],
			[4, 5],
			[2, 9],
		];
		same(
			sizes.map(([AgentRadius, AgentHeight]) => plan(Vector3.zero, FAR, { AgentRadius, AgentHeight }).Status.Name),
			["Success", "NoPath", "NoPath"],
		);
	});

	it("jumps a low wall and a gap, climbs a platform, keeps to a bridge, and drops from it", () => {
		createFloor(100);
		createWall(10, 0, 2, 100, 4);
		createWall(40, 0, 20, 20, 4);
		createBox(70, 3, 0, 40, 2, 6);
		createBox(87, 3, 27, 6, 2, 40);
		same(follow(createRig(), v(87, 7, 35)), 7);
		same(plan(Vector3.zero, FAR, { AgentCanJump: false }).Status.Name, "NoPath");
		same(plan(v(87, 7, 35), Vector3.zero).Status.Name, "Success");
	});

	it("leads up a slope to the floor above, and tells the floors apart", () => {
		createFloor(100);
		createBox(20, 11.5, 0, 40, 1, 40);
		createBox(0, 0, 0, 8, 1, 27).CFrame = CFrame.lookAt(v(-12, 5.5, 10), v(0, 11.5, 10));
		same(
			[follow(createRig(20, 0), v(20, 15, 0), { AgentCanJump: false }), follow(createRig(-40, 10), v(20, 3, 0))],
			[15, 3],
		);
	});

	it("does not join a low shelf to the floor beneath it, where both cross from one tile of the navmesh to the next", () => {
		createFloor(100);
		createBox(32, 3, 0, 20, 0.5, 20);
		const path = plan(v(27, 1, 0), v(37, 4, 0), { AgentRadius: 1, AgentHeight: 2, AgentCanJump: false });
		same(path.Status, Enum.PathStatus.NoPath);
	});

	it("climbs a truss if it may", () => {
		createFloor(100);
		createWall(30, 0, 20, 20, 20);
		const truss = new Instance("TrussPart");
		[truss.Anchored, truss.Size, truss.Position, truss.Parent] = [true, v(2, 20, 2), v(19, 10, 0), Workspace];
		const top = v(30, 23, 0);
		same(plan(Vector3.zero, top).Status.Name, "NoPath");
		assert(labelsOf(plan(Vector3.zero, top, { AgentCanClimb: true })).includes("Climb"));
		same(follow(createRig(), top, { AgentCanClimb: true }), 23);
	});

	it("has no waypoints if the goal is walled in, too high, in a wall or off the floor, or else goes as near as it can", () => {
		createFloor(200);
		for (const x of [30, 50]) createWall(x, 0, 2, 22);
		for (const z of [-10, 10]) createWall(40, z, 22, 2);
		createWall(-40, 0, 10, 10);
		for (const goal of [FAR, v(-40, 15, 0), v(-40, 3, 0), v(0, 3, 150)]) {
			const path = plan(Vector3.zero, goal);
			same([path.Status.Name, path.GetWaypoints()], ["NoPath", []]);
		}
		const partial = plan(Vector3.zero, v(35, 3, 0), { PathSettings: { SupportPartialPath: true } } as AgentParameters);
		same(partial.Status.Name, "ClosestNoPath");
		near(partial.GetWaypoints().pop()!.Position, v(27.5, 0, 0), 1);
	});

	it("avoids a material or a region that costs more, and passes through a door that says so", () => {
		createFloor(100);
		createBox(20, 0, 0, 10, 0.2, 30).Material = Enum.Material.Mud;
		const [plain, costly] = [1, 20].map((Mud) => plan(Vector3.zero, FAR, { Costs: { Mud } }));
		assert(labelsOf(plain).includes("Mud"));
		assert(
			costly.GetWaypoints().every(({ Position }) => math.abs(Position.X - 20) > 4.5 || math.abs(Position.Z) > 14.5),
		);
		same(costly.Status.Name, "Success");

		const zone = createWall(-20, 0, 6, 100);
		addModifier(zone, "Lava");
		zone.CanCollide = false;
		const beyond = v(-40, 3, 0);
		assert(labelsOf(plan(Vector3.zero, beyond)).includes("Lava"));
		same(plan(Vector3.zero, beyond, { Costs: { Lava: math.huge }, AgentCanJump: false }).Status.Name, "NoPath");

		const door = createWall(-30, 0, 2, 100);
		same(plan(Vector3.zero, beyond).Status.Name, "NoPath");
		addModifier(door, "Door", true);
		assert(labelsOf(plan(Vector3.zero, beyond, { WaypointSpacing: 1 })).includes("Door"));
	});

	it("takes a PathfindingLink, one way if it is not bidirectional", () => {
		const [here, there] = [createFloor(40), createBox(200, -1, 0, 40, 2, 40)];
		const link = new Instance("PathfindingLink", Workspace);
		[link.Attachment0, link.Attachment1, link.Label] = [
			new Instance("Attachment", here),
			new Instance("Attachment", there),
			"Boat",
		];
		const ends = [v(-10, 0, 0), v(210, 0, 0)];
		const custom = plan(ends[0], ends[1])
			.GetWaypoints()
			.filter(({ Action }) => Action === Enum.PathWaypointAction.Custom);
		same(
			custom.map(({ Label, Position }) => [Label, Position]),
			[["Boat", v(200, 0, 0)]],
		);
		same(plan(ends[1], ends[0]).Status.Name, "Success");
		same(plan(ends[0], ends[1], { Costs: { Boat: math.huge } }).Status.Name, "NoPath");
		link.IsBidirectional = false;
		same(plan(ends[1], ends[0]).Status.Name, "NoPath");
	});

	it("says where it has been blocked, and unblocked", () => {
		createFloor();
		const path = plan(Vector3.zero, FAR);
		task.delay(1, () => createWall(0, 30, 2, 2));
		let wall: Part;
		task.delay(2, () => (wall = createWall(21, 0, 2, 10)));
		const [index] = path.Blocked.Wait();
		same(path.GetWaypoints()[index - 1].Position.X, 20);
		task.delay(1, () => wall.Destroy());
		same(path.Unblocked.Wait()[0], index);
	});

	it("gives paths that a rig can walk, among random walls", () => {
		createFloor(160);
		for (const seed of $range(1, seedCount(6))) {
			const random = new Random(seed);
			const walls = table.create(14, 0).map(() => {
				const wall = createWall(
					random.NextNumber(-40, 40),
					random.NextNumber(-45, 45),
					random.NextNumber(1, 6),
					random.NextNumber(2, 24),
					[1, 4, 12][random.NextInteger(0, 2)],
				);
				wall.CFrame = wall.CFrame.mul(CFrame.Angles(0, random.NextNumber(0, 3), 0));
				return wall;
			});
			const [ok, problem] = pcall(follow, createRig(-60, 0), v(60, 3, 0));
			assert(ok, `seed ${seed}: ${problem}`);
			for (const wall of walls) wall.Destroy();
		}
	});

	it("keeps the agent's radius from a floor that it may not cross", () => {
		createFloor(100);
		const lava = createBox(10, 0, 0, 6, 0.2, 20);
		lava.Material = Enum.Material.CrackedLava;
		const waypoints = plan(Vector3.zero, v(20, 0, 0), {
			Costs: { CrackedLava: math.huge },
			WaypointSpacing: 0.2,
		}).GetWaypoints();
		const gaps = waypoints.map(({ Position }) =>
			Position.sub(lava.Position)
				.Abs()
				.sub(v(3, 1, 10))
				.Max(Vector3.zero),
		);
		between(math.min(...gaps.map((gap) => gap.Magnitude)), 1.9, 2.6);
	});

	it("knows a map that is new at once, and later changes to it only after a delay", () => {
		createFloor(100);
		const wall = createWall(20, 0, 2, 100);
		same(computePath(Vector3.zero, FAR).Status.Name, "NoPath");
		wall.Destroy();
		same([computePath(Vector3.zero, FAR).Status.Name, plan(Vector3.zero, FAR).Status.Name], ["NoPath", "Success"]);
	});

	it("leads over water, from the bottom too, and round it if it costs more", () => {
		createPool(20, 0, 20, 30, 12);
		const wet = plan(Vector3.zero, FAR)
			.GetWaypoints()
			.filter(({ Label }) => Label === "Water");
		assert(wet.size() >= 4 && wet.every(({ Position }) => math.abs(Position.Y) < 0.01));
		assert(!labelsOf(plan(Vector3.zero, FAR, { Costs: { Water: 20 } })).includes("Water"));
		same(plan(v(20, -11, 0), FAR).Status.Name, "Success");
	});

	it("takes a causeway that stands in water for dry", () => {
		for (const x of [0, 40]) createBox(x, -5, 0, 20, 10, 60);
		createBox(20, -5, 15, 20, 10, 8);
		Workspace.Terrain.FillBlock(new CFrame(20, -6, 0), v(20, 8, 60), Enum.Material.Water);
		const path = plan(Vector3.zero, FAR, { Costs: { Water: math.huge } });
		same([path.Status.Name, labelsOf(path).includes("Water")], ["Success", false]);
	});

	it("keeps no memory for the paths that it has computed", () => {
		createFloor(100);
		headless.setPathLatency(1);
		const [before, after] = [200, 1000].map((count) => {
			for (const index of $range(1, count)) computePath(v(0, 0, index / 100), FAR);
			return host.collect();
		});
		between(after - before, -math.huge, 200);
	});

	it("has a waypoint in a door that is thinner than the spacing", () => {
		createFloor(100);
		addModifier(createWall(10, 0, 1, 100), "Door", true);
		const doors = plan(Vector3.zero, v(20, 0, 0))
			.GetWaypoints()
			.filter(({ Label }) => Label === "Door");
		same(doors.size(), 1);
		near(doors[0].Position, v(10, 0, 0), 0.8);
	});
};
