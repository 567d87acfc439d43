import bt, { Context, Node, Status } from "@rbxts/canopy";
import { same } from "../support/assert";
import { frames, host, SIGNAL_MODES } from "../support/host";
import { createLog, forever, succeed, ticks } from "../support/script";

export = () => {
	let context: Context;
	const stopAnd = <T>(result: T) => {
		return () => {
			context.stop();
			return result;
		};
	};

	it("runs nothing more of the tick, from whichever callback it is called", () => {
		const log = createLog();
		const stoppers: Array<Node> = [
			bt.check(stopAnd(true)),
			bt.action(stopAnd<Status>("success")),
			bt.action({ enter: stopAnd<Status>("success") }),
			bt.poll(0, stopAnd(undefined)),
			bt.wait(stopAnd(0)),
			log.work("guarded").guard(stopAnd(true)),
			succeed.finally(stopAnd(undefined)),
			bt.switch(stopAnd("a"), { a: log.work("case") }),
			bt.random([log.work("drawn")], [stopAnd(1)]),
			bt.event(stopAnd(new Instance("BindableEvent").Event)),
		];
		for (const stopper of stoppers) {
			const rest = [log.ask("later", "Y"), log.work("later"), bt.poll(0, () => log.add("later"))];
			for (const later of rest) {
				context = bt.bind(bt.parallel(2)([log.work("a"), bt.sequence([stopper, later])]), {});
				same([context.tick(), log.take()], ["failure", "a a!"]);
			}
		}
	});

	it("halts the calling action only if it returns running", () => {
		const log = createLog();
		for (const [result, expected] of [
			["running", "halt"],
			["success", ""],
		] as const) {
			const halt = () => log.add("halt");
			context = bt.bind(bt.action({ enter: stopAnd(result), halt }), {});
			same([context.tick(), log.take()], ["failure", expected]);
			context = bt.bind(bt.action({ enter: () => "running", tick: stopAnd(result), halt }), {});
			same([ticks(context, 2), log.take()], ["RF", expected]);
		}
	});

	it("works from a halt", () => {
		const log = createLog();
		const loser = bt.action({ enter: () => "running", halt: () => context.destroy() });
		context = bt.bind(bt.select([log.work("winner", "FR"), loser]), {});
		same([ticks(context, 3), log.take()], ["RFF", "winner winner winner!"]);
	});

	it("lets no catch-up tick follow", () => {
		let calls = 0;
		const tree = bt.action(() => {
			calls += 1;
			context.stop();
			return "running";
		});
		context = bt.run(tree, {}, undefined, 10);
		host.frame(0.4);
		same([calls, context.isRunning()], [1, false]);
	});

	it("gives a fresh run on stop then start from a callback", () => {
		const log = createLog();
		let restarts = 1;
		const restart = bt.action(() => {
			if (restarts-- > 0) {
				context.stop();
				context.start();
			}
			return "running";
		});
		context = bt.run(bt.sequence([log.work("once", "S").cooldown(99), restart]), {});
		frames(3);
		same([log.take(), context.isRunning()], ["once once", true]);
		context.destroy();
	});

	it("is final and idempotent as destroy", () => {
		const log = createLog();
		context = bt.run(log.work("a"), {});
		frames(1);
		context.destroy();
		context.destroy();
		context.start();
		same([context.tick(), context.isRunning(), log.take()], ["failure", false, "a a!"]);
	});

	it("ends a tick function that was kept, as pause does", () => {
		const log = createLog();
		context = bt.bind(log.work("a"), {});
		const { tick } = context as unknown as { tick: (context: Context) => Status };
		context.pause();
		same(tick(context), "running");
		context.destroy();
		same([tick(context), log.take()], ["failure", ""]);
	});

	it("runs no halt from a question, even about a tick that was cancelled", () => {
		const log = createLog();
		context = bt.bind(bt.parallel(2)([log.work("a"), bt.check(() => task.wait(1) > 0)]), {});
		task.cancel(task.spawn(() => context.tick()));
		for (const ask of [() => context.isRunning(), () => context.isPaused(), () => bt.explain(context)]) ask();
		same(log.take(), "a");
		context.stop();
		same(log.take(), "a!");
	});

	for (const [mode, deferred] of SIGNAL_MODES) {
		describe(`with ${mode} signals`, () => {
			beforeEach(() => host.deferSignals(deferred));

			it("destroys a started context with its agent, before another tick", () => {
				const log = createLog();
				const agent = new Instance("Model");
				const killer = bt.run(bt.poll(0, () => agent.Destroy()).limit(1), {});
				context = bt.run(log.work("a"), {}, agent);
				context.tick();
				frames(2);
				same([log.take(), context.isRunning(), context.tick()], ["a a!", false, "failure"]);
				killer.destroy();
			});

			it("lets go of the agent on stop", () => {
				const before = host.connections();
				context = bt.run(forever, {}, new Instance("Model"));
				same(host.connections(), before + 2);
				context.stop();
				same(host.connections(), before);
			});

			it("works from a signal handler", () => {
				const event = new Instance("BindableEvent");
				context = bt.run(bt.event(event.Event, stopAnd<Status>("success")), {});
				frames(1);
				event.Fire();
				frames(1);
				same(context.isRunning(), false);
			});
		});
	}
};
