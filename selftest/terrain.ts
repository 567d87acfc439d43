// Walks among walls, stairs and slopes, by rigs of other types and sizes.
import bt from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { Check, withFrames } from "./check";
import {
	createBox,
	createFloor,
	createRamp,
	createRig,
	createStairs,
	createWall,
	expectOutcome,
	runOnce,
	settle,
	studsBetween,
	watch,
} from "./world";

const { npc } = bt;
const { R6, R15 } = Enum.HumanoidRigType;

function climbsToLanding(rigType: Enum.HumanoidRigType, scale: number): Check {
	return withFrames(
		`an ${rigType.Name} rig at ${scale} times the size goes round a wall, up a slope, and to a player's feet`,
		() => {
			createFloor(400);
			createWall(25, 0, 2, 30, 40);
			createRamp(50, 0, 30, 12, 30);
			createWall(100, 0, 40, 30, 12);
			const player = createRig(100, 0);
			player.model.PivotTo(new CFrame(100, 15, 0));
			const { model } = settle(createRig(0, 0, "Rig", scale, rigType));
			return "%.1f s".format(expectOutcome(runOnce(npc.walkTo(player.model), model), "success", 11));
		},
	);
}

export const TERRAIN_CHECKS: ReadonlyArray<Check> = [
	climbsToLanding(R6, 1),
	climbsToLanding(R6, 3),
	climbsToLanding(R15, 0.5),
	climbsToLanding(R15, 3),
	withFrames("a boss 8 studs wide passes a 5-stud door by, and a default rig goes through it", () => {
		createFloor(300);
		for (const z of [-22.5, 22.5]) createWall(30, z, 2, 40, 30);
		for (const scale of [2, 1]) {
			const { model, root } = settle(createRig(0, 0, "Rig", scale));
			const run = runOnce(npc.walkTo(new Vector3(60, 0, 0)), model);
			watch(9, () => root.Position.X >= 30);
			assert(math.abs(root.Position.Z) < 3 === (scale === 1), `at a scale of ${scale} it crossed at ${root.Position}`);
			expectOutcome(run, "success", 6);
			model.Destroy();
		}
	}),
	withFrames("it walks up to a crate that its goal stands on, and fails there unless that is within reach", () => {
		createFloor(300);
		createWall(40, 0, 8, 8, 8);
		const player = createRig();
		player.model.PivotTo(new CFrame(40, 11, 0));
		for (const [within, outcome] of [
			[3, "failure"],
			[8, "success"],
		] as const) {
			const { model, root } = settle(createRig());
			expectOutcome(runOnce(npc.walkTo(player.model, { within }), model), outcome, 5);
			assert(studsBetween(root.Position, player.root.Position) < 7, `it is at ${root.Position}`);
			model.Destroy();
		}
	}),
	withFrames("it comes within 8 studs of a tall trunk, or of a point inside it", () => {
		createFloor(300);
		createWall(20, 0, 2, 20);
		const trunk = createWall(50, 0, 6, 6, 30);
		for (const goal of [trunk, new Vector3(50, 3, 0)]) {
			const { model, root } = settle(createRig());
			expectOutcome(runOnce(npc.walkTo(goal, { within: 8 }), model), "success", 5);
			assert(studsBetween(root.Position, trunk.Position) <= 8);
			model.Destroy();
		}
	}),
	withFrames("a goal 2.4 studs away, behind a wall, is reached by going round", () => {
		createFloor(300);
		createWall(1.3, 0, 0.4, 20);
		const { model, root } = settle(createRig());
		expectOutcome(runOnce(npc.walkTo(new Vector3(2.4, 3, 0)), model), "success", 4);
		assert(root.Position.X > 1.5, `it is at ${root.Position}`);
	}),
	withFrames("it flees up stairs", () => {
		createFloor(300);
		createWall(createStairs(3, 0, 10, 10) + 40, 0, 80, 10, 10);
		for (const z of [-6, 6]) createWall(30, z, 100, 2, 30);
		const { model, root } = settle(createRig());
		expectOutcome(runOnce(npc.flee(new Vector3(-6, 3, 0), 50), model), "success", 5);
		assert(root.Position.Y > 12, `it is at ${root.Position}`);
	}),
	withFrames("it wanders out of a hollow", () => {
		// The ground rises in terraces on every side of a floor that is 6 studs wide.
		createFloor(300);
		for (const step of $range(1, 8)) {
			const middle = 3 * step + 30;
			for (const side of [-1, 1]) {
				createWall(side * middle, 0, 60, 200, step);
				createWall(0, side * middle, 200, 60, step);
			}
		}
		const { model, root } = settle(createRig());
		let [walks, failures, highest] = [0, 0, 0];
		const count = (_board: unknown, _agent: unknown, outcome: string): unknown =>
			outcome === "success" ? walks++ : failures++;
		const context = bt.run(npc.wander(25).finally(count), {}, model, 10, { random: new Random(1) });
		watch(12, () => (highest = math.max(highest, root.Position.Y)) < 0);
		assert(walks >= 5 && failures === 0 && highest > 6, `${walks} walks, ${failures} failures: ${bt.explain(context)}`);
	}),
	withFrames("it climbs a truss", () => {
		createFloor(300);
		createWall(41, 0, 20, 20, 20);
		const truss = new Instance("TrussPart");
		[truss.Anchored, truss.Size, truss.Position, truss.Parent] = [
			true,
			new Vector3(2, 20, 2),
			new Vector3(30, 10, 0),
			Workspace,
		];
		const { model } = settle(createRig());
		expectOutcome(runOnce(npc.walkTo(new Vector3(45, 20, 0), { path: { AgentCanClimb: true } }), model), "success", 8);
	}),
	withFrames("a part with no Humanoid goes round a wall and up a slope, at its own height above the floor", () => {
		createFloor(300);
		createWall(20, 0, 2, 30);
		createRamp(40, 0, 30, 10, 20);
		createWall(80, 0, 20, 20, 10);
		const body = createBox(0, 2.5, 0, 3, 4, 3);
		task.wait(1);
		const params = new RaycastParams();
		params.AddToFilter(body);
		const goal = new Vector3(82, 10, 0);
		bt.run(npc.walkTo(goal), {}, body, 10);
		const seconds = watch(8, () => {
			const height = Workspace.Raycast(body.Position, new Vector3(0, -20, 0), params)!.Distance;
			assert(math.abs(height - 2.5) < 0.75, `it is ${height} studs up, at ${body.Position}`);
			assert(math.abs(body.Position.X - 20) > 2 || math.abs(body.Position.Z) > 15, "it is in the wall");
			return studsBetween(body.Position, goal) <= 3;
		});
		assert(seconds < 7, `it is at ${body.Position}`);
	}),
];
