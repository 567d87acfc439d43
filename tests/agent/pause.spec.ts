import bt from "@rbxts/canopy";
import { same, throws } from "../support/assert";
import { frames, host } from "../support/host";
import { createLog, forever, succeed, ticks } from "../support/script";

export = () => {
	describe("reports at once, and only once,", () => {
		const expectOneReport = (node: bt.Node, provoke: () => void) => {
			const log = createLog();
			const onError = (message: string) => log.add(message.match("boom")[0] as string);
			context = bt.run(bt.parallel(2)([node.limit(1), log.work("a")]), {}, undefined, 0, { onError });
			frames(1);
			log.take();
			provoke();
			same([log.take(), context.isPaused()], ["boom", true]);
			context.resume();
			frames(1);
			same(log.take(), "a!");
			context.destroy();
		};
		let context: bt.Context;
		const event = new Instance("BindableEvent");
		const throwing = (before: () => void) =>
			bt.task((_board, _agent, scope) => {
				scope.wait(event.Event);
				before();
				error("boom");
			});

		it("a task that throws after pausing its own context", () =>
			expectOneReport(
				throwing(() => context.pause()),
				() => event.Fire(),
			));

		it("a task that had thrown since the last tick", () =>
			expectOneReport(
				throwing(() => {}),
				() => {
					event.Fire();
					context.pause();
				},
			));

		it("an event's onFire that throws in the pause", () =>
			expectOneReport(
				bt.event(event.Event, () => error("boom")),
				() => {
					context.pause();
					event.Fire();
				},
			));
	});

	it("halts no action, and a paused tick does nothing", () => {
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

	describe("with tasks", () => {
		const sleeper = (log: ReturnType<typeof createLog>, seconds: number) =>
			bt.task(
				(_board, _agent, scope) => {
					log.add("begin");
					scope.add(() => log.add("release"));
					task.wait(seconds);
				},
				() => log.add("halt"),
			);

		it("halts their bodies, unseen by their parents, and resume starts them again", () => {
			const log = createLog();
			const work = sleeper(log, 1)
				.limit(1)
				.finally((_board, _agent, outcome) => log.add(outcome));
			const context = bt.bind(bt.sequence([log.work("first", "S"), bt.parallel(2)([work, log.work("a")])]), {});
			context.tick();
			context.pause();
			host.frame(5);
			same([log.take(), host.sleepers()], ["first a begin release halt", 0]);
			context.resume();
			host.frame(1);
			same([context.tick(), log.take()], ["running", "begin release success a+"]);
		});

		it("keeps a finished result, and halts a body only once", () => {
			const log = createLog();
			const context = bt.bind(bt.parallel(2)([sleeper(log, 1), sleeper(log, 9)]), {});
			context.tick();
			host.frame(1);
			context.pause();
			same(log.take(), "begin begin release release halt");
			context.resume();
			context.pause();
			context.stop();
			same(log.take(), "begin release halt");
		});

		it("restarts none if another has thrown, since the next tick halts everything", () => {
			const log = createLog();
			const onError = () => log.add("error");
			const tree = bt.parallel(2)([sleeper(log, 9), bt.task(() => error("boom"))]);
			const context = bt.bind(tree, {}, undefined, { onError });
			context.tick();
			context.pause();
			same(log.take(), "begin release halt error");
			context.resume();
			same([context.tick(), log.take()], ["failure", ""]);
			same([context.tick(), log.take()], ["running", "begin"]);
			throws(() => context.stop(), "boom");
		});

		it("starts none that the pausing tick has entered", () => {
			const log = createLog();
			const context: bt.Context = bt.bind(bt.sequence([bt.call(() => context.pause()), sleeper(log, 1)]), {});
			context.tick();
			same(log.take(), "");
			context.resume();
			same(log.take(), "begin");
			context.stop();
		});

		it("lets a body that pauses its own context finish, or else halts it when it yields", () => {
			for (const [yields, expected] of [
				[false, "body"],
				[true, "body halt body"],
			] as const) {
				const log = createLog();
				let isFirst = true;
				const body = () => {
					log.add("body");
					if (isFirst) context.pause();
					isFirst = false;
					if (yields) task.wait(1);
				};
				const context: bt.Context = bt.bind(
					bt.task(body, () => log.add("halt")),
					{},
				);
				context.tick();
				host.frame(0);
				context.resume();
				host.frame(1);
				same([log.take(), context.tick()], [expected, "success"]);
			}
		});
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
