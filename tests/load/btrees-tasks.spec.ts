import bt, { Context } from "@rbxts/canopy";
import { contains, same, throws } from "../support/assert";
import { makeTree } from "../support/btrees";
import { frames, host } from "../support/host";
import { createLog, ticks } from "../support/script";

type Hook = "start" | "run" | "finish";

export = () => {
	const log = createLog();
	beforeEach(() => log.take());

	/** Each hook logs its call, and then does its deed. `run` returns 1 unless it has one. */
	const load = (deeds: Partial<Record<Hook, () => unknown>> = {}) => {
		const hook = (name: Hook) => (_agent: object, first?: number, second?: number) => {
			log.add(`${name}(${first}${second === undefined ? "" : `,${second}`})`);
			return deeds[name] ? deeds[name]() : 1;
		};
		const module = { start: hook("start"), run: hook("run"), finish: hook("finish") };
		return bt.load(makeTree({ kind: "Task", title: "Bite", module }));
	};
	const bind = (tree: bt.Node): Context => bt.bind(tree, {}, {});
	const slowly = (answer: number) => () => {
		task.wait(1);
		log.add("woke");
		return answer;
	};

	it("calls start and run on arrival, run while it is running, and finish at its end", () => {
		const answers = [3, 2, 1];
		const context = bind(load({ run: () => answers.shift() }));
		same([ticks(context, 3, 5), log.take()], ["RFS", "start(5) run(5) run(5) finish(2,5) start(5) run(5) finish(1,5)"]);
	});

	it("calls finish once for a halt, never for an idle task, and start again afterwards", () => {
		const context = bind(load({ run: () => 3 }));
		context.stop();
		context.tick();
		context.stop();
		context.stop();
		context.tick();
		same(log.take(), "start(0) run(0) finish(2) start(0) run(0)");
	});

	it("takes nil for failure with one warning, and anything else for an error that it outlives", () => {
		const answers = [false, false, "success", 1];
		const context = bind(load({ run: () => (answers.shift() as boolean) || undefined }));
		same([ticks(context, 2), host.takeWarnings().size()], ["FF", 1]);
		log.take();
		throws(() => context.tick(), '"Bite" > task: run returned "success"; expected 1 (success)');
		same([context.tick(), log.take()], ["success", "start(0) run(0) finish(2) start(0) run(0) finish(1,0)"]);
	});

	it("gives the agent the boards that it lacks, and needs it to be a table", () => {
		const [board, shared, own] = [{}, { World: {} }, {}];
		const tree = bt.load(makeTree({ kind: "Task", module: { run: () => 1 } }), undefined, { shared });
		const agents: Array<{ Blackboard?: object; SharedBlackboards?: object }> = [{}, { Blackboard: own }];
		for (const agent of agents) bt.bind(tree, board, agent).tick();
		same(
			[agents[0].Blackboard === board, agents[0].SharedBlackboards === shared, agents[1].Blackboard === own],
			[true, true, true],
		);
		throws(() => bt.bind(tree, {}, new Instance("Model")).tick(), "needs the table that its tasks expect");
	});

	describe("a hook that yields", () => {
		for (const [name, expected] of [
			["start", "start(0) woke run(0) finish(1,0)"],
			["run", "start(0) run(0) woke finish(1,0)"],
			["finish", "start(0) run(0) finish(1,0) woke"],
		]) {
			it(`keeps the node running until ${name} returns`, () => {
				const context = bind(load({ [name]: slowly(1) }));
				same(ticks(context, 3), "RRR");
				contains(bt.explain(context), "waiting at ", "btrees-tasks.spec");
				frames(1, 1);
				same([context.tick(), log.take()], ["success", expected]);
			});

			it(`is cancelled by a halt in ${name}`, () => {
				const context = bind(load({ [name]: slowly(1) }));
				context.tick();
				context.stop();
				frames(2, 1);
				const calls = log.take();
				same([calls.find("woke")[0], calls.gsub("finish", "")[1], host.sleepers()], [undefined, 1, 0]);
			});
		}

		it("is run again on the tick after it returns 3", () => {
			const context = bind(load({ run: slowly(3) }));
			context.tick();
			frames(1, 1);
			context.tick();
			context.stop();
			same(log.take(), "start(0) run(0) woke run(0) finish(2)");
		});

		it("is left to end by itself in the finish of a halt", () => {
			const context = bind(load({ run: () => 3, finish: slowly(0) }));
			context.tick();
			context.stop();
			frames(1, 1);
			same(log.take(), "start(0) run(0) finish(2) woke");
		});

		it("has its error raised by the next tick", () => {
			const context = bind(load({ run: () => task.wait(1) > 0 && error("no teeth") }));
			context.tick();
			frames(1, 1);
			throws(() => context.tick(), '"Bite"', "no teeth");
		});

		it("has finished once it returns, so a halt starts the cooldown around it", () => {
			const board = { calm: true };
			const context = bt.bind(
				load({ run: slowly(1) })
					.cooldown(9)
					.guard(bt.when("calm")),
				board,
				{},
			);
			context.tick();
			frames(1, 1);
			board.calm = false;
			context.tick();
			board.calm = true;
			same([context.tick(), log.take()], ["failure", "start(0) run(0) woke finish(1,0)"]);
		});

		it("fails if someone else cancels its thread", () => {
			let thread: thread | undefined;
			const run = () => {
				thread = coroutine.running();
				task.wait(5);
			};
			const context = bind(load({ run }));
			context.tick();
			task.cancel(thread!);
			same([context.tick(), log.take()], ["failure", "start(0) run(0) finish(2)"]);
		});
	});

	it("is halted by a pause, and arrives again after it", () => {
		const context = bind(load({ run: slowly(1) }));
		context.tick();
		context.pause();
		frames(2, 1);
		context.resume();
		context.tick();
		context.stop();
		same(log.take(), "start(0) run(0) finish(2) start(0) run(0) finish(2)");
	});

	it("may stop its own context, from a tick or after a yield", () => {
		const early: Context = bind(load({ start: () => early.stop() }));
		same([early.tick(), log.take()], ["failure", "start(0) finish(2)"]);
		const run = () => {
			task.wait(1);
			late.stop();
			return 1;
		};
		const late: Context = bind(load({ run }));
		late.tick();
		frames(2, 1);
		same(log.take(), "start(0) run(0) finish(2)");
	});

	it("is halted before a reactive branch above it acts", () => {
		const board = { hurt: false };
		const context = bt.bind(bt.priority([log.work("flee").guard(bt.when("hurt")), load({ run: () => 3 })]), board, {});
		context.tick();
		board.hurt = true;
		context.tick();
		same(log.take(), "start(0) run(0) finish(2) flee");
	});
};
