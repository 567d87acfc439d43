// Walking, seeing, finding paths and animating in the headless world.
import { PathfindingService, Workspace } from "@rbxts/services";
import { between, contains, same, throws } from "../support/assert";
import { host } from "../support/host";
import { createLog } from "../support/script";
import {
	createAnimation,
	createBox,
	createFloor,
	createRig,
	createWall,
	Rig,
	studsBetween,
} from "../../selftest/world";

const FAR = new Vector3(40, 3, 0);

function plan(from: Vector3, to: Vector3, parameters?: AgentParameters) {
	const path = PathfindingService.CreatePath(parameters);
	path.ComputeAsync(from, to);
	return path;
}

/** As Roblox's guide does it. */
function follow({ root, humanoid }: Rig, goal: Vector3) {
	for (const { Position, Action } of plan(root.Position, goal).GetWaypoints()) {
		if (Action === Enum.PathWaypointAction.Jump) humanoid.Jump = true;
		humanoid.MoveTo(Position);
		assert(humanoid.MoveToFinished.Wait()[0], `stuck at ${root.Position}`);
	}
	between(studsBetween(root.Position, goal), 0, 2.1);
}

export = () => {
	describe("a Humanoid", () => {
		it("walks at its speed, faces its way, and carries its other parts", () => {
			createFloor();
			const { root, humanoid, model } = createRig();
			const head = new Instance("Part", model);
			head.Position = new Vector3(0, 5, 0);
			const began = os.clock();
			humanoid.MoveTo(new Vector3(33, 0, 0));
			same(humanoid.MoveToFinished.Wait()[0], true);
			between(os.clock() - began, 1.95, 2.1);
			between(head.Position.sub(root.Position).sub(new Vector3(0, 2, 0)).Magnitude, 0, 1e-6);
			same([root.CFrame.LookVector.X, root.Position.Y], [1, 3]);
		});

		it("is blocked by a wall, also in a long frame, and gives up after 8 s", () => {
			createFloor();
			createWall(10, 0, 1, 50);
			const { root, humanoid } = createRig();
			const began = os.clock();
			humanoid.MoveTo(FAR);
			host.frame(2);
			same(humanoid.MoveToFinished.Wait()[0], false);
			between(os.clock() - began, 8, 8.1);
			between(root.Position.X, 8, 9);
		});

		it("ends a MoveTo at a Move or a teleport", () => {
			createFloor();
			const { root, humanoid } = createRig();
			for (const interrupt of [
				() => humanoid.Move(Vector3.zero),
				() => (root.CFrame = root.CFrame.add(Vector3.zAxis)),
			]) {
				humanoid.MoveTo(FAR);
				task.wait(0.2);
				interrupt();
				const { X } = root.Position;
				task.wait(1);
				same(root.Position.X, X);
			}
		});

		it("jumps about six studs, dies once, and is removed below the kill height", () => {
			createFloor(20);
			const log = createLog();
			const { root, humanoid } = createRig();
			const faller = createRig(50, 0);
			task.wait();
			humanoid.Jump = true;
			task.wait(0.25);
			between(root.Position.Y - 3, 6.2, 6.5);
			same(humanoid.FloorMaterial, Enum.Material.Air);
			humanoid.Died.Connect(() => log.add("died"));
			humanoid.TakeDamage(500);
			task.wait(3);
			same([log.take(), humanoid.Health, faller.model.Parent, faller.root.Parent], ["died", 0, undefined, undefined]);
			faller.model.Parent = Workspace;
		});
	});

	it("casts a ray at the nearest part that the filter allows", () => {
		const [near, far] = [createWall(10, 0, 2, 10), createWall(20, 0, 2, 10)];
		const cast = (params?: RaycastParams, length = 50) =>
			Workspace.Raycast(new Vector3(0, 3, 0), new Vector3(length, 0, 0), params);
		const hit = cast()!;
		same(
			[hit.Instance === near, hit.Position.X, hit.Distance, hit.Normal.X, cast(undefined, 8)],
			[true, 9, 9, -1, undefined],
		);
		const params = new RaycastParams();
		params.FilterDescendantsInstances = [near];
		expect(cast(params)!.Instance).to.equal(far);
		near.CFrame = near.CFrame.mul(CFrame.Angles(0, math.pi / 2, 0));
		between(cast()!.Distance, 4.99, 5.01);
	});

	describe("a path", () => {
		it("yields, and leads round a wall, turned or not", () => {
			createFloor();
			const wall = createWall(20, 0, 2, 40);
			follow(createRig(), FAR);
			wall.CFrame = wall.CFrame.mul(CFrame.Angles(0, 0.6, 0));
			const began = os.clock();
			same(plan(Vector3.zero, FAR).Status, Enum.PathStatus.Success);
			assert(os.clock() > began);
			follow(createRig(), FAR);
		});

		it("jumps a low wall, climbs a platform, and keeps to a bridge", () => {
			createFloor(100);
			createWall(10, 0, 2, 100, 4);
			createWall(40, 0, 20, 20, 4);
			createBox(70, 3, 0, 40, 2, 6);
			createBox(87, 3, 20, 6, 2, 40);
			const rig = createRig();
			follow(rig, new Vector3(87, 7, 35));
			between(rig.root.Position.Y, 6.9, 7.1);
			same(plan(Vector3.zero, FAR, { AgentCanJump: false }).Status, Enum.PathStatus.NoPath);
		});

		it("has no waypoints if the goal is walled in, too high, in a wall or off the floor", () => {
			createFloor(200);
			for (const [x, z, width, depth] of [
				[30, 0, 2, 22],
				[50, 0, 2, 22],
				[40, 10, 22, 2],
				[40, -10, 22, 2],
				[-40, 0, 10, 10],
			])
				createWall(x, z, width, depth);
			for (const goal of [FAR, new Vector3(-40, 15, 0), new Vector3(-40, 3, 0), new Vector3(0, 3, 150)]) {
				const path = plan(Vector3.zero, goal);
				same([path.Status, path.GetWaypoints()], [Enum.PathStatus.NoPath, []]);
			}
		});

		it("says where it has been blocked", () => {
			createFloor();
			const path = plan(Vector3.zero, FAR);
			task.delay(1, () => createWall(0, 30, 2, 2));
			task.delay(2, () => createWall(21, 0, 2, 10));
			const [index] = path.Blocked.Wait();
			same(path.GetWaypoints()[index - 1].Position.X, 20);
		});
	});

	it("plays a track to its markers and its end, once it has loaded", () => {
		const log = createLog();
		const animator = createRig().humanoid.FindFirstChildOfClass("Animator")!;
		const track = animator.LoadAnimation(createAnimation(1, { Hit: 0.5 }));
		track.GetMarkerReachedSignal("Hit").Once(() => log.add(`hit at ${math.round(track.TimePosition * 10) / 10}`));
		same(track.Length, 0);
		track.Play();
		track.Stopped.Wait();
		same([log.take(), track.Length, track.IsPlaying], ["hit at 0.5", 1, false]);

		animator.LoadAnimation(new Instance("Animation"));
		contains(host.takeWarnings()[0], "never load");
		throws(() => new Instance("Animator").LoadAnimation(createAnimation(1)), "AnimationClipProvider");
	});
};
