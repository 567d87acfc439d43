import bt, { Context } from "@rbxts/canopy";
import { contains, same, throws } from "../support/assert";
import { frames, host } from "../support/host";
import { createLog, ticks } from "../support/script";

export = () => {
	function explode(): never {
		error("boom");
	}

	describe("a throw", () => {
		it("halts everything, keeps cooldowns, and is raised by tick", () => {
			const log = createLog();
			const tree = bt.parallel(3)([log.work("hit", "S").cooldown(99), log.work("a"), bt.action(explode).tag("bad")]);
			const context = bt.bind(tree, {}, undefined, { name: "Sentry" });
			throws(() => context.tick(), "Sentry", 'parallel > [3] "bad" > action explode', "boom", "errors.spec.luau");
			same(log.take(), "hit a a!");
			throws(() => context.tick(), "boom");
			same(log.take(), "a a!");
		});

		it("forgets the timers of served polls, however they are wrapped", () => {
			const log = createLog();
			const poll = bt.poll(100, () => log.add("poll"));
			const context = bt.bind(bt.action(explode).serve(poll.always("success")), {});
			for (const _tick of $range(1, 2)) throws(() => context.tick(), "boom");
			same(log.take(), "poll poll");
		});

		it("in one halt does not keep the others from running", () => {
			const log = createLog();
			const bad = bt.action({ enter: () => "running", halt: explode });
			const racing = bt.bind(bt.parallel(1)([bad, log.work("a"), log.work("b", "S")]), {});
			throws(() => racing.tick(), "boom");
			same(log.take(), "a b a!");

			const stopped = bt.bind(bt.parallel(1)([bad, log.work("a")]), {});
			stopped.tick();
			throws(() => stopped.stop(), "boom");
			same(log.take(), "a a!");
		});

		it("under a runner goes to onError, while the others tick on and this one starts over", () => {
			const log = createLog();
			const seen = new Array<[string, Context]>();
			const onError = (message: string, context: Context) => seen.push([message, context]);
			const bad = bt.run(bt.sequence([log.work("first", "S"), bt.action(explode)]), {}, undefined, 0, { onError });
			const good = bt.run(log.work("good"), {});
			frames(2);
			same([log.take(), seen.size(), seen[0][1] === bad], ["first good first good+", 2, true]);
			contains(seen[0][0], "boom");
			bad.destroy();
			good.destroy();
		});

		it("goes to the output by default, with repeats collapsed", () => {
			const agent = new Instance("Model");
			agent.Name = "Zombie";
			const tree = bt.action(explode);
			const crowd = [bt.run(tree, {}, agent), bt.run(tree, {}, agent)];
			frames(50);
			const errors = host.takeErrors();
			same(errors.size(), 1);
			contains(errors[0], "Zombie", "boom");
			host.frame(11);
			contains(host.takeErrors()[0], "repeated 99 times, in 2 agents");
			for (const context of crowd) context.destroy();
		});

		it("is followed by its count after a burst that does not recur", () => {
			const crowd = [1, 2, 3].map(() => bt.run(bt.action(explode), {}));
			frames(2);
			for (const context of crowd) context.destroy();
			same(host.takeErrors().size(), 1);
			host.frame(10);
			contains(host.takeErrors().join(), "boom", "repeated 5 times, in 3 agents");
			host.frame(10);
			same([host.takeErrors(), host.sleepers()], [[], 0]);
		});

		it("is collapsed by its node and line, whatever its text", () => {
			const complain = (board: { name: string }, agent: unknown): never => {
				if (agent === 0) error(`${board.name} is odd`);
				error(`${board.name} is lost`);
			};
			const scheduler = bt.scheduler({ signal: false });
			for (const index of $range(0, 100)) scheduler.run(bt.action(complain), { name: `Npc${index}` }, index, 2);
			for (const _step of $range(1, 120)) {
				host.advance(0.5);
				scheduler.step(0.5);
			}
			const errors = host.takeErrors();
			same(errors.size(), 12);
			contains(errors.join(), "Npc0 is odd", "repeated 19 times, in 1 agent,", "repeated 1999 times, in 100 agents");
			scheduler.destroy();
		});

		it("is not hidden by that of another tree's node with the same path", () => {
			const scheduler = bt.scheduler({ signal: false });
			const wrong = [
				bt.action(() => true as never),
				bt.action(() => "Success" as never),
				bt.action({ tick: () => "Running" as never }),
				bt.action({ tick: () => "Failure" as never }),
			];
			for (const tree of wrong) scheduler.run(tree, {});
			for (const _step of $range(1, 3)) scheduler.step(0.1);
			same(host.takeErrors().size(), 4);
			scheduler.destroy();
		});

		it("fills neither the output nor the heap when every agent fails at a node of its own", () => {
			const scheduler = bt.scheduler({ signal: false });
			for (const index of $range(1, 300)) scheduler.run(bt.action(explode).tag(`node ${index}`), {});
			for (const _step of $range(1, 5)) scheduler.step(0.1);
			same(host.takeErrors().size(), 101);
			host.advance(11);
			scheduler.step(0.1);
			contains(host.takeErrors().join(), "999 errors of other kinds, in 200 agents");
			scheduler.destroy();
		});

		it("numbers a context only while it shares its name", () => {
			const seen = new Array<string>();
			const options = { name: "Twin", onError: (message: string) => seen.push(message.split(" at ")[0]) };
			const twins = [1, 2].map(() => bt.run(bt.action(explode), {}, undefined, 0, options));
			frames(1);
			twins[0].destroy();
			frames(1);
			twins[1].destroy();
			const first = tonumber(seen[0].match("#(%d+)")[0])!;
			same(seen, [`[Canopy] Twin #${first}`, `[Canopy] Twin #${first + 1}`, "[Canopy] Twin"]);
		});

		it("shows what is in a table that was thrown", () => {
			const knot: Record<string, unknown> = { code: 404, why: "no path" };
			knot.knot = knot;
			const raise = (thrown: unknown) => () =>
				bt
					.bind(
						bt.action(() => error(thrown)),
						{},
					)
					.tick();
			throws(raise(knot), "{ code = 404, knot = { code = 404, ", '{...}, why = "no path" }');
			throws(raise(setmetatable({}, { __tostring: () => "my error" })), ": my error");
			throws(raise(setmetatable({ a: 1 }, { __tostring: explode })), "{ a = 1 }");
			throws(raise(table.create(5000, 7)), "[1] = 7", ", ... }");
		});

		it("in onError harms nobody else", () => {
			const log = createLog();
			const bad = bt.run(bt.action(explode), {}, undefined, 0, { onError: () => error("worse") });
			const good = bt.run(log.work("good"), {});
			frames(1);
			same(log.take(), "good");
			contains(host.takeErrors()[0], "worse");
			bad.destroy();
			good.destroy();
		});

		it("in onError is shown once, with the error that it was handling, and then counted", () => {
			const context = bt.run(bt.action(explode), {}, undefined, 0, { onError: () => error("worse") });
			frames(5);
			context.destroy();
			const errors = host.takeErrors();
			same(errors.size(), 1);
			contains(errors[0], "onError threw", "worse", "boom");
			host.frame(11);
			contains(host.takeErrors()[0], "repeated 4 times");
		});
	});

	describe("a yield", () => {
		const dawdler = (log: ReturnType<typeof createLog>) =>
			bt.action({
				tick: () => {
					log.add("slow");
					task.wait(1);
					return "running";
				},
				halt: () => log.add("slow!"),
			});

		it("holds up only its own context, and warns once", () => {
			const log = createLog();
			const slow = bt.run(dawdler(log).tag("path"), {});
			const other = bt.run(log.work("b"), {});
			frames(3);
			same(log.take(), "slow b b+ b+");
			host.frame(1);
			same(log.take(), "slow b+");
			const warnings = host.takeWarnings();
			same(warnings.size(), 1);
			contains(warnings[0], '"path"', "bt.task");
			slow.destroy();
			other.destroy();
		});

		it("that ends in a throw is reported, and the context starts over", () => {
			const log = createLog();
			const late = bt.check(() => task.wait(1) > 0 && explode());
			const context = bt.run(bt.parallel(2)([log.work("a"), late]), {}, undefined, 0, {
				onError: () => log.add("error"),
			});
			frames(2, 1);
			same([log.take(), host.takeWarnings().size()], ["a a! error a", 1]);
			context.destroy();
			frames(1, 1);
		});

		it("makes a second tick an error, as a nested tick is", () => {
			const log = createLog();
			const context = bt.bind(dawdler(log), {});
			task.spawn(() => context.tick());
			throws(() => context.tick(), "already in a tick");
			same(log.take(), "slow");
			const nested: Context = bt.bind(
				bt.action(() => nested.tick()),
				{},
			);
			throws(() => nested.tick(), "already in a tick");
		});

		it("does not make stop wait, and its action is halted once", () => {
			const log = createLog();
			const context = bt.bind(bt.parallel(3)([log.work("a"), dawdler(log), log.work("later")]), {});
			task.spawn(() => log.add(context.tick()));
			context.stop();
			same(log.take(), "a slow a!");
			host.frame(1);
			same(log.take(), "slow! failure");
		});

		it("in a halt holds up neither stop nor the other halts, and gets a warning", () => {
			const log = createLog();
			const sleepy = bt.action({ enter: () => "running", halt: () => task.wait(1) });
			const context = bt.bind(bt.parallel(2)([sleepy, log.work("a")]), {});
			context.tick();
			context.stop();
			same(log.take(), "a a!");
			contains(host.takeWarnings()[0], "[1] action", "a halt yielded", "bt.task");
		});

		it("after a stop still has its action and its branch ended, even if it is then cancelled", () => {
			const log = createLog();
			const tick = () => {
				context.stop();
				task.wait(5);
				return "running" as const;
			};
			const action = bt.action({ enter: () => "running", tick, halt: () => log.add("halt") });
			const context: Context = bt.run(
				action.finally(() => log.add("finally")),
				{},
			);
			frames(2);
			same([log.take(), host.takeWarnings().size()], ["halt finally", 1]);

			const entering = bt.bind(bt.action({ enter: tick, exit: () => log.add("exit") }), {});
			const thread = task.spawn(() => entering.tick());
			entering.stop();
			task.cancel(thread);
			entering.destroy();
			host.frame(5);
			same(log.take(), "exit");
		});

		it("blocks a new run until it resumes, and says so again", () => {
			const log = createLog();
			const scheduler = bt.scheduler({ signal: false });
			const context = scheduler.run(dawdler(log).tag("path"), {});
			scheduler.step(0);
			context.stop();
			context.start();
			scheduler.step(0);
			same([log.take(), scheduler.stats().ticks], ["slow", 0]);
			contains(host.takeWarnings()[1], '"path" > action');
			contains(bt.explain(context), 'held up by a yield at "path" > action');
			context.destroy();
		});

		it("is recovered from when its thread is cancelled", () => {
			const log = createLog();
			let calls = 0;
			const once = bt.check(() => ++calls > 1 || task.wait(1));
			const context = bt.bind(bt.parallel(2)([log.work("a"), once]), {});
			task.cancel(task.spawn(() => context.tick()));
			same([ticks(context, 1), log.take()], ["R", "a a! a"]);
		});
	});
};
