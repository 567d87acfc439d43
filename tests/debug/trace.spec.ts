import bt, { Context } from "@rbxts/canopy";
import { HttpService } from "@rbxts/services";
import { between, contains, same, throws } from "../support/assert";
import { host, readFixture } from "../support/host";
import { createLog, forever, succeed, ticks } from "../support/script";

export = () => {
	const traced = (tree: bt.Node, board: unknown = {}) => {
		const context = bt.bind(tree, board, undefined, { name: "Guard", clock: "dt" });
		context.trace();
		return context;
	};
	const results = (context: Context) =>
		bt
			.export(context)
			.ticks.map(({ status, visits }) => `${status}: ${visits.map(([node, result]) => `${node}=${result}`).join(" ")}`);

	describe("a recording", () => {
		it("has each visited node's result, with halts and stops", () => {
			const log = createLog();
			const context = traced(bt.select([log.ask("c", "NYN"), log.work("a")]));
			ticks(context, 3);
			context.stop();
			same(results(context), [
				"running: 1=running 2=failure 3=running",
				"success: 1=success 2=success 3=halted",
				"running: 1=running 2=failure 3=running",
				"stopped: 1=halted 3=halted",
			]);
		});

		it("does not call a task that had finished halted", () => {
			const context = traced(bt.select([createLog().ask("c", "NY"), bt.task(() => true).invert()]));
			ticks(context, 2);
			same(results(context)[1], "success: 1=success 2=success 3=failure 4=success");
		});

		it("has errors", () => {
			const context = traced(bt.parallel(2)([forever, bt.action(() => error("boom", 0))]));
			throws(() => context.tick(), "boom");
			same(results(context), ["error: 1=halted 2=halted 3=error"]);
			same(bt.export(context).ticks[0].errors, [{ node: 3, message: "boom" }]);
		});

		it("ends where a callback stopped the tick", () => {
			const context: Context = traced(bt.sequence([bt.poll(0, () => context.stop()), succeed]));
			context.tick();
			same(results(context), ["stopped: 1=halted 2=success"]);
		});

		it("takes nothing stale into a new start, even in mid-tick", () => {
			const log = createLog();
			const context: Context = traced(
				bt.select([log.ask("c", "NNY"), bt.sequence([bt.wait(2), bt.poll(0, () => context.trace())])]),
			);
			context.tick(1);
			context.trace(false);
			context.tick(1);
			same(bt.explain(context), "Guard: success\n  select");
			context.tick(1);
			same(results(context)[1], "success: 1=success 2=success");
		});

		it("has visits and time", () => {
			const context = traced(bt.poll(0, () => host.advance(0.001)).loop(3));
			context.tick();
			same(bt.export(context).ticks[0].visits, [
				[1, "success", 1, 3000],
				[2, "success", 3, 3000],
			]);
		});

		it("keeps only the last ticks, and keeps them when it is stopped", () => {
			const context = traced(forever, { text: "x" });
			context.trace(5);
			ticks(context, 10);
			host.collect();
			const before = host.collect();
			ticks(context, 10000);
			// The VM's own tables grow in steps of tens of KB. A leak of one table slot a tick would be twice the bound.
			between(host.collect() - before, -100, 80);
			context.trace(false);
			ticks(context, 3);
			same(
				bt.export(context).ticks.map(({ tick }) => tick),
				[10006, 10007, 10008, 10009, 10010],
			);
		});

		it("copies any board safely, and encodes as JSON", () => {
			const agent = new Instance("Model");
			agent.Name = "Intruder";
			const trap = setmetatable({}, { __tostring: () => error("ran"), __len: () => error("ran") });
			const board: Record<string | number, unknown> = {
				agent,
				trap,
				nan: 0 / 0,
				bytes: string.char(97, 255, 10),
				long: "é".rep(99),
				7: true,
			};
			board.loop = board;
			board.where = new Vector3(1, 2, 3);
			const context = traced(forever.tag(string.char(200)), board);
			context.tick(math.huge);
			board.nan = 1;
			const trace = bt.export(context);
			same(trace.ticks[0].board, [
				["[7]", "boolean", "true"],
				["agent", "Instance", "Intruder"],
				["bytes", "string", "a\u{FFFD} "],
				["long", "string", `${"é".rep(59)}…`],
				["loop", "table", "8 entries"],
				["nan", "number", "nan"],
				["trap", "table", "0 entries"],
				["where", "Vector3", "1, 2, 3"],
			]);
			same((HttpService.JSONDecode(HttpService.JSONEncode(trace)) as bt.Trace).nodes[0].tag, "\u{FFFD}");
		});

		it("bounds a huge board", () => {
			const context = traced(forever, table.create(5000, 1));
			context.tick();
			same(bt.export(context).ticks[0].board.size(), 65);
		});

		it("is still written as the version 1 fixture has it", () => {
			function isCalm(board: unknown) {
				return (board as { calm: boolean }).calm;
			}
			function panic(): never {
				error("<b>no exit</b>", 0);
			}
			function mood() {
				return "idle";
			}
			host.setClock(math.ceil(os.clock()));
			const board = { calm: true };
			const tree = bt.select([bt.switch(mood, { idle: bt.wait(5).tag("rest") }).guard(isCalm), bt.action(panic)]);
			const context = traced(tree, board);
			for (const calm of [true, true, false, true]) {
				board.calm = calm;
				host.advance(0.5);
				pcall(() => context.tick(0.5));
			}
			context.stop();
			same(bt.export(context), HttpService.JSONDecode(readFixture("tests/fixtures/trace-v1.json")));
		});

		it("refuses bad requests", () => {
			throws(() => bt.export(bt.bind(succeed, {})), "ctx:trace()");
			for (const count of [0, 1.5, 1e9]) throws(() => bt.bind(succeed, {}).trace(count), "from 1 to 36000");
		});
	});

	describe("explain", () => {
		interface Board {
			target: boolean;
		}
		function hasTarget(board: Board) {
			return board.target;
		}
		function canSee() {
			return false;
		}
		function attack() {
			return "success" as const;
		}
		const tree = bt.select([
			bt.sequence([bt.check(hasTarget), bt.check(canSee), bt.action(attack)]).tag("fight"),
			bt.sequence([bt.action(attack).cooldown(9), bt.wait(5)]).tag("idle"),
		]);

		it("shows the running path and timers without a trace", () => {
			const context = bt.bind(tree, { target: true }, undefined, { name: "Guard", clock: "dt" });
			ticks(context, 2, 1);
			same(bt.explain(context).split("\n"), [
				"Guard: running",
				"  select: running",
				"    ... 5 more",
				'    "idle" sequence: running',
				"      cooldown 9s: 8s left",
				"        ... 1 more",
				"      wait 5s: running, 3s left",
			]);
		});

		it("makes plain which check failed with one", () => {
			const explainWith = (target: boolean) => {
				const context = traced(tree as bt.Node, { target });
				ticks(context, 3, 1);
				return bt.explain(context);
			};
			contains(explainWith(false), "check hasTarget: failure\n      ... 2 more");
			contains(explainWith(true), "check hasTarget: success\n      check canSee: failure\n      ... 1 more");
			contains(explainWith(true), "cooldown 9s: success 2 ticks ago, 7s left");
		});
	});
};
