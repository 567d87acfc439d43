// A context ends with its agent, and can be pooled.
import bt from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { contains, same } from "../support/assert";
import { frames, host, SIGNAL_MODES } from "../support/host";
import { createLog, forever } from "../support/script";

export = () => {
	for (const [mode, deferred] of SIGNAL_MODES) {
		describe(`with ${mode} signals`, () => {
			beforeEach(() => host.deferSignals(deferred));

			it("stops, and holds nothing, when its agent leaves the game", () => {
				const log = createLog();
				const folder = new Instance("Folder", Workspace);
				const agent = new Instance("Model", folder);
				const before = host.connections();
				const context = bt.run(log.work("a"), {}, agent);
				frames(1);
				folder.Parent = undefined;
				frames(3);
				same(
					[log.take(), context.isRunning(), context.isDestroyed(), host.connections()],
					["a a!", false, false, before],
				);

				folder.Parent = Workspace;
				context.start();
				frames(1);
				folder.Destroy();
				frames(1);
				same([log.take(), context.isDestroyed()], ["a a!", true]);
			});

			it("ticks an agent that has never been in the game, and does not see a move through nil", () => {
				const log = createLog();
				const agent = new Instance("Model");
				const context = bt.run(log.work("a"), {}, agent);
				frames(2);
				for (const _move of $range(1, 2)) {
					agent.Parent = undefined;
					agent.Parent = Workspace;
					frames(1);
				}
				same(log.take(), "a a+ a+ a+");
				agent.Parent = undefined;
				frames(1);
				same([log.take(), context.isRunning()], ["a!", false]);
			});

			it("is destroyed, with a warning, when it is started on an agent that is", () => {
				const agent = new Instance("Model");
				agent.Name = "Ghost";
				agent.Destroy();
				const context = bt.run(
					bt.call(() => error("attacked")),
					{},
					agent,
				);
				frames(2);
				same([context.isDestroyed(), context.isRunning()], [true, false]);
				contains(host.takeWarnings()[0], "Ghost", "already been destroyed");
			});
		});
	}

	it("starts at its last rate, as a pool needs", () => {
		const context = bt.run(forever, {}, undefined, 5);
		const restart = (rate?: number) => {
			context.stop();
			context.start(rate);
			frames(8, 1 / 8);
			return [context.dt, context.getRate()];
		};
		same(restart(), [0.2, 5]);
		context.stop();
		context.setRate(2);
		same(
			[restart(), restart(0), restart()],
			[
				[0.5, 2],
				[1 / 8, 0],
				[1 / 8, 0],
			],
		);
		context.destroy();
	});

	it("is listed by bt.contexts while it is started, on any scheduler", () => {
		const board = {};
		const mine = () =>
			bt
				.contexts()
				.filter((context) => context.board === board)
				.map(({ agent }) => agent as string);
		const contexts = [
			bt.run(forever, board, "a"),
			bt.bind(forever, board, "b"),
			bt.scheduler().run(forever, board, "c"),
		];
		contexts[0].pause();
		same(mine(), ["a", "c"]);
		for (const context of contexts) context.stop();
		same(mine(), []);
	});
};
