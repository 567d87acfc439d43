// Joints, pivots, rays and searches in the headless world.
import { Workspace } from "@rbxts/services";
import { createBox, createRig, createWall } from "../../selftest/world";
import { between, near, same } from "../support/assert";
import { seedCount } from "../support/host";

const v = (x: number, y: number, z: number) => new Vector3(x, y, z);

function createLoose(x: number) {
	const part = createBox(x, 0, 0, 1, 1, 1);
	part.Anchored = false;
	return part;
}

function join<T extends "Weld" | "WeldConstraint">(className: T, first: BasePart, second: BasePart) {
	const joint = new Instance(className, first);
	[joint.Part0, joint.Part1] = [first, second];
	return joint;
}

export = () => {
	it("moves welded parts together by CFrame, and one alone by Position", () => {
		const [base, arm, hand] = [createBox(0, 0, 0, 1, 1, 1), createLoose(5), createLoose(50)];
		join("WeldConstraint", base, arm);
		const weld = join("Weld", arm, hand);
		weld.C0 = new CFrame(1, 0, 0);
		near(hand.Position, v(6, 0, 0));
		base.CFrame = CFrame.Angles(0, math.pi / 2, 0).add(v(0, 10, 0));
		near(hand.Position, v(0, 10, -6));
		expect(Workspace.Raycast(v(0, 20, -6), v(0, -20, 0))!.Instance).to.equal(hand);

		arm.Position = v(0, 12, -5);
		near(hand.Position, v(0, 10, -6));
		Workspace.BulkMoveTo([base], [base.CFrame.add(v(1, 0, 0))]);
		near(arm.Position, v(1, 12, -5));
		near(hand.Position, v(1, 10, -6));
		weld.Destroy();
		base.CFrame = new CFrame();
		near(hand.Position, v(1, 10, -6));
	});

	it("keeps the pivot of a Model with no PrimaryPart where it was set, as its parts move", () => {
		const model = new Instance("Model", Workspace);
		const [left, right] = [createBox(0, 0, 0, 2, 2, 2), createBox(10, 0, 0, 2, 2, 2)];
		[left.Parent, right.Parent] = [model, model];
		same([model.GetPivot().Position, model.GetExtentsSize()], [v(5, 0, 0), v(12, 2, 2)]);
		model.PivotTo(new CFrame(105, 0, 0));
		right.Position = v(500, 0, 0);
		same([left.Position, model.GetPivot().Position], [v(100, 0, 0), v(105, 0, 0)]);
	});

	it("gives the physics of a whole assembly away, until it is anchored", () => {
		const { root, model } = createRig();
		const head = model.FindFirstChild("Head") as BasePart;
		head.SetNetworkOwner(undefined);
		same(root.GetNetworkOwnershipAuto(), false);
		root.Anchored = true;
		same(head.CanSetNetworkOwnership()[0], false);
		root.Anchored = false;
		same(root.GetNetworkOwnershipAuto(), true);
	});

	it("casts a ray at the nearest part that the filter allows", () => {
		const [first, second] = [createWall(10, 0, 2, 10), createWall(20, 0, 2, 10)];
		const cast = (params?: RaycastParams, length = 50) => Workspace.Raycast(v(0, 3, 0), v(length, 0, 0), params);
		const hit = cast()!;
		same([hit.Instance === first, hit.Position.X, hit.Distance, hit.Normal.X, cast(undefined, 8)], [true, 9, 9, -1]);
		const params = new RaycastParams();
		params.FilterDescendantsInstances = [first];
		expect(cast(params)!.Instance).to.equal(second);
		first.CFrame = first.CFrame.mul(CFrame.Angles(0, math.pi / 2, 0));
		between(cast()!.Distance, 4.99, 5.01);
	});

	it("hits a wedge on its slope, a ball on its curve, and a rig on its limbs", () => {
		const wedge = new Instance("WedgePart");
		[wedge.Size, wedge.Parent] = [v(4, 4, 4), Workspace];
		const hit = Workspace.Raycast(v(0, 10, -1), v(0, -20, 0))!;
		near(hit.Position, v(0, -1, -1));
		near(hit.Normal, v(0, 1, -1).Unit);
		createBox(20, 0, 0, 10, 10, 10).Shape = Enum.PartType.Ball;
		same(Workspace.Raycast(v(24.5, 10, 4.5), v(0, -20, 0)), undefined);
		near(Workspace.Raycast(v(20, 10, 0), v(0, -20, 0))!.Position, v(20, 5, 0));
		createRig(50, 0);
		same(
			[0, 1.5].map((x) => Workspace.Raycast(v(50 + x, 20, 0), v(0, -20, 0))!.Instance.Name),
			["Head", "RightUpperArm"],
		);
	});

	it("casts a sphere and a block, which hit what a ray passes", () => {
		createWall(20, 3, 2, 2);
		const [from, direction] = [v(0, 3, 0), v(40, 0, 0)];
		same(Workspace.Raycast(from, direction), undefined);
		same(Workspace.Spherecast(from, 1.5, direction), undefined);
		between(Workspace.Blockcast(new CFrame(from), v(2, 2, 6), direction)!.Distance, 17.99, 18.01);
		between(Workspace.Spherecast(v(0, 3, 3), 2, direction)!.Distance, 16.99, 17.01);
	});

	it("casts a block over the top edge of a ramp that is a tilted block", () => {
		createBox(0, 0, 0, 20, 1, 6).CFrame = CFrame.Angles(0, 0, 0.6);
		const castAt = (y: number) => Workspace.Blockcast(new CFrame(20, y, 0), v(4, 2, 4), v(-40, 0, 0));
		// The edge is 6.06 studs up.
		same([castAt(7) !== undefined, castAt(7.1) !== undefined], [true, false]);
	});

	it("finds with its index what a look at every part finds", () => {
		for (const seed of $range(1, seedCount(3))) {
			const random = new Random(seed);
			const somewhere = () => random.NextUnitVector().mul(random.NextNumber(0, 100));
			const parts = table
				.create(150, 0)
				.map((_zero, index) => createBox(0, 0, 0, index === 0 ? 900 : 6, 4, random.NextNumber(1, 40)));
			for (const round of $range(1, 30)) {
				for (const [index, part] of ipairs(parts))
					if (round === 1 || index % 30 === round) part.CFrame = CFrame.lookAt(somewhere(), somewhere());
				const [from, direction] = [somewhere(), somewhere().mul(2)];
				const gapTo = (part: Part) =>
					part.CFrame.PointToObjectSpace(from).Abs().sub(part.Size.div(2)).Max(Vector3.zero).Magnitude;
				same(Workspace.GetPartBoundsInRadius(from, 20).size(), parts.filter((part) => gapTo(part) <= 20).size());

				let nearest = math.huge;
				for (const part of parts) {
					const params = new RaycastParams();
					[params.FilterType, params.FilterDescendantsInstances] = [Enum.RaycastFilterType.Include, [part]];
					if (gapTo(part) < direction.Magnitude && round % 5 === 0)
						nearest = math.min(nearest, Workspace.Raycast(from, direction, params)?.Distance ?? math.huge);
				}
				if (round % 5 === 0) same(Workspace.Raycast(from, direction)?.Distance ?? math.huge, nearest, `seed ${seed}`);
			}
			for (const part of parts) part.Destroy();
		}
	});

	it("finds the parts in a box and in a part, but not those that only lie against it", () => {
		const [probe, inside] = [createBox(0, 0, 0, 4, 4, 4), createBox(2, 0, 0, 1, 1, 1)];
		createBox(0, 4, 0, 4, 4, 4);
		same(
			Workspace.GetPartsInPart(probe).map((part) => part === inside),
			[true],
		);
		same(
			Workspace.GetPartBoundsInBox(new CFrame(3, 0, 0), v(1.5, 1, 1)).map((part) => part === inside),
			[true],
		);
	});
};
