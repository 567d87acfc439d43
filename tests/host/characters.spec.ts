// What kills a rig in the headless world, and what it holds and carries.
import { ServerStorage, Workspace } from "@rbxts/services";
import { createFloor, createRig } from "../../selftest/world";
import { contains, same } from "../support/assert";
import { frames, host } from "../support/host";
import { createLog } from "../support/script";

export = () => {
	beforeEach(() => {
		createFloor(200);
	});

	it("dies when its neck is broken, even for a moment, unless it needs none", () => {
		const neckOf = (model: Model) => model.FindFirstChild("Neck", true) as Motor6D;
		const breaks: Array<(model: Model) => void> = [
			(model) => model.BreakJoints(),
			(model) => model.FindFirstChild("Head")!.Destroy(),
			(model) => model.FindFirstChild("UpperTorso")!.Destroy(),
			(model) => {
				neckOf(model).Enabled = false;
				neckOf(model).Enabled = true;
			},
		];
		for (const breakNeck of breaks) {
			for (const isRequired of [true, false]) {
				const { model, humanoid } = createRig();
				humanoid.RequiresNeck = isRequired;
				breakNeck(model);
				frames(2);
				same(humanoid.GetState().Name === "Dead", isRequired);
				model.Destroy();
			}
		}
	});

	it("lives when it is stored, turns its head or loses an arm", () => {
		const { model, humanoid } = createRig();
		model.Parent = ServerStorage;
		model.Parent = Workspace;
		(model.FindFirstChild("Neck", true) as Motor6D).C0 = new CFrame(0, 1, 0);
		model.FindFirstChild("LeftUpperArm")!.Destroy();
		frames(2);
		same(humanoid.Health, 100);
	});

	it("dies in the void", () => {
		const log = createLog();
		const { humanoid } = createRig(500, 0);
		humanoid.Died.Once(() => log.add("died"));
		task.wait(3);
		same([log.take(), humanoid.Health], ["died", 0]);
	});

	it("is told that an Explosion does nothing", () => {
		new Instance("Explosion", Workspace);
		contains(host.takeWarnings()[0], "Explosion is not simulated");
	});
};
