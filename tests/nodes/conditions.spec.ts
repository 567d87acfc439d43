import bt, { Context } from "@rbxts/canopy";
import { contains, same, throws } from "../support/assert";
import { host, SIGNAL_MODES } from "../support/host";
import { createLog, forever, ticks } from "../support/script";

export = () => {
	describe("guard", () => {
		it("takes a check, an inverted when, and composites of those", () => {
			const board = { a: true, b: false };
			const [a, b] = [bt.check((own: typeof board) => own.a), bt.when("b")];
			const answers = [a, b.invert(), bt.select([b, a]).tag("either"), bt.sequence([a, b]), a.invert()].map(
				(condition) => ticks(bt.bind(forever.guard(condition as bt.Node<typeof board>), board), 1),
			);
			same(answers.join(""), "RRRFF");
		});

		it("halts its child when such a condition fails, and keeps the child's progress while it holds", () => {
			const log = createLog();
			const condition = bt.sequence([log.ask("a", "Y"), log.ask("b", "YYYN")]);
			const context = bt.bind(bt.sequence([bt.wait(2), log.work("w")]).guard(condition), {});
			same([ticks(context, 4, 1), log.take()], ["RRRF", "a? b? a? b? w a? b? w+ a? b? w!"]);
		});

		it("asks a throttled condition only as often as that allows", () => {
			const log = createLog();
			const context = bt.bind(forever.guard(log.ask("a", "YN").throttle(2)), {}, undefined, { clock: "dt" });
			same([ticks(context, 4, 1), log.take()], ["RRFF", "a? a?"]);
		});

		it("names the check in a condition that throws", () => {
			const context = bt.bind(forever.guard(bt.check(() => error("boom")).invert()), {});
			throws(() => context.tick(), "guard > [1] invert > check", "boom");
		});
	});

	describe("the filter of fired", () => {
		it("keeps only an agent's own firings of a shared signal", () => {
			const log = createLog();
			const damaged = new Instance("BindableEvent") as BindableEvent<(victim: string, damage: number) => void>;
			const flinch = bt.fired(
				damaged.Event,
				(_board, agent: string, _victim, damage) => log.add(`${agent}-${damage}`),
				(_board, agent, victim) => victim === agent,
			);
			const context = bt.bind(flinch, {}, "me");
			context.tick();
			for (const hit of $range(1, 100)) damaged.Fire(hit === 31 ? "me" : "other", hit);
			same([ticks(context, 2), log.take()], ["SF", "me-31"]);
			context.stop();
		});

		it("has its error reported at once, and the firing dropped", () => {
			const event = new Instance("BindableEvent");
			const context = bt.bind(
				bt.fired(event.Event, undefined, () => error("boom")),
				{},
			);
			context.tick();
			event.Fire();
			contains(host.takeErrors().join(), "at fired", "boom");
			same(context.tick(), "failure");
			context.stop();
		});
	});

	describe("when", () => {
		it("compares an entry, and a nil one fails every ordering", () => {
			const results = (node: bt.Node<{ x?: number }>) =>
				[{ x: 1 }, { x: 2 }, { x: 3 }, {}].map((board) => ticks(bt.bind(node, board), 1)).join("");
			same(
				(["<", "<=", ">", ">="] as const).map((op) => results(bt.when("x", op, 2))),
				["SFFF", "SSFF", "FFSF", "FSSF"],
			);
			same([bt.when("x", "==", 2), bt.when("x", "~=", 2), bt.when("x", "==", undefined)].map(results), [
				"FSFF",
				"SFSS",
				"FFFS",
			]);
		});

		it("tests truth by Luau's rule, as a node and as a guard", () => {
			for (const [x, expected] of [
				[0, "SR"],
				["", "SR"],
				[false, "FF"],
			] as const) {
				same(ticks(bt.bind(bt.when("x"), { x }), 1) + ticks(bt.bind(forever.guard(bt.when("x")), { x }), 1), expected);
			}
		});

		it("shows the value in explain, the comparison in a trace, and itself in an error", () => {
			const tree = bt.select([forever.guard(bt.when("health", "<", 30)).tag("flee"), bt.when("target"), bt.wait(1)]);
			const context = bt.bind(tree, { health: 80 });
			context.tick();
			contains(bt.explain(context), '"flee" guard health 80 < 30\n    when target nil\n');
			context.board.health = 20;
			context.trace();
			context.tick();
			contains(bt.explain(context), "guard health 20 < 30: running");
			same(bt.export(context).trees[0][2], { kind: "guard", depth: 2, detail: "health < 30" });
			context.board.health = "full" as never;
			throws(() => context.tick(), "guard health < 30", "compare");
		});
	});

	for (const [mode, deferred] of SIGNAL_MODES) {
		describe(`fired, with ${mode} signals`, () => {
			beforeEach(() => host.deferSignals(deferred));
			const listen = (wrap: (node: bt.Node) => bt.Node = (node) => node) => {
				const log = createLog();
				const event = new Instance("BindableEvent") as BindableEvent<(a?: number, b?: number) => void>;
				const node = bt.fired(
					() => event.Event,
					(_board, _agent, a, b) => log.add(`${a},${b}`),
				);
				const fire = (a?: number, b?: number) => {
					event.Fire(a, b);
					host.frame(0);
				};
				return { log, node, fire, context: bt.bind(wrap(node), {}) as Context };
			};

			it("loses nothing from the first tick on, whichever branch runs", () => {
				const { log, fire, context } = listen((node) => bt.select([createLog().ask("busy", "YNNN"), node]));
				fire(0);
				context.tick();
				fire(1);
				fire(undefined, 2);
				same([ticks(context, 3), log.take()], ["SSF", "1,nil nil,2"]);
				context.stop();
			});

			it("keeps the latest 64, once for all of its positions", () => {
				const { log, fire, context } = listen((node) => bt.sequence([node, node]));
				context.tick();
				for (const index of $range(1, 70)) fire(index);
				contains(bt.explain(context), "64 unseen");
				same([ticks(context, 33), log.take().sub(1, 5)], [`${"S".rep(32)}F`, "7,nil"]);
				context.stop();
			});

			it("listens on through an error, a pause and a change of tree, but not a stop", () => {
				let calls = 0;
				const { log, node, fire, context } = listen((node) =>
					bt.sequence([bt.call(() => ++calls === 1 && error("boom")), node]),
				);
				const before = host.connections();
				throws(() => context.tick(), "boom");
				fire(1);
				context.pause();
				fire(2);
				context.resume();
				context.setTree(node.tag("other"));
				fire(3);
				same([ticks(context, 4), log.take(), host.connections()], ["SSSF", "1,nil 2,nil 3,nil", before + 1]);
				fire(4);
				context.stop();
				same([host.connections(), context.tick()], [before, "failure"]);
				context.setTree(forever);
				same(host.connections(), before);
			});
		});
	}
};
