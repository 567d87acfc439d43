import bt from "@rbxts/canopy";
import { between, same, throws } from "../support/assert";
import { createLog, fail, succeed, ticks } from "../support/script";

export = () => {
	describe("select", () => {
		it("enters the winner before it halts the loser", () => {
			const log = createLog();
			const context = bt.bind(bt.select([log.work("a", "FR"), log.work("b")]), {});
			ticks(context, 2);
			same(log.take(), "a b a b!");
		});

		it("keeps two live branches apart while it changes between them", () => {
			const board = { pick: 4 };
			const branch = (index: number) => bt.wait(3).guard(() => board.pick === index);
			const context = bt.bind(bt.select([1, 2, 3, 4].map(branch)), board);
			for (const pick of [4, 2, 1, 3]) {
				board.pick = pick;
				same(ticks(context, 2, 1), "RR");
			}
			same(ticks(context, 1, 1), "S");
		});
	});

	describe("reactiveSequence", () => {
		it("asks earlier children again, and halts a later one when they fail", () => {
			const log = createLog();
			const context = bt.bind(bt.reactiveSequence([log.ask("c", "YYN"), log.work("a")]), {});
			same(ticks(context, 3), "RRF");
			same(log.take(), "c? a c? a+ c? a!");
		});

		it("halts a later child when an earlier one starts running", () => {
			const log = createLog();
			const context = bt.bind(bt.reactiveSequence([log.work("a", "SRS"), log.work("b", "RS")]), {});
			same(ticks(context, 3), "RRS");
			same(log.take(), "a b a b! a+ b");
		});

		it("succeeds when empty", () => same(bt.bind(bt.reactiveSequence([]), {}).tick(), "success"));
	});

	describe("memorySelect", () => {
		it("resumes at its running child, and goes on from there", () => {
			const log = createLog();
			const context = bt.bind(bt.memorySelect([log.ask("c", "N"), log.work("a", "RF"), log.work("b", "S")]), {});
			same(ticks(context, 3), "RSR");
			same(log.take(), "c? a a+ b c? a");
		});

		it("fails when empty", () => same(bt.bind(bt.memorySelect([]), {}).tick(), "failure"));
	});

	describe("switch", () => {
		it("halts the old case before it ticks the new one", () => {
			const log = createLog();
			const board = { mode: "a" };
			const tree = bt.switch(() => board.mode, { a: log.work("a"), b: log.work("b") }, log.work("other"));
			const context = bt.bind(tree, board);
			for (const mode of ["a", "a", "b", "x", "y"]) {
				board.mode = mode;
				context.tick();
			}
			same(log.take(), "a a+ a! b b! other other+");
		});

		it("halts and fails when no case fits, a nil key included", () => {
			const log = createLog();
			const board: { key?: number } = { key: 1 };
			const context = bt.bind(
				bt.switch(() => board.key, { 1: log.work("a") }),
				board,
			);
			context.tick();
			board.key = undefined;
			same(context.tick(), "failure");
			same(log.take(), "a a!");
		});
	});

	describe("random", () => {
		it("draws in proportion to the weights", () => {
			const context = bt.bind(bt.random([succeed, fail], [3, 1]), {}, undefined, { random: new Random(1) });
			between(ticks(context, 2000).gsub("S", "")[1], 1400, 1600);
		});

		it("reads weights from each agent, and fails if all are 0", () => {
			const tree = bt.random([succeed], [(board: { weight: number }) => board.weight]);
			same([bt.bind(tree, { weight: 2 }).tick(), bt.bind(tree, { weight: 0 }).tick()], ["success", "failure"]);
			throws(() => bt.bind(tree, { weight: -1 }).tick(), "weight 1 returned -1");
		});

		it("never draws a zero weight, at either end of the roll", () => {
			for (const roll of [0, 1]) {
				const random = {
					NextNumber() {
						return roll;
					},
				};
				same(bt.bind(bt.random([fail, succeed, fail], [0, 1, 0]), {}, undefined, { random }).tick(), "success");
			}
		});
	});

	describe("shuffle", () => {
		it("tries each child once, in varying order, but none of zero weight", () => {
			const log = createLog();
			const tree = bt.shuffle([log.work("a", "F"), log.work("b", "F"), log.work("never", "S")], [1, 1, 0]);
			const context = bt.bind(tree, {}, undefined, { random: new Random(2) });
			const orders: Record<string, boolean> = {};
			for (const _tick of $range(1, 30)) orders[`${context.tick()} ${log.take()}`] = true;
			same(orders, { "failure a b": true, "failure b a": true });
		});

		it("draws in proportion to the weights that are left, and reads each once a tick", () => {
			const log = createLog();
			let reads = 0;
			const weights = [1000, 1, 2, 3, 4].map((weight) => () => (++reads > 0 ? weight : 0));
			const children = ["x", "a", "b", "c", "d"].map((name) => log.work(name, name === "x" ? "F" : "S"));
			ticks(bt.bind(bt.shuffle(children, weights), {}, undefined, { random: new Random(6) }), 2000);
			const text = log.take();
			for (const [index, name] of ipairs(["a", "b", "c", "d"]))
				between(text.gsub(name, "")[1] / 200, index - 0.3, index + 0.3);
			same(reads, 5 * 2000);
		});

		it("tries every order equally often when it has no weights", () => {
			const log = createLog();
			const tree = bt.shuffle(["a", "b", "c"].map((name) => log.work(name, "F")));
			const context = bt.bind(tree, {}, undefined, { random: new Random(7) });
			const orders = new Map<string, number>();
			for (const _tick of $range(1, 1200)) {
				context.tick();
				const order = log.take();
				orders.set(order, (orders.get(order) ?? 0) + 1);
			}
			same(orders.size(), 6);
			for (const [, count] of orders) between(count, 160, 240);
		});

		it("stays with a running child, and does not try it again after it fails", () => {
			const log = createLog();
			const tree = bt.shuffle([log.work("a", "RF"), log.work("b", "RF")], [1e9, 1]);
			same(ticks(bt.bind(tree, {}, undefined, { random: new Random(3) }), 4), "RRFR");
			same(log.take(), "a a+ b b+ a");
		});
	});

	describe("a node used twice", () => {
		it("has its own progress in each position", () => {
			const pause = bt.wait(1);
			same(ticks(bt.bind(bt.parallel(2)([pause, pause]), {}), 4, 0.25), "RRRS");
		});

		it("enters and halts for each branch", () => {
			const log = createLog();
			const shared = log.work("a");
			ticks(bt.bind(bt.select([bt.sequence([log.ask("c", "NY"), shared]), shared]), {}), 2);
			same(log.take(), "c? a c? a a!");
		});

		it("shares the memory of a cooldown, throttle, limit or poll", () => {
			const log = createLog();
			const work = log.work("a", "S");
			for (const limiter of [work.cooldown(5), work.throttle(5), work.limit(1), bt.poll(5, () => log.add("a"))]) {
				bt.bind(bt.sequence([limiter, limiter]), {}).tick();
				same(log.take(), "a");
			}
		});

		it("halts one position's child when another closes their cooldown", () => {
			const log = createLog();
			const shared = log.work("a", "RS").cooldown(5);
			ticks(bt.bind(bt.parallel(2)([shared, shared]), {}), 2);
			same(log.take(), "a a a!");
		});
	});
};
