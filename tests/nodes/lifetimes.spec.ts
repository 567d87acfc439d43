// Decorators that follow the whole of a branch's run.
import bt, { Context } from "@rbxts/canopy";
import { between, same, throws } from "../support/assert";
import { frames } from "../support/host";
import { createLog, forever, succeed, ticks } from "../support/script";

export = () => {
	describe("holding", () => {
		const hold = (
			log: ReturnType<typeof createLog>,
			child: bt.Node,
			acquire = (): string | false | undefined => "key",
		) => child.holding(acquire, (_board, _agent, value) => log.add(`release ${value}`));

		it("fails without entering its child when it gets false or nil", () => {
			const log = createLog();
			for (const acquire of [() => false as const, () => undefined])
				same(ticks(bt.bind(hold(log, log.work("a"), acquire), {}), 1), "F");
			same(log.take(), "");
		});

		it("releases once, after the child has finished, been halted, thrown or stopped", () => {
			const log = createLog();
			ticks(bt.bind(hold(log, log.work("a", "RF")), {}), 2);
			same(log.take(), "a a+ release key");
			ticks(bt.bind(bt.select([log.ask("c", "NY"), hold(log, log.work("a"))]), {}), 2);
			same(log.take(), "c? a c? a! release key");
			throws(
				() =>
					bt
						.bind(
							hold(
								log,
								bt.call(() => error("boom")),
							),
							{},
						)
						.tick(),
				"boom",
			);
			same(log.take(), "release key");
			const acquire = () => {
				context.stop();
				return "late";
			};
			const context: Context = bt.bind(hold(log, log.work("a"), acquire), {});
			same([context.tick(), log.take()], ["failure", "release late"]);
		});
	});

	describe("restartOn", () => {
		it("turns a chase to the new target in that tick", () => {
			const log = createLog();
			const board: { target?: string } = { target: "old" };
			const chase = bt.task(
				() => {
					log.add(board.target!);
					task.wait(9);
				},
				() => log.add("halt"),
			);
			const context = bt.bind(chase.restartOn("target").guard(bt.when("target")), board);
			ticks(context, 2);
			board.target = "new";
			ticks(context, 2);
			same(log.take(), "old halt new");
			context.stop();
		});

		it("tells nil from false, and takes NaN for itself", () => {
			const log = createLog();
			const values = [() => undefined, () => undefined, () => false, () => 0 / 0, () => 0 / 0];
			ticks(
				bt.bind(
					log.work("a").restartOn(() => values.shift()!()),
					{},
				),
				5,
			);
			same(log.take(), "a a+ a! a a! a a+");
		});

		it("gives the result of a task that changed the value as it finished", () => {
			const board = { target: 1 };
			same(
				ticks(
					bt.bind(
						bt
							.task(() => ++board.target > 0)
							.restartOn("target")
							.cooldown(9),
						board,
					),
					3,
				),
				"RSF",
			);
		});
	});

	describe("cooldown", () => {
		it("starts after the ends that it is told to", () => {
			const play = (after: "success" | "failure" | "end", results: string, alarms = "N") => {
				const log = createLog();
				ticks(bt.bind(bt.select([createLog().ask("alarm", alarms), log.work("a", results).cooldown(9, after)]), {}), 3);
				return log.take();
			};
			same(
				[play("success", "FS"), play("failure", "SF"), play("end", "S"), play("end", "F")],
				["a a", "a a", "a", "a"],
			);
			same(
				[play("success", "R", "NYN"), play("failure", "R", "NYN"), play("end", "R", "NYN")],
				["a a! a", "a a! a", "a a!"],
			);
		});

		it("is not started by the halt of a child that is idle", () => {
			same(ticks(bt.bind(succeed.cooldown(0.5, "end").retry(), {}, undefined, { clock: "dt" }), 5, 0.25), "SRSRS");
		});

		it("lets a patrol go on beneath a task that keeps failing", () => {
			let starts = 0;
			const patrol = bt.task(() => {
				starts += 1;
				task.wait(99);
			});
			const context = bt.run(
				bt.priority([bt.task(() => task.wait(0.15) < 0).cooldown(4, "failure"), patrol]),
				{},
				undefined,
				10,
			);
			frames(600);
			between(starts, 2, 3);
			context.destroy();
		});

		it("keeps an ultimate that is interrupted from beginning again", () => {
			let begun = 0;
			const ultimate = bt.sequence([bt.call(() => (begun += 1)), forever]).cooldown(() => 30, "end");
			const context = bt.run(bt.select([createLog().ask("stagger", "NNNNY"), ultimate]), {}, undefined, 10);
			frames(15 * 10, 0.1);
			same(begun, 1);
			frames(16 * 10, 0.1);
			same(begun, 2);
			context.destroy();
		});
	});
};
