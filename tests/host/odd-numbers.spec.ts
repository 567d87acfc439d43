// Numbers that are huge, infinite or NaN must not hang the headless world or end its run.
import { PathfindingService, Workspace } from "@rbxts/services";
import { createBox, createFloor, createRig } from "../../selftest/world";
import { same, throws } from "../support/assert";
import { frames } from "../support/host";

const ODD = [1e9, 1e18, 1e30, -1e30, math.huge, -math.huge, 0 / 0];
const POINTS = new Array<Vector3>();
for (const odd of ODD) POINTS.push(new Vector3(odd, 0, 0), new Vector3(0, odd, 0), new Vector3(odd, odd, odd));

function statusOf(parameters?: AgentParameters, from = Vector3.zero, to = new Vector3(20, 0, 0)) {
	const path = PathfindingService.CreatePath(parameters);
	path.ComputeAsync(from, to);
	return path.Status.Name;
}

export = () => {
	beforeEach(() => {
		createFloor(60);
	});

	it("goes on with a part, a link, a rig or a query at any place, and of any size", () => {
		for (const point of POINTS) {
			const [moved, sized] = [createBox(0, 0, 0, 1, 1, 1), createBox(0, -2000, 0, 1, 1, 1)];
			[moved.CFrame, sized.Size] = [new CFrame(point), point];
			const link = new Instance("PathfindingLink", moved);
			[link.Attachment0, link.Attachment1] = [new Instance("Attachment", moved), new Instance("Attachment", sized)];
			const rigs = [createRig(), createRig(0, 10), createRig(0, 20)];
			rigs[0].model.MoveTo(point);
			rigs[1].root.AssemblyLinearVelocity = point;
			rigs[2].humanoid.MoveTo(point);
			frames(2);
			Workspace.Raycast(point, point);
			Workspace.GetPartBoundsInBox(new CFrame(point), Vector3.one);
			Workspace.GetPartBoundsInBox(CFrame.identity, point);
			same([statusOf(), statusOf({}, point, point)], ["Success", "NoPath"], `at ${point}`);
			for (const made of [moved, sized, ...rigs.map(({ model }) => model)]) made.Destroy();
		}
	});

	it("computes a path with any parameters, or refuses them where they are given", () => {
		for (const key of ["AgentRadius", "AgentHeight", "WaypointSpacing"]) {
			throws(() => statusOf({ [key]: 0 / 0 }), `${key} must be a number`);
			for (const odd of [1e-30, math.huge, -math.huge]) statusOf({ [key]: odd });
		}
		for (const Plastic of ODD) statusOf({ Costs: { Plastic } });
	});

	it("kills a Humanoid of infinite health with infinite damage", () => {
		const { humanoid } = createRig();
		humanoid.MaxHealth = math.huge;
		humanoid.Health = math.huge;
		humanoid.TakeDamage(math.huge);
		frames(1);
		same([humanoid.Health, humanoid.GetState().Name], [0, "Dead"]);
	});

	it("keeps only integers in an IntValue, and ends a wait of NaN", () => {
		const value = new Instance("IntValue");
		for (const odd of [0 / 0, math.huge]) {
			value.Value = odd;
			same(value.Value, -(2 ** 63));
		}
		const thread = task.spawn(() => task.wait(0 / 0));
		frames(1);
		same(coroutine.status(thread), "dead");
	});
};
