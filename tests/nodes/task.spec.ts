import bt, { Context } from "@rbxts/canopy";
import { contains, same, throws } from "../support/assert";
import { frames, host } from "../support/host";
import { plainBody } from "../support/NpcRuntimeLibrary";
import { createLog, ticks } from "../support/script";

export = () => {
	const sleeper = (log: ReturnType<typeof createLog>, name: string) =>
		bt.task(
			() => {
				log.add(name);
				task.wait(1);
				log.add(`${name}.`);
			},
			() => log.add(`${name}!`),
		);

	it("runs its body once, however many ticks it spans", () => {
		const log = createLog();
		const context = bt.bind(sleeper(log, "a"), {});
		same(ticks(context, 3), "RRR");
		host.frame(1);
		same([context.tick(), log.take()], ["success", "a a."]);
	});

	it("turns what the body returns into a status", () => {
		const results = ([true, "success", false, "failure"] as const).map((value) =>
			ticks(
				bt.bind(
					bt.task(() => value),
					{},
				),
				2,
			),
		);
		same(results, ["RS", "RS", "RF", "RF"]);
		throws(
			() =>
				ticks(
					bt.bind(
						bt.task(() => "running" as never),
						{},
					),
					2,
				),
			'returned "running"',
		);
	});

	it("starts after the halts of the tick that entered it", () => {
		const log = createLog();
		const context = bt.bind(
			bt.select([bt.sequence([log.ask("c", "NY"), sleeper(log, "flee")]), sleeper(log, "chase")]),
			{},
		);
		ticks(context, 2);
		same(log.take(), "c? chase c? chase! flee");
		context.destroy();
	});

	it("neither starts nor gets its halt if it is halted in the tick that entered it", () => {
		const log = createLog();
		bt.bind(bt.parallel(1)([sleeper(log, "a"), log.work("b", "S")]), {}).tick();
		same(log.take(), "b");
	});

	it("is cancelled by a halt", () => {
		const log = createLog();
		const context = bt.bind(sleeper(log, "a"), {});
		context.tick();
		context.stop();
		same(host.sleepers(), 0);
		host.frame(2);
		same(log.take(), "a a!");
	});

	it("raises what the body throws, with its traceback", () => {
		function findPath() {
			task.wait(1);
			error("no path");
		}
		const context = bt.bind(bt.task(findPath), {});
		context.tick();
		host.frame(1);
		throws(() => context.tick(), "task findPath", "no path", "task.spec.luau");
	});

	it("does not lose an error that no tick saw", () => {
		const context = bt.bind(
			bt.task(() => error("unseen")),
			{},
		);
		context.tick();
		throws(() => context.stop(), "unseen");
	});

	for (const waitsFirst of [false, true]) {
		it(`may destroy its own context ${waitsFirst ? "after" : "before"} it yields`, () => {
			const log = createLog();
			const body = () => {
				if (waitsFirst) task.wait();
				context.destroy();
				task.wait();
				log.add("outlived");
			};
			const context: Context = bt.bind(
				bt.task(body, () => log.add("halt")),
				{},
			);
			context.tick();
			frames(4);
			same([log.take(), host.sleepers()], ["halt", 0]);
		});
	}

	it("fails if someone else cancels its thread", () => {
		let thread!: thread;
		const context = bt.bind(
			bt.task(() => {
				thread = coroutine.running();
				task.wait(5);
			}),
			{},
		);
		context.tick();
		task.cancel(thread);
		same(context.tick(), "failure");
	});

	it("shows an error that a body throws after stopping its own context", () => {
		const context: Context = bt.bind(
			bt.task(() => {
				context.stop();
				error("late");
			}),
			{},
		);
		context.tick();
		contains(host.takeErrors()[0], "halted task", "late");
	});

	describe("with a Promise", () => {
		const pending = () => {
			const handle = { resolve: (_value: boolean) => {}, reject: (_reason: string) => {} };
			const promise = new Promise<boolean>((resolve, reject) => {
				handle.resolve = resolve;
				handle.reject = reject;
			});
			const context = bt.bind(
				bt.task(() => promise),
				{},
			);
			same(ticks(context, 2), "RR");
			return { handle, promise, context };
		};

		it("takes its result from the resolved value", () => {
			const { handle, context } = pending();
			handle.resolve(false);
			same(context.tick(), "failure");
		});

		it("raises a rejection", () => {
			const { handle, context } = pending();
			handle.reject("denied");
			throws(() => context.tick(), "rejected: denied");
		});

		it("may be destroyed from its executor", () => {
			const log = createLog();
			const work = () => {
				task.wait(1);
				context.destroy();
				task.wait(1);
				log.add("outlived");
			};
			const context: Context = bt.run(
				bt.task(() => new Promise<void>(work).then(() => true)),
				{},
			);
			frames(4, 1);
			same([log.take(), host.takeErrors()], ["", []]);
		});

		it("takes a plain body from a script whose name resembles the runtime's", () => {
			same(ticks(bt.bind(bt.task(plainBody), {}), 2), "RF");
		});

		it("refuses an async body, which nobody can cancel", () => {
			throws(() => bt.task(async () => false), "bt.task", "async", "scope.wait");
		});

		it("cancels it on a halt", () => {
			const { promise, context } = pending();
			context.stop();
			same(promise.getStatus(), "Cancelled");
		});

		it("fails if someone else cancels it", () => {
			const { promise, context } = pending();
			promise.cancel();
			same(context.tick(), "failure");
		});
	});
};
