// A walk goes on when the game moves, turns or holds the rig.
import bt from "@rbxts/canopy";
import { RunService, Workspace } from "@rbxts/services";
import { Check, withFrames } from "./check";
import { createBox, createFloor, createRig, createWall, expectOutcome, Rig, runOnce, settle, watch } from "./world";

const { npc } = bt;
const GOAL = new Vector3(100, 0, 0);

/** Two banks, with a pit from x = 30 to 50 that a bridge crosses at z = 40. */
function createPit(): void {
	createBox(0, -1, 0, 60, 2, 120);
	createBox(90, -1, 0, 80, 2, 120);
	createBox(40, -1, 40, 20, 2, 10);
}

function crossesPitAfter(name: string, throwBack: (rig: Rig) => void): Check {
	return withFrames(`${name} back over a pit, it takes the bridge again`, () => {
		createPit();
		const rig = settle(createRig());
		const run = runOnce(npc.walkTo(GOAL), rig.model);
		watch(10, () => rig.root.Position.X > 58);
		throwBack(rig);
		let [lowest, furthestBack] = [3, math.huge];
		watch(15, () => {
			[lowest, furthestBack] = [math.min(lowest, rig.root.Position.Y), math.min(furthestBack, rig.root.Position.X)];
			return run.outcome !== undefined;
		});
		assert(furthestBack < 30 && lowest > 2, `it went back to ${furthestBack}, and down to ${lowest}`);
		expectOutcome(run, "success", 0);
	});
}

function waitsWhile(reason: string, hold: (rig: Rig) => () => void): Check {
	return withFrames(`${reason} for 5 s, it waits without jumping, says why, and then goes on`, () => {
		createFloor();
		const rig = settle(createRig());
		const run = runOnce(npc.walkTo(GOAL), rig.model);
		task.wait(1);
		let jumps = 0;
		const connection = rig.humanoid.GetPropertyChangedSignal("Jump").Connect(() => (jumps += 1));
		const letGo = hold(rig);
		task.wait(5);
		connection.Disconnect();
		assert(run.outcome === undefined && jumps === 0, `it jumped ${jumps} times, and ${run.explain()}`);
		assert(run.explain().find(`waiting: ${reason}`)[0] !== undefined, run.explain());
		letGo();
		expectOutcome(run, "success", 8);
		assert(!rig.root.GetNetworkOwnershipAuto(), "the server does not own it");
	});
}

function walksWhileTurned(name: string, start: (rig: Rig) => RBXScriptConnection | void): Check {
	return withFrames(`${name}, it covers 78 studs in 5 s`, () => {
		createFloor();
		const rig = settle(createRig());
		const connection = start(rig);
		task.wait(5);
		if (connection) connection.Disconnect();
		assert(rig.root.Position.X >= 78, `it is at ${rig.root.Position}`);
		return "%.1f studs".format(rig.root.Position.X);
	});
}

const ASIDE = new Vector3(40, 0, 500);

export const DISTURBANCE_CHECKS: ReadonlyArray<Check> = [
	withFrames("teleported to 14 studs from its goal, it arrives in a second", () => {
		createFloor();
		createWall(50, 0, 2, 60);
		const { model } = settle(createRig());
		const run = runOnce(npc.walkTo(GOAL), model);
		task.wait(1);
		model.PivotTo(new CFrame(100, 3, 14));
		return "%.2f s".format(expectOutcome(run, "success", 1.1));
	}),
	crossesPitAfter("teleported", ({ model }) => model.PivotTo(new CFrame(27, 3, 10))),
	crossesPitAfter("thrown", ({ root }) => (root.AssemblyLinearVelocity = new Vector3(-130, 90, -40))),
	walksWhileTurned("beside face():loop()", ({ model }) => {
		bt.run(bt.parallel(1)([npc.walkTo(GOAL), npc.face(ASIDE).loop()]), {}, model);
	}),
	walksWhileTurned("while a script turns it on every frame", ({ model, root }) => {
		bt.run(npc.walkTo(GOAL), {}, model);
		return RunService.Heartbeat.Connect(
			() => (root.CFrame = CFrame.lookAt(root.Position, root.Position.add(Vector3.zAxis))),
		);
	}),
	withFrames("with `facing` it walks sideways, and AutoRotate is put back", () => {
		createFloor();
		const { model, root, humanoid } = settle(createRig());
		const run = runOnce(npc.walkTo(GOAL, { facing: ASIDE }), model);
		task.wait(0.3);
		watch(4, () => {
			assert(root.CFrame.LookVector.Z > 0.98, `it faces ${root.CFrame.LookVector}`);
		});
		expectOutcome(run, "success", 2.2);
		assert(humanoid.AutoRotate);
	}),
	withFrames("spawned 25 studs up, it lands and then walks", () => {
		createFloor();
		createWall(50, 0, 2, 60);
		const { model } = settle(createRig());
		model.PivotTo(new CFrame(0, 28, 0));
		expectOutcome(runOnce(npc.walkTo(GOAL), model), "success", 9);
	}),
	waitsWhile("anchored", ({ root }) => {
		root.Anchored = true;
		return () => (root.Anchored = false);
	}),
	waitsWhile("limp", ({ humanoid }) => {
		humanoid.PlatformStand = true;
		return () => (humanoid.PlatformStand = false);
	}),
	waitsWhile("seated", ({ humanoid }) => {
		const seat = new Instance("Seat");
		[seat.Anchored, seat.Position, seat.Parent] = [true, new Vector3(20, 1, 20), Workspace];
		seat.Sit(humanoid);
		return () => {
			humanoid.Sit = false;
			seat.Destroy();
		};
	}),
];
