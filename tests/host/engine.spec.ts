// The headless engine does what Roblox's docs say, for the members that it has.
import { CollectionService, HttpService, Players, Workspace } from "@rbxts/services";
import { between, contains, same, throws } from "../support/assert";
import { frames, host } from "../support/host";
import { createLog } from "../support/script";
import { createFloor } from "../../selftest/world";

export = () => {
	it("encodes and decodes JSON", () => {
		const value = [{ kind: "a", depth: 2, off: false, text: 'é "\\\n', list: [[], [1.5]] }];
		same(HttpService.JSONDecode(HttpService.JSONEncode(value)), value);
		same([HttpService.JSONEncode([{ kind: "a" }]), HttpService.JSONEncode({})], ['[{"kind":"a"}]', "[]"]);
		throws(() => HttpService.JSONDecode("{"), "parse JSON");
		throws(() => HttpService.JSONEncode([string.char(255)]), "convert to JSON");
	});

	it("draws numbers in a range, the same for a seed", () => {
		const random = new Random(1);
		const drawn = table.create(500, 0).map(() => random.NextNumber(10, 20));
		between(math.min(...drawn), 10, 10.2);
		between(math.max(...drawn), 19.8, 20);
		same(new Random(1.9).NextNumber(10, 20), drawn[0]);
	});

	it("holds a false Value, and refuses one of the wrong type", () => {
		const value = new Instance("BoolValue");
		same(value.Value, false);
		value.Value = true;
		value.Value = false;
		same(value.Value, false);
		throws(() => (value.Value = 1 as never), "must be a boolean", "engine.spec");
	});

	it("does geometry", () => {
		const frame = CFrame.lookAt(new Vector3(1, 2, 3), new Vector3(11, 2, 3));
		same(frame.mul(new Vector3(0, 0, -2)), new Vector3(3, 2, 3));
		same([frame.LookVector.X, frame.RightVector.Z, typeOf(frame), typeOf(frame.Position)], [1, 1, "CFrame", "Vector3"]);
		between(CFrame.Angles(0, math.pi / 2, 0).LookVector.sub(new Vector3(-1, 0, 0)).Magnitude, 0, 1e-9);
		between(frame.mul(frame.Inverse()).Position.Magnitude, 0, 1e-9);
		same([new Vector3(3, 0, 4).Magnitude, Vector3.xAxis.Cross(Vector3.yAxis) === Vector3.zAxis], [5, true]);
	});

	it("says what is not simulated, at the caller's line", () => {
		const attempts = [
			() => new Instance("Fire"),
			() => new Instance("Part").Touched,
			() => (new Instance("Part").Reflectance = 1),
			() => game.GetService("Lighting").ClockTime,
			() => Color3.fromRGB(1, 2, 3),
			() => Enum.KeyCode,
			() => Vector3.one.Abs(),
		];
		for (const attempt of attempts) throws(attempt, "not simulated", "engine.spec.luau:");
	});

	it("locks the Parent of what is destroyed, and with deferred signals shows its handler an empty model", () => {
		host.deferSignals(true);
		const log = createLog();
		const model = new Instance("Model", Workspace);
		const part = new Instance("Part", model);
		model.Destroying.Connect(() => log.add(`${model.GetChildren().size()} children`));
		part.AncestryChanged.Once((child, parent) => log.add(`${child} to ${parent}`));
		model.Destroy();
		model.Destroy();
		same(log.take(), "");
		frames(1);
		same(log.take(), "0 children Model to nil");
		throws(() => (model.Parent = Workspace), "is locked");
	});

	it("refuses to resume a dead thread", () => {
		const thread = task.delay(1, () => {});
		task.cancel(thread);
		for (const resume of [() => task.spawn(thread), () => task.defer(thread)])
			throws(resume, "cannot resume dead coroutine");
	});

	it("clones attributes, tags and references, and lists only what is in the game", () => {
		const log = createLog();
		const model = new Instance("Model");
		model.PrimaryPart = new Instance("Part", model);
		model.SetAttribute("Rank", 2);
		model.AddTag("Enemy");
		const added = CollectionService.GetInstanceAddedSignal("Enemy").Connect(() => log.add("added"));
		const copy = model.Clone();
		copy.GetAttributeChangedSignal("Rank").Connect(() => log.add(`rank ${copy.GetAttribute("Rank")}`));
		same(
			[CollectionService.GetTagged("Enemy").size(), copy.PrimaryPart!.Parent === copy, copy.GetAttribute("Rank")],
			[0, true, 2],
		);
		copy.Parent = Workspace;
		copy.SetAttribute("Rank", 3);
		same([CollectionService.GetTagged("Enemy")[0] === copy, log.take()], [true, "added rank 3"]);
		added.Disconnect();
	});

	it("gives a player a character, and another after a death", () => {
		createFloor();
		const player = host.addPlayer();
		const first = player.Character!;
		expect(Players.GetPlayerFromCharacter(first)).to.equal(player);
		first.FindFirstChildOfClass("Humanoid")!.Health = 0;
		frames(6, 1);
		same([first.Parent, player.Character !== first, player.Character!.Parent === Workspace], [undefined, true, true]);
	});

	it("waits for a child, and warns if that takes long", () => {
		const folder = new Instance("Folder");
		task.delay(6, () => new Instance("Part", folder));
		same(folder.WaitForChild("Part", 1), undefined);
		task.delay(7, () => new Instance("Model", folder));
		same(folder.WaitForChild("Model").Name, "Model");
		contains(host.takeWarnings()[0], "Infinite yield");
	});
};
