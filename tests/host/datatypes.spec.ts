import { between, near, same, throws } from "../support/assert";

const v = (x: number, y: number, z: number) => new Vector3(x, y, z);

export = () => {
	it("does geometry", () => {
		const frame = CFrame.lookAt(v(1, 2, 3), v(11, 2, 3));
		same(frame.mul(v(0, 0, -2)), v(3, 2, 3));
		same([frame.LookVector.X, frame.RightVector.Z, typeOf(frame), typeOf(frame.Position)], [1, 1, "CFrame", "Vector3"]);
		near(CFrame.Angles(0, math.pi / 2, 0).LookVector, v(-1, 0, 0));
		near(frame.mul(frame.Inverse()).Position, Vector3.zero);
		same([v(3, 0, 4).Magnitude, Vector3.xAxis.Cross(Vector3.yAxis) === Vector3.zAxis], [5, true]);
		near(new CFrame(0, 0, 0, 0, math.sin(math.pi / 4), 0, math.cos(math.pi / 4)).LookVector, v(-1, 0, 0));
	});

	it("gives back the angles that a CFrame was made from, in every order", () => {
		const random = new Random(1);
		for (const order of Enum.RotationOrder.GetEnumItems()) {
			const angles = random.NextUnitVector().mul(1.5);
			const frame = CFrame.fromEulerAngles(angles.X, angles.Y, angles.Z, order);
			const [x, y, z] = (frame as unknown as { ToEulerAngles(order: EnumItem): LuaTuple<Array<number>> }).ToEulerAngles(
				order,
			);
			near(v(x, y, z), angles);
			const [axis, angle] = frame.ToAxisAngle();
			assert(CFrame.fromAxisAngle(axis, angle).FuzzyEq(frame, 1e-3));
		}
	});

	it("interpolates a CFrame, also through half a turn", () => {
		const halfway = new CFrame().Lerp(CFrame.Angles(0, math.pi, 0).add(v(10, 0, 0)), 0.5);
		near(halfway.Position, v(5, 0, 0));
		near(halfway.LookVector.Abs(), Vector3.xAxis);
	});

	it("has a Vector3 that is a value of single precision, also as a key", () => {
		const cells = new Map([[v(1, 2, 3), "here"]]);
		const broken = Vector3.zero.Unit;
		same([cells.get(v(0, 2, 3).add(Vector3.xAxis)), v(0.1, 0, 0).X === 0.1, broken === broken], ["here", false, false]);
		same([type(Vector3.one), type(new CFrame()), type(Enum.Material.Air)], ["vector", "userdata", "userdata"]);
	});

	it("converts colors", () => {
		const orange = Color3.fromHex("#ff8000");
		same(
			[orange === Color3.fromRGB(255, 128, 0), orange.ToHex(), Color3.fromHSV(2 / 3, 1, 1).ToHex()],
			[true, "ff8000", "0000ff"],
		);
		between(orange.ToHSV()[0], 0.083, 0.084);
		const part = new Instance("Part");
		part.BrickColor = new BrickColor("Bright red");
		same(
			[part.Color.ToHex(), part.BrickColor.Number, new Instance("Part").BrickColor.Name],
			["c4281c", 21, "Medium stone grey"],
		);
	});

	it("has the datatypes of screens, effects and dates", () => {
		same(tostring(UDim2.fromScale(1, 0).add(UDim2.fromOffset(4, 8))), "{1, 4}, {0, 8}");
		same([new Vector2(3, 4).Magnitude, new Rect(0, 0, 4, 2).Width, new NumberRange(2).Max], [5, 4, 2]);
		same([new NumberSequence(0, 1).Keypoints[1].Value, new TweenInfo().EasingStyle.Name], [1, "Quad"]);
		same(DateTime.fromIsoDate("2020-01-02T10:30:45+01:00")!.ToIsoDate(), "2020-01-02T09:30:45Z");
		const began = os.time();
		task.wait(100);
		between(os.time() - began, 100, 101);
		throws(() => DateTime.now().FormatUniversalTime("LL", "en-us"), "not simulated");
	});
};
