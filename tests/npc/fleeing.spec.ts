import bt from "@rbxts/canopy";
import { createRamp, createRig, createWall, expectOutcome, runOnce, studsBetween, watch } from "../../selftest/world";
import { between, contains, same } from "../support/assert";
import { SIGNAL_MODES } from "../support/host";
import { setUpWorld, standOn } from "../support/world";

const { npc } = bt;

export = () => {
	for (const [mode, deferred] of SIGNAL_MODES) {
		describe(`with ${mode} signals`, () => {
			beforeEach(() => setUpWorld(deferred));

			it("flees until it is far enough, also along a corridor", () => {
				for (const z of [-6, 6]) createWall(0, 100 + z, 400, 2);
				for (const [z, threatZ] of [
					[0, 0],
					[100, 102],
				]) {
					const { model, root } = createRig(0, z);
					const threat = createRig(-4, threatZ);
					const context = bt.run(npc.flee(threat.model, 50), {}, model, 10);
					task.wait(5);
					between(studsBetween(root.Position, threat.root.Position), 50, 52);
					same(context.tick(), "success");
				}
			});

			it("flees round a hairpin, where only a wall is between it and the threat", () => {
				for (const [x, z] of [
					[-20, -3],
					[-25.5, 3],
					[-20, 9],
				])
					createWall(x, z, 100, 1);
				createWall(30, 3, 1, 13);
				expectOutcome(runOnce(npc.flee(new Vector3(13, 3, 0), 45), createRig(20).model), "success", 10);
			});

			it("fails when it is cornered, without running past the threat", () => {
				for (const [x, z, width, depth] of [
					[20, 0, 2, 14],
					[0, 6, 42, 2],
					[0, -6, 42, 2],
				])
					createWall(x, z, width, depth);
				const { model, root } = createRig();
				const context = bt.run(npc.flee(new Vector3(-8, 3, 0), 50), {}, model, 10);
				watch(3, () => between(root.Position.X, 0, 19));
				same([context.tick(), root.Position.X > 10], ["failure", true]);
				contains(bt.explain(context), "cornered");
			});

			for (const hasExit of [false, true]) {
				it(`does not run to and fro for ever between two threats, in a corridor ${hasExit ? "with" : "without"} an exit`, () => {
					createWall(0, -6, 120, 1);
					for (const x of [-32, 32]) createWall(x, 6, hasExit ? 56 : 64, 1);
					const [left, right, { model, root }] = [createRig(-18), createRig(26), createRig(-10)];
					task.wait(2);
					const findNearer = () => (root.Position.X < 4 ? left : right).model;
					expectOutcome(runOnce(npc.flee(findNearer, 35), model), hasExit ? "success" : "failure", 20);
				});
			}

			it("flees down a ramp from a roof that is too high to jump off", () => {
				createWall(0, 0, 40, 40, 30);
				createRamp(-80, 0, 60, 30, 10);
				const [threat, { model }] = [standOn(createRig(10, 10), 30), standOn(createRig(12, -8), 30)];
				task.wait(2);
				expectOutcome(runOnce(npc.flee(threat.model, 50), model), "success", 15);
			});
		});
	}
};
