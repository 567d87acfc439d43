// PathfindingLinks, and jumps that a rig cannot make.
import bt from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { createBox, createRig, createWall, expectOutcome, runOnce, watch } from "../../selftest/world";
import { between, contains, same } from "../support/assert";
import { host, SIGNAL_MODES } from "../support/host";
import { createLog } from "../support/script";
import { setUpWorld } from "../support/world";

const { npc } = bt;
const GOAL = new Vector3(60, 0, 0);

function createLink(label: string, from: Vector3, to: Vector3) {
	const link = new Instance("PathfindingLink");
	[link.Attachment0, link.Attachment1] = [from, to].map((position) => {
		const attachment = new Instance("Attachment", createBox(position.X, position.Y - 0.5, position.Z, 1, 1, 1));
		attachment.Position = new Vector3(0, 0.5, 0);
		return attachment;
	});
	[link.Label, link.Parent] = [label, Workspace];
}

/** A wall at x = 30, with a shut door in it that a link leads through. There is a way round at z = 60. */
function createDoor() {
	for (const z of [-32, 32]) createWall(30, z, 2, 56);
	createLink("Door", new Vector3(25, 0, 0), new Vector3(35, 0, 0));
	return createWall(30, 0, 1, 8);
}

export = () => {
	for (const [mode, deferred] of SIGNAL_MODES) {
		describe(`with ${mode} signals`, () => {
			beforeEach(() => setUpWorld(deferred));

			it("takes an open door, past six links that it has no function for", () => {
				createWall(30, -20, 2, 160);
				for (const door of $range(1, 6))
					createLink(`Door${door}`, new Vector3(26, 0, 6 * door), new Vector3(34, 0, 6 * door));
				expectOutcome(runOnce(npc.walkTo(GOAL), createRig().model), "success", 12);
			});

			it("stands at a link while its handler opens the door, and then walks through", () => {
				const [door, log, { model, root }] = [createDoor(), createLog(), createRig()];
				const open = (_board: unknown, agent: Model, scope: bt.Scope, to: Vector3) => {
					log.add(
						`${agent.Name} is ${root.Position.X > 22 && root.Position.X < 26 ? "there" : "away"} for ${math.round(to.X)}`,
					);
					scope.add(() => log.add("released"));
					task.wait(1);
					door.CanCollide = false;
				};
				const run = runOnce(npc.walkTo(GOAL, { links: { Door: open } }), model);
				task.wait(2.2);
				contains(run.explain(), 'at the link "Door"');
				between(expectOutcome(run, "success", 3.5), 2, 3.2);
				same(log.take(), "Rig is there for 35 released");
			});

			it("gives up when the handler never opens the door", () => {
				createDoor();
				expectOutcome(runOnce(npc.walkTo(GOAL, { links: { Door: () => {} } }), createRig().model), "failure", 20);
			});

			it("goes on from where a lift has put it", () => {
				createWall(50, 0, 30, 30, 40);
				createLink("Lift", new Vector3(30, 0, 0), new Vector3(40, 40, 0));
				const ride = (_board: unknown, agent: Model, _scope: bt.Scope, to: Vector3) =>
					agent.PivotTo(new CFrame(to.X, to.Y + 3, to.Z));
				expectOutcome(
					runOnce(npc.walkTo(new Vector3(60, 40, 0), { links: { Lift: ride } }), createRig().model),
					"success",
					4,
				);
			});

			it("fails when the handler returns false, and throws what it throws", () => {
				createDoor();
				const run = runOnce(npc.walkTo(GOAL, { links: { Door: () => false } }), createRig().model);
				expectOutcome(run, "failure", 3);
				contains(run.explain(), 'the link "Door" failed');
				const context = bt.run(
					npc.walkTo(GOAL, { links: { Door: () => error("jammed") } }),
					{},
					createRig(40, 0).model,
					10,
				);
				context.agent.PivotTo(new CFrame(24, 3, 2.5));
				task.wait(2);
				contains(host.takeErrors()[0], "walkTo", "jammed");
			});

			it("reports what a handler threw just before a halt", () => {
				createDoor();
				const jam = () => {
					task.defer(() => context.stop());
					error("jammed");
				};
				const context: bt.Context = bt.run(npc.walkTo(GOAL, { links: { Door: jam } }), {}, createRig().model, 10);
				task.wait(3);
				contains(host.takeErrors()[0], "walkTo", "jammed");
			});

			it("cancels the handler at a halt, and starts it again after a pause", () => {
				createDoor();
				const log = createLog();
				const knock = (_board: unknown, _agent: unknown, scope: bt.Scope) => {
					log.add("knocks");
					scope.add(() => log.add("stops"));
					task.wait(99);
				};
				const context = bt.run(npc.walkTo(GOAL, { links: { Door: knock } }), {}, createRig().model, 10);
				task.wait(3);
				context.pause();
				context.resume();
				context.stop();
				same([log.take(), host.sleepers()], ["knocks stops knocks stops", 0]);
			});

			it("goes round a link that has no handler and cannot be walked", () => {
				createDoor();
				const { model, root } = createRig();
				const run = runOnce(npc.walkTo(GOAL), model);
				watch(9, () => root.Position.X > 30);
				between(math.abs(root.Position.Z), 60, 65);
				expectOutcome(run, "success", 6);
			});

			it("lands on small platforms, and stops fleeing at an edge, however fast it is", () => {
				for (const [x, length] of [
					[0, 60],
					[37.5, 8],
					[49, 8],
					[60.5, 8],
				])
					createBox(x, -1, 2000, length, 2, 8);
				for (const speed of [16, 50, 80]) {
					const { model, root, humanoid } = createRig(-20, 2000);
					humanoid.WalkSpeed = speed;
					expectOutcome(runOnce(npc.walkTo(new Vector3(60.5, 0, 2000)), model), "success", 8);
					task.wait(1);
					same(root.Position.Y, 3, `at speed ${speed}:`);
					model.PivotTo(new CFrame(20, 3, 2000));
					expectOutcome(runOnce(npc.flee(new Vector3(28, 3, 2000), 200), model), "failure", 8);
					task.wait(1);
					same(root.Position.Y, 3, `fleeing at speed ${speed}:`);
					model.Destroy();
				}
			});

			it("takes no jump that is too high or too far for it", () => {
				createWall(30, 0, 6, 80, 5);
				for (const [power, least] of [
					[50, 0],
					[25, 40],
				]) {
					const { model, root, humanoid } = createRig();
					[humanoid.UseJumpPower, humanoid.JumpPower] = [true, power];
					const run = runOnce(npc.walkTo(GOAL), model);
					watch(9, () => root.Position.X > 30);
					between(math.abs(root.Position.Z), least, least + 15);
					expectOutcome(run, "success", 6);
					model.Destroy();
				}
				for (const x of [0, 43.5]) createBox(x, -1, 2000, 40, 2, 20);
				for (const [speed, outcome] of [
					[16, "success"],
					[5, "failure"],
				] as const) {
					const { model, root } = createRig(10, 2000);
					expectOutcome(runOnce(npc.walkTo(new Vector3(40, 0, 2000), { speed }), model), outcome, 5);
					same(root.Position.Y, 3);
					model.Destroy();
				}
			});
		});
	}
};
