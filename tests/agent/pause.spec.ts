import bt from "@rbxts/canopy";
import { same } from "../support/assert";
import { frames, host } from "../support/host";
import { createLog, forever, succeed, ticks } from "../support/script";

export = () => {
	it("halts nothing, and a paused tick does nothing", () => {
		const log = createLog();
		const context = bt.run(log.work("a"), {});
		frames(1);
		context.pause();
		frames(5);
		same([context.tick(), context.isPaused(), context.isRunning(), log.take()], ["running", true, true, "a"]);
		context.resume();
		frames(1);
		same([context.isPaused(), log.take()], [false, "a+"]);
		context.destroy();
	});

	it("stops every timer", () => {
		const log = createLog();
		const timers = [
			forever.timeout(2),
			succeed.cooldown(2),
			succeed.throttle(2),
			bt.poll(2, () => log.add("p")),
			bt.wait(2),
		];
		for (const tree of timers) {
			host.setClock(math.ceil(os.clock()));
			const context = bt.bind(tree, {});
			context.tick(1);
			host.advance(1);
			const before = bt.snapshot(context);
			context.pause();
			host.advance(100);
			context.tick(100);
			same(bt.snapshot(context), before);
			context.resume();
			same(bt.snapshot(context), before);
		}
	});

	it("lets a task go on, and keeps its result waiting", () => {
		const log = createLog();
		const context = bt.bind(
			bt.task(() => log.add(`slept ${math.round(task.wait(1))}`)),
			{},
		);
		context.tick();
		context.pause();
		host.frame(1);
		same([log.take(), context.tick()], ["slept 1", "running"]);
		context.resume();
		same(context.tick(), "success");
	});

	it("ends with stop, so a pooled agent comes back awake", () => {
		const context = bt.bind(succeed, {});
		context.pause();
		context.stop();
		same([context.isPaused(), context.tick()], [false, "success"]);
	});

	describe("the clock option", () => {
		it('sums dt when it is "dt"', () => {
			same(ticks(bt.bind(succeed.cooldown(1), {}, undefined, { clock: "dt" }), 11, 0.1), "SFFFFFFFFFS");
		});

		it("goes on counting after an infinite dt", () => {
			const context = bt.bind(forever.timeout(1), {}, undefined, { clock: "dt" });
			context.tick(math.huge);
			same(ticks(context, 2, 0.5), "RF");
		});

		it("is read when it is a function", () => {
			let now = 0;
			const context = bt.bind(forever.timeout(5), {}, undefined, { clock: () => now });
			context.tick();
			host.advance(100);
			same(context.tick(), "running");
			now = 5;
			same(context.tick(), "failure");
		});
	});
};
