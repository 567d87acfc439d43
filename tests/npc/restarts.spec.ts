// Walks that a tree halts and starts again, over and over.
import bt from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { createBox, createRig, createWall, watch } from "../../selftest/world";
import { between, same } from "../support/assert";
import { host } from "../support/host";
import { FAR_Z, setUpWorld } from "../support/world";

const { npc } = bt;
const GOAL = new Vector3(60, 0, 0);

/** A wall across the whole floor, with a door at z = 0 that a rig fills, and another door if `otherZ` is given. */
function blockDoor(otherZ?: number) {
	const ends = [-500, -2.25, 2.25, ...(otherZ === undefined ? [] : [otherZ - 3, otherZ + 3]), 500];
	for (const index of $range(0, ends.size() - 1, 2))
		createWall(30, (ends[index] + ends[index + 1]) / 2, 1, ends[index + 1] - ends[index]);
	const stander = createRig(30);
	stander.root.Anchored = true;
	task.wait(2);
	return stander;
}

export = () => {
	beforeEach(() => setUpWorld(true));

	// A marker must last for as long as the navmesh lags.
	for (const seconds of [2, 3]) {
		it(`takes another door, although it is started again every ${seconds} s, and leaves no marker when it stops`, () => {
			blockDoor(50);
			const { model, root } = createRig();
			const context = bt.run(npc.walkTo(GOAL).timeout(seconds), {}, model, 10);
			between(
				watch(30, () => root.Position.X > 35),
				3,
				20,
			);
			context.stop();
			same(Workspace.FindFirstChild("CanopyBarrier"), undefined);
		});
	}

	for (const seconds of [1, 3]) {
		it(`slips through an NPC in the only door, although it is started again every ${seconds} s`, () => {
			bt.run(bt.wait(math.huge), {}, blockDoor().model, 10);
			const { model, root } = createRig();
			bt.run(npc.walkTo(GOAL).timeout(seconds), {}, model, 10);
			between(
				watch(30, () => root.Position.X > 35),
				4,
				12,
			);
		});
	}

	it("lands its jump although the next branch turns it in the air", () => {
		host.unknowns.cframeEndsMoveTo = true;
		for (const x of [0, 27.5]) createBox(x, -10, FAR_Z, 24, 20, 24);
		const { model, root } = createRig(0, FAR_Z);
		const board: { enemy?: Vector3 } = {};
		const aim = npc.face("enemy").guard(bt.when("enemy"));
		bt.run(bt.priority([aim, npc.walkTo(new Vector3(30, 0, FAR_Z))]), board, model, 0);
		watch(8, () => root.Position.X > 12.5);
		board.enemy = new Vector3(14, 3, FAR_Z + 30);
		watch(2, () => between(root.Position.Y, 2, 12));
		between(root.Position.X, 15, 22);
	});
};
