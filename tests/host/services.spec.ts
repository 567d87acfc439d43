// Remotes, prompts, players, tweens and data stores in the headless world.
import { DataStoreService, Debris, Players, ServerStorage, TweenService, Workspace } from "@rbxts/services";
import { createBox, createFloor } from "../../selftest/world";
import { between, near, same, throws } from "../support/assert";
import { headless, host, SIGNAL_MODES } from "../support/host";
import { createLog } from "../support/script";

export = () => {
	for (const [mode, deferred] of SIGNAL_MODES) {
		describe(`with ${mode} signals`, () => {
			beforeEach(() => host.deferSignals(deferred));

			it("adds and removes a player, whose handlers have run on return", () => {
				const log = createLog();
				Players.PlayerAdded.Once((player) => player.CharacterAdded.Once((model) => log.add(`${model.Name} spawned`)));
				Players.PlayerRemoving.Once((player) => log.add(`${player.Name} left`));
				const player = headless.addPlayer("Tester");
				same([log.take(), Players.GetPlayerByUserId(player.UserId) === player], ["Tester spawned", true]);
				headless.removePlayer(player);
				same([log.take(), Players.GetPlayers(), Workspace.FindFirstChild("Tester")], ["Tester left", []]);
				throws(() => headless.removePlayer(player), "has left");
			});

			it("fires a remote as a player, and keeps a copy of what the server sends", () => {
				const [first, second] = [headless.addPlayer(), headless.addPlayer()];
				const remote = new Instance("RemoteEvent", Workspace);
				throws(() => headless.fireServer(remote, first), "Nothing is connected");
				const state = { gold: 1 };
				remote.OnServerEvent.Once((player, item) => {
					remote.FireClient(player, item, state);
					state.gold = 2;
					remote.FireAllClients("sold");
				});
				headless.fireServer(remote, second, "sword");
				const sent = headless.takeSent(remote).map(({ player, args }) => [player === second, args]);
				same(sent, [
					[true, ["sword", { gold: 1 }]],
					[false, ["sold"]],
					[true, ["sold"]],
				]);
				same(headless.takeSent(remote), []);
				throws(() => remote.FireServer(), "only be called from the client");

				const ask = new Instance("RemoteFunction");
				ask.OnServerInvoke = (player, count) => `${player === first} ${count}`;
				same(headless.invokeServer(ask, first, 3), "true 3");
			});

			it("triggers a prompt only for a player who could", () => {
				createFloor();
				const log = createLog();
				const player = headless.addPlayer();
				const prompt = new Instance("ProximityPrompt", createBox(30, 3, 0, 1, 1, 1));
				prompt.Triggered.Connect((who) => log.add(`${who === player}`));
				throws(() => headless.triggerPrompt(prompt, player), "30 studs away, and reaches 10");
				player.Character!.PivotTo(new CFrame(25, 3, 0));
				prompt.HoldDuration = 2;
				const began = os.clock();
				headless.triggerPrompt(prompt, player);
				between(os.clock() - began, 1.99, 2.1);
				same(log.take(), "true");
				prompt.Enabled = false;
				throws(() => headless.triggerPrompt(prompt, player), "not enabled");
			});
		});
	}

	it("tweens a property, and lets a later tween of it take over", () => {
		const part = createBox(0, 0, 0, 1, 1, 1);
		const info = new TweenInfo(1, Enum.EasingStyle.Linear);
		const first = TweenService.Create(part, info, { Position: new Vector3(60, 0, 0), Transparency: 1 });
		first.Play();
		task.wait(0.5);
		near(part.Position, new Vector3(30, 0, 0), 0.1);
		const second = TweenService.Create(part, info, { Position: Vector3.zero });
		second.Play();
		same(second.Completed.Wait()[0].Name, "Completed");
		same([first.PlaybackState.Name, part.Position], ["Cancelled", Vector3.zero]);
		between(part.Transparency, 0.49, 0.51);
		throws(() => TweenService.Create(part, info, { Name: "a" } as never), "can be tweened");
	});

	it("delays, reverses and repeats a tween, in every style", () => {
		const value = new Instance("NumberValue");
		const tween = TweenService.Create(
			value,
			new TweenInfo(1, Enum.EasingStyle.Quad, Enum.EasingDirection.In, 1, true, 0.5),
			{ Value: 8 },
		);
		const began = os.clock();
		tween.Play();
		task.wait(1);
		between(value.Value, 1.9, 2.1);
		tween.Completed.Wait();
		between(os.clock() - began, 4.95, 5.05);
		same(value.Value, 0);
		for (const style of Enum.EasingStyle.GetEnumItems()) {
			between(TweenService.GetValue(0.999, style, Enum.EasingDirection.In), 0.95, 1.01);
			between(TweenService.GetValue(0.001, style, Enum.EasingDirection.In), -0.01, 0.01);
		}
	});

	it("stores copies in a data store, and sorts an ordered one", () => {
		const saved = { coins: 5 };
		DataStoreService.GetDataStore("Saves").SetAsync("a", saved);
		saved.coins = 0;
		const store = DataStoreService.GetDataStore("Saves");
		store.UpdateAsync("a", (old) => $tuple({ coins: (old as typeof saved).coins + 1 }));
		same([store.GetAsync("a")[0], store.RemoveAsync("a")[0], store.GetAsync("a")[0]], [{ coins: 6 }, { coins: 6 }]);
		throws(() => store.SetAsync("a", { at: Vector3.one }), "Cannot store Vector3");

		const scores = DataStoreService.GetOrderedDataStore("Scores");
		for (const [key, score] of pairs({ low: 1, high: 9, middle: 5 })) scores.IncrementAsync(key, score);
		const pages = scores.GetSortedAsync(false, 2);
		same([pages.GetCurrentPage().map(({ key }) => key), pages.IsFinished], [["high", "middle"], false]);
	});

	it("destroys debris", () => {
		const part = createBox(0, 0, 0, 1, 1, 1);
		Debris.AddItem(part, 1);
		task.wait(0.9);
		expect(part.Parent).to.equal(Workspace);
		task.wait(0.2);
		same(part.Parent, undefined);
	});

	it("gives Unix time from tick and GetServerTimeNow", () => {
		const began = tick();
		task.wait(2);
		between(tick() - began, 1.99, 2.1);
		for (const now of [tick(), Workspace.GetServerTimeNow()]) between(now - os.time(), 0, 1);
	});

	it("sends through a remote only what can cross the network", () => {
		const player = headless.addPlayer();
		const remote = new Instance("RemoteEvent", Workspace);
		const hidden = new Instance("Folder", ServerStorage);
		const mixed = new Map<unknown, string>([
			[1, "first"],
			["name", "lost"],
		]);
		const keyed = new Map<unknown, boolean>([
			[Workspace, true],
			[7, false],
		]);
		remote.FireClient(player, { call: () => 1, hidden, loose: new Instance("Part"), seen: Workspace }, mixed, keyed);
		const [fields, list, byKey] = headless.takeSent(remote)[0].args as [object, object, Record<string, boolean>];
		same([fields, list, byKey.Workspace, byKey["7"]], [{ seen: Workspace }, ["first"], true, false]);
		hidden.Destroy();

		const ask = new Instance("RemoteFunction", Workspace);
		ask.OnServerInvoke = (_player, given) => typeOf(given);
		same(
			headless.invokeServer(ask, player, () => 1),
			"nil",
		);
	});

	it("reads back infinity and NaN from a data store", () => {
		const store = DataStoreService.GetDataStore("Odd");
		store.SetAsync("a", { best: math.huge, ratio: 0 / 0, coins: 5 });
		same(store.GetAsync("a")[0], { best: math.huge, ratio: 0 / 0, coins: 5 });
	});

	it("refuses to store a cyclic table, or what a callback that yields gives", () => {
		const store = DataStoreService.GetDataStore("Refused");
		const cyclic: { inner?: object } = {};
		cyclic.inner = cyclic;
		throws(() => store.SetAsync("a", cyclic), "cannot be cyclic");
		throws(() => store.UpdateAsync("a", () => $tuple(task.wait())), "cannot yield");
		same(store.GetAsync("a")[0], undefined);
	});

	it("does not trigger a prompt that is out of sight, or whose hold is cut short", () => {
		createFloor();
		const player = headless.addPlayer();
		const prompt = new Instance("ProximityPrompt", createBox(6, 3, 0, 1, 1, 1));
		prompt.Triggered.Connect(() => error("triggered"));
		createBox(3, 10, 0, 1, 20, 20).Name = "Wall";
		throws(() => headless.triggerPrompt(prompt, player), "Workspace.Wall is in the way");
		[prompt.RequiresLineOfSight, prompt.HoldDuration] = [false, 2];
		task.delay(1, () => (prompt.Enabled = false));
		throws(() => headless.triggerPrompt(prompt, player), "not enabled");
		prompt.Enabled = true;
		task.delay(1, headless.removePlayer, player);
		throws(() => headless.triggerPrompt(prompt, player), "has left");
	});

	it("runs a module only once, even if it fails", () => {
		const module = new Instance("ModuleScript");
		let runs = 0;
		host.editModule(module, () => error(`run ${++runs}`));
		for (const _attempt of $range(1, 2)) throws(() => require(module), "run 1");
	});
};
