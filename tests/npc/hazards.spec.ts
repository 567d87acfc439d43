// What a walker must not do to itself: fall, drown, hang, or be taken by a seat.
import bt from "@rbxts/canopy";
import { PhysicsService, Workspace } from "@rbxts/services";
import {
	createBox,
	createRig,
	createTruss,
	createWall,
	expectOutcome,
	Rig,
	runOnce,
	watch,
} from "../../selftest/world";
import { between, same } from "../support/assert";
import { createSeat, FAR_Z, launchShip, setUpWorld, standOn } from "../support/world";

const { npc } = bt;
const { Climbing, Jumping, Seated, Swimming } = Enum.HumanoidStateType;
const FAR_BANK = new Vector3(50, 0, FAR_Z);

/** Two banks, with a gap from x = 10 to `farEdge`. */
function createBanks(farEdge: number) {
	for (const x of [-10, farEdge + 20]) createBox(x, -10, FAR_Z, 40, 20, 80);
}

/** Deep water from x = 10 to 40, whose surface is `bank` beneath its banks. */
function createRiver(bank: number) {
	createBanks(40);
	createBox(25, -21, FAR_Z, 30, 2, 80);
	Workspace.Terrain.FillBlock(
		new CFrame(25, -10 - bank / 2, FAR_Z),
		new Vector3(30, 20 - bank, 80),
		Enum.Material.Water,
	);
}

function expectToStayUp({ root }: Rig, seconds: number, lowest = 2) {
	watch(seconds, () => between(root.Position.Y, lowest, 100));
}

export = () => {
	beforeEach(() => setUpWorld(true));

	it("does not jump a gap once the game has slowed it", () => {
		createBanks(14);
		const rig = createRig(-20, FAR_Z);
		runOnce(npc.walkTo(FAR_BANK), rig.model);
		watch(3, () => rig.root.Position.X > -4);
		rig.humanoid.WalkSpeed = 3;
		expectToStayUp(rig, 8);
		between(rig.root.Position.X, 0, 10);
	});

	it("does not jump a gap when it is slowed in the last stride before that", () => {
		createBanks(13.5);
		for (const x of [6.5, 7, 7.5]) {
			const rig = createRig(-10, FAR_Z);
			runOnce(npc.walkTo(FAR_BANK), rig.model);
			watch(3, () => rig.root.Position.X > x);
			rig.humanoid.WalkSpeed = 6;
			expectToStayUp(rig, 3);
			rig.model.Destroy();
		}
	});

	it("does not step into a gap from the back of a part that has carried it over the edge", () => {
		createBanks(13);
		const carrier = createBox(9.3, 1, FAR_Z, 1.4, 2, 2);
		bt.run(npc.follow(carrier.Position), {}, carrier, 10);
		task.wait(0.5);
		const rig = standOn(createRig(10.4, FAR_Z, "Rig", 1.4), 2);
		task.wait(2);
		runOnce(npc.walkTo(FAR_BANK, { speed: 4 }), rig.model);
		expectToStayUp(rig, 3);
	});

	it("does not flee off a bridge, although a path drops from there", () => {
		createBox(0, -1, FAR_Z, 20, 2, 6);
		createBox(0, -41, FAR_Z, 200, 2, 200);
		const rig = createRig(8, FAR_Z);
		task.wait(2);
		runOnce(npc.flee(new Vector3(0, 3, FAR_Z), 30), rig.model);
		expectToStayUp(rig, 5);
	});

	it("takes a gap only at a speed that carries it across", () => {
		createBanks(15);
		const rigs = [6, 8, 9, 10, 11, 12, 16].map((speed, index) => {
			const rig = createRig(0, FAR_Z + 10 * index - 30);
			runOnce(npc.walkTo(new Vector3(30, 0, rig.root.Position.Z), { speed }), rig.model);
			return rig;
		});
		watch(7, () => rigs.forEach(({ root }) => between(root.Position.Y, 0, 100)));
		same([rigs[0].root.Position.X < 10, rigs[6].root.Position.X > 15], [true, true]);
	});

	it("does not shove one who stands at a gap into that, as it slips through and jumps", () => {
		for (const x of [-10, 33]) createBox(x, -10, FAR_Z, 40, 20, 3.8);
		for (const x of [8, 8.5, 9, 9.4]) {
			const [idle, walker] = [createRig(x, FAR_Z), createRig(0, FAR_Z)];
			bt.run(bt.wait(math.huge), {}, idle.model, 10);
			expectOutcome(runOnce(npc.walkTo(new Vector3(25, 0, FAR_Z)), walker.model), "success", 9);
			between(idle.root.Position.sub(new Vector3(x, 3, FAR_Z)).Magnitude, 0, 0.2);
			for (const { model } of [idle, walker]) model.Destroy();
		}
	});

	it("does not go round a character along the very edge of a bridge", () => {
		createBanks(40);
		createBox(25, -1, FAR_Z, 30, 2, 4.8);
		createRig(25, FAR_Z).root.Anchored = true;
		const { model, root } = createRig(0, FAR_Z);
		runOnce(npc.walkTo(FAR_BANK), model);
		watch(8, () => between(root.Position.Z - FAR_Z, -2.2, 2.2));
		between(root.Position.X, 20, 25);
	});

	it("takes another bridge than one that its collision group falls through", () => {
		for (const group of ["Ghost bridge", "Living"]) PhysicsService.RegisterCollisionGroup(group);
		PhysicsService.CollisionGroupSetCollidable("Ghost bridge", "Living", false);
		createBanks(30);
		createBox(20, -1, FAR_Z, 20, 2, 8).CollisionGroup = "Ghost bridge";
		createBox(20, -1, FAR_Z + 30, 20, 2, 8);
		const rig = createRig(-10, FAR_Z);
		for (const part of rig.model.GetDescendants()) if (part.IsA("BasePart")) part.CollisionGroup = "Living";
		expectOutcome(runOnce(npc.walkTo(FAR_BANK), rig.model), "success", 15);
	});

	it("takes a bridge rather than water that its jump could not get it out of, and swims if it could", () => {
		createRiver(1);
		createBox(25, -1, FAR_Z + 30, 30, 2, 8);
		for (const [height, swims] of [
			[0, false],
			[2, false],
			[3.2, true],
		] as const) {
			const { model, humanoid } = createRig(0, FAR_Z);
			[humanoid.UseJumpPower, humanoid.JumpHeight] = [false, height];
			const run = runOnce(npc.walkTo(FAR_BANK), model);
			same(watch(4, () => humanoid.GetState() === Swimming) < 4, swims, `with a jump of ${height}:`);
			expectOutcome(run, "success", 6);
			model.Destroy();
		}
	});

	it("does not wander into water whose bank is too high", () => {
		createRiver(6);
		const rig = createRig(5, FAR_Z);
		bt.run(npc.wander(25), {}, rig.model, 10, { random: new Random(1) });
		expectToStayUp(rig, 30);
	});

	it("walks steadily once it has left the ice, and stops where it should", () => {
		createBox(10, -0.95, 0, 20, 2, 40).Material = Enum.Material.Ice;
		const { model, root, humanoid } = createRig(5);
		bt.run(npc.patrol([new Vector3(35, 0, 0), new Vector3(35, 0, 15)], { pause: 1, speed: 12 }), {}, model, 10);
		watch(3, () => root.Position.X > 25);
		watch(0.4, () => between(humanoid.MoveDirection.X, 0.7, 0.8));
		task.wait(0.4);
		watch(0.5, () => same(humanoid.MoveDirection, Vector3.zero));
	});

	it("keeps its place on a conveyor during a patrol's pause, and on a ship", () => {
		createBox(0, -1, FAR_Z, 80, 2, 8).AssemblyLinearVelocity = new Vector3(0, 0, 6);
		const { deck, mast } = launchShip(new Vector3(0, -1, FAR_Z + 200), 8, new Vector3(0, 0, 6));
		const [guard, sailor] = [createRig(-30, FAR_Z), createRig(18, FAR_Z + 200)];
		const posts = [30, -30].map((x) => new Vector3(x, 0, FAR_Z));
		runOnce(npc.patrol(posts, { pause: 3 }), guard.model);
		runOnce(npc.patrol([mast, deck], { pause: 3 }), sailor.model);
		watch(15, () => {
			between(guard.root.Position.Z - FAR_Z, -3, 3);
			between(sailor.root.Position.Z - deck.Position.Z, -3, 3);
		});
	});

	it("stays on a ship while it wanders or flees", () => {
		const ships = [0, 200].map((z) => launchShip(new Vector3(0, 9, FAR_Z + z), 60, new Vector3(14, 0, 0)));
		const [wanderer, threat, runner] = [
			[0, 0],
			[4, 200],
			[0, 200],
		].map(([x, z]) => {
			const rig = createRig();
			rig.model.PivotTo(new CFrame(x, 13, FAR_Z + z));
			return rig;
		});
		task.wait(1);
		let walks = 0;
		bt.run(
			bt.sequence([npc.wander(14, { around: ships[0].deck }), bt.call(() => (walks += 1))]),
			{},
			wanderer.model,
			10,
			{ random: new Random(1) },
		);
		bt.run(npc.flee(threat.model, 80), {}, runner.model, 10);
		watch(20, () => [wanderer, runner].forEach(({ root }) => between(root.Position.Y, 12, 25)));
		between(walks, 8, 100);
		between(runner.root.Position.sub(threat.root.Position).Magnitude, 25, 80);
	});

	it("climbs down from a truss when it is halted there, if it cannot jump off", () => {
		createWall(31, 0, 20, 40, 20);
		createTruss(20, 0, 20);
		const { model, root, humanoid } = createRig();
		humanoid.SetStateEnabled(Jumping, false);
		const context = bt.run(npc.walkTo(new Vector3(35, 20, 0), { path: { AgentCanClimb: true } }), {}, model, 10);
		between(
			watch(5, () => root.Position.Y > 10),
			1,
			4,
		);
		context.stop();
		task.wait(2);
		same([humanoid.GetState() === Climbing, root.Position.Y < 4], [false, true]);
	});

	it("is not taken by a seat beside which it is halted, and may be seated again once it is at rest", () => {
		for (const x of $range(20, 40, 2)) createSeat(x, 0);
		for (const seconds of [1.2, 1.3, 1.45, 1.6]) {
			const { model, root, humanoid } = createRig();
			bt.run(
				bt.sequence([
					npc
						.walkTo(new Vector3(60, 0, 0))
						.timeout(seconds)
						.always("success"),
					bt.wait(9),
				]),
				{},
				model,
				10,
			);
			watch(seconds + 0.6, () => same(humanoid.Sit, false));
			between(root.Position.X, 17, 30);
			same(humanoid.GetStateEnabled(Seated), true);
			model.Destroy();
		}
	});

	it("may be seated at once when its context stops beside a seat", () => {
		createSeat(20, 0);
		const { model, humanoid } = createRig();
		const scheduler = bt.scheduler();
		scheduler.run(npc.walkTo(new Vector3(60, 0, 0)), {}, model, 10);
		between(
			watch(3, () => !humanoid.GetStateEnabled(Seated)),
			0.3,
			2,
		);
		scheduler.destroy();
		same(humanoid.GetStateEnabled(Seated), true);
	});

	it("sits on its own seat of a row, but not on one that is a storey up", () => {
		const seats = [-4, 0, 4].map((z) => createSeat(30, z, 1.6));
		const first = createRig(0, 5);
		expectOutcome(runOnce(npc.walkTo(seats[1], { within: 0 }), first.model), "success", 5);
		same(first.humanoid.SeatPart, seats[1]);
		createBox(30, 7.5, 60, 20, 1, 20);
		const second = createRig(0, 60);
		expectOutcome(runOnce(npc.walkTo(createSeat(30, 60, 8.5), { within: 0 }), second.model), "failure", 9);
		same(second.humanoid.Sit, false);
	});
};
