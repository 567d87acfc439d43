// Gaps, jumps and climbs, for rigs that are slow, and for those who wait for them.
import bt from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { createBox, createRig, createTruss, createWall, expectOutcome, runOnce, watch } from "../../selftest/world";
import { between, contains, same } from "../support/assert";
import { host } from "../support/host";
import { FAR_Z, setUpWorld, standOn } from "../support/world";

const { npc } = bt;
const FAR_BANK = new Vector3(24, 0, FAR_Z);

/** Two banks, with a gap of that width from x = 10. */
function createBanks(gap: number, rise = 0) {
	createBox(-10, -10, FAR_Z, 40, 20, 40);
	createBox(30 + gap, rise - 10, FAR_Z, 40, 20, 40);
	task.wait(2);
}

export = () => {
	beforeEach(() => {
		setUpWorld(true);
		Workspace.Gravity = 196.2;
	});

	for (const [gap, rise, speed] of [
		[2.2, 0, 5],
		[1.6, 1.9, 16],
	]) {
		it(`does not fall into a gap of ${gap} studs before a step of ${rise}, at a speed of ${speed}`, () => {
			createBanks(gap, rise);
			// Its probes of the floor fall at different places from each of these.
			for (const start of $range(0, 1.5, 0.5)) {
				const { model, root } = createRig(start, FAR_Z);
				const run = runOnce(npc.walkTo(FAR_BANK.add(new Vector3(0, rise, 0)), { speed }), model);
				watch(15, () => root.Position.Y < 0 || run.outcome !== undefined);
				same(run.outcome, "success", `at ${root.Position}`);
				model.Destroy();
			}
		});
	}

	it("takes off nearer to the edge than its path does, if it is too slow to get across from there", () => {
		createBanks(3.5);
		expectOutcome(runOnce(npc.walkTo(FAR_BANK, { speed: 7 }), createRig(0, FAR_Z).model), "success", 8);
	});

	it("does not try a gap that it could not clear from the very edge", () => {
		createBanks(4.5);
		const { model, root } = createRig(0, FAR_Z);
		expectOutcome(runOnce(npc.walkTo(FAR_BANK, { speed: 5 }), model), "failure", 12);
		between(root.Position.Y, 2.5, 3.5);
	});

	for (const [jumpHeight, railHeight] of [
		[0, 2.6],
		[1.5, 4],
	]) {
		it(`goes round a rail at ${railHeight} studs, which is open beneath, with a jump of ${jumpHeight}`, () => {
			// Its way ends in a drop, so it needs a path with jumps.
			createWall(0, 0, 60, 60, 6);
			createBox(10, 6.2 + railHeight, 0, 1, 0.4, 40);
			const { model, root, humanoid } = standOn(createRig(), 6);
			[humanoid.UseJumpPower, humanoid.JumpHeight] = [false, jumpHeight];
			task.wait(2);
			const run = runOnce(npc.walkTo(new Vector3(50, 0, 0)), model);
			watch(15, () => {
				if (root.Position.X < 10) same(run.explain().find("jumping")[0], undefined, run.explain());
				return run.outcome !== undefined;
			});
			same(run.outcome, "success", run.explain());
		});
	}

	it("gives up a jump that it always misses, although it has to wait now and then for one who passes", () => {
		createWall(12, 0, 1, 2000, 4);
		new Instance("PathfindingModifier", createBox(5, 6, 0, 12, 1, 2000)).PassThrough = true;
		const [jumper, passer] = [createRig(), createRig(15, 16)];
		task.wait(2.1);
		bt.run(npc.patrol([new Vector3(15, 0, -16), new Vector3(15, 0, 16)]), {}, passer.model, 10);
		const run = runOnce(npc.walkTo(new Vector3(40, 0, 0)), jumper.model);
		expectOutcome(run, "failure", 14);
		contains(run.explain(), "it cannot make the jump");
	});

	it("gives up when a pad keeps throwing it back to the same place", () => {
		const { model, root } = createRig();
		const run = runOnce(npc.walkTo(new Vector3(60, 0, 0)), model);
		let throws = 0;
		watch(40, () => {
			if (root.Position.X > 30) [root.CFrame, throws] = [new CFrame(2, 8, 2), throws + 1];
			return run.outcome !== undefined;
		});
		same(run.outcome, "failure");
		between(throws, 6, 8);
		contains(run.explain(), "it keeps being turned back");
	});

	it("gives up a jump from which it never comes down", () => {
		createBanks(4);
		Workspace.Gravity = 0;
		expectOutcome(runOnce(npc.walkTo(FAR_BANK), createRig(0, FAR_Z).model), "failure", 11);
	});

	it("lets one that has a route pass, while it waits long for a path", () => {
		for (const z of [-2.5, 2.5]) createWall(25, z, 30, 1);
		createWall(70, 0, 1, 40);
		task.wait(2);
		const [waiter, board] = [createRig(12), { goal: new Vector3(36, 0, 0) }];
		const waiting = runOnce(npc.walkTo("goal"), waiter.model, board);
		task.wait(0.4);
		[host.unknowns.pathLatency, board.goal] = [480, new Vector3(90, 0, 0)];
		task.wait(0.5);
		contains(waiting.explain(), "waiting for a path");
		expectOutcome(runOnce(npc.walkTo(new Vector3(60, 0, 0), { path: false }), createRig(8).model), "success", 7);
	});

	it("finishes a slow climb that it has begun just after a setback", () => {
		createWall(36, 0, 30, 30, 20);
		createTruss(20, 0, 20);
		const barricade = createWall(15, 0, 1, 6);
		barricade.Parent = undefined;
		const { model, root } = createRig(8);
		task.wait(2);
		const run = runOnce(npc.walkTo(new Vector3(30, 20, 0), { speed: 7, path: { AgentCanClimb: true } }), model);
		task.wait(0.5);
		barricade.Parent = Workspace;
		task.wait(1.9);
		barricade.Destroy();
		let highest = 0;
		watch(12, () => {
			highest = math.max(highest, root.Position.Y);
			between(highest - root.Position.Y, 0, 3);
			return run.outcome !== undefined;
		});
		same(run.outcome, "success");
	});

	for (const scale of [0.7, 1, 1.4]) {
		it(`takes turns at a truss, where no rig of scale ${scale} hangs or is carried up on a head`, () => {
			host.unknowns.ridesUp = true;
			createWall(36, 0, 30, 30, 12);
			createTruss(20, 0, 12);
			const rigs = table
				.create(10, 0)
				.map((_, index) => createRig(10 - 5 * index.idiv(4), 5 * (index % 4) - 7, "Rig", scale));
			task.wait(2);
			const walk = npc.walkTo(new Vector3(40, 12, 0), { speed: 6, path: { AgentCanClimb: true } });
			const climbers = rigs.map((rig) => ({ ...rig, run: runOnce(walk, rig.model), oddSeconds: 0 }));
			watch(80, (dt) => {
				for (const climber of climbers) {
					const { model, root, humanoid, run } = climber;
					if (run.outcome === "success") model.Parent = undefined;
					const isAloft = model.Parent && root.Position.X < 19 && root.Position.Y > 3 * scale + 0.5;
					const climbs = humanoid.GetState() === Enum.HumanoidStateType.Climbing && root.AssemblyLinearVelocity.Y > 1;
					climber.oddSeconds = isAloft && !climbs ? climber.oddSeconds + dt : 0;
					between(climber.oddSeconds, 0, 1);
				}
				return climbers.every(({ run }) => run.outcome !== undefined);
			});
			for (const { run } of climbers) same(run.outcome, "success", run.explain());
		});
	}

	it("lets go at once of a truss that it catches on its way down a drop", () => {
		createWall(-15, 0, 30, 6, 20);
		createTruss(4.7, 0, 16);
		const { model, humanoid } = standOn(createRig(-8), 20);
		task.wait(2);
		const run = runOnce(npc.walkTo(new Vector3(30, 0, 0), { speed: 5 }), model);
		let heldSeconds = 0;
		watch(15, (dt) => {
			if (humanoid.GetState() === Enum.HumanoidStateType.Climbing) heldSeconds += dt;
			return run.outcome !== undefined;
		});
		same(run.outcome, "success");
		between(heldSeconds, 0.01, 0.4);
	});

	it("does not land beside one who stands, where a beam is in the way of that jump", () => {
		createWall(-15, 0, 30, 40, 14);
		const [player, rig] = [createRig(3, 0), standOn(createRig(-6), 14)];
		// The beams cover all but the shaft that the player stands in, and a hatch to one side.
		createBox(8, 9.5, 11.5, 16, 1, 17);
		createBox(11, 9.5, 0, 10, 1, 6);
		task.wait(2);
		bt.run(npc.follow(player.model), {}, rig.model, 10);
		watch(5, () => between(rig.root.Position.Z, -20, 2.5));
		between(rig.root.Position.Y, 2.5, 3.5);
	});
};
