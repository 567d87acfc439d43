import bt, { Node } from "@rbxts/canopy";
import { same, throws } from "../support/assert";
import { createLog, fail, forever, succeed, ticks } from "../support/script";

export = () => {
	describe("priority", () => {
		it("halts the running child just before an earlier one acts, however it acts", () => {
			const log = createLog();
			const note = () => log.add("act");
			const signal = {
				Connect() {
					note();
					return { Disconnect() {} };
				},
			};
			const actors: Array<Node> = [
				bt.call(note),
				bt.action(() => {
					note();
					return "running";
				}),
				bt.action({ state: note, enter: () => "running" }),
				bt.task(note),
				bt.event(signal),
				bt.wait(() => {
					note();
					return 1;
				}),
				forever.holding(
					() => {
						note();
						return 1;
					},
					() => {},
				),
				bt.priority([fail.guard(() => false), bt.select([bt.call(note).tag("deep")])]),
			];
			for (const actor of actors) {
				const branch = bt.sequence([log.ask("c", "NY"), bt.poll(0, () => log.add("poll")), actor]);
				ticks(bt.bind(bt.priority([branch, log.work("low")]), {}), 2);
				same(log.take(), "c? low c? poll low! act");
			}
		});

		it("leaves it alone while earlier children only ask, and halts it when one wins without acting", () => {
			const log = createLog();
			const closed = log.work("once", "S").cooldown(99);
			const tree = bt.priority([closed, bt.poll(0, () => {}).invert(), log.ask("c", "NNY"), log.work("low")]);
			same(ticks(bt.bind(tree, {}), 4), "SRRS");
			same(log.take(), "once c? low c? low+ c? low!");
		});

		it("starts the halted child afresh if the earlier one then fails", () => {
			const log = createLog();
			ticks(bt.bind(bt.priority([log.work("a", "F"), log.work("low").guard(() => true)]), {}), 2);
			same(log.take(), "a low low! a low");
		});

		it("releases cover before the next branch reserves it", () => {
			const board = { hurt: false, taken: false };
			const log = createLog();
			const inCover = forever.holding(
				() => {
					log.add("reserve");
					return (board.taken = true);
				},
				() => {
					log.add("release");
					board.taken = false;
				},
			);
			const context = bt.bind(bt.priority([inCover.guard(bt.when("hurt")), inCover]), board);
			context.tick();
			board.hurt = true;
			context.tick();
			same([log.take(), board.taken], ["reserve release reserve", true]);
		});
	});

	describe("utility", () => {
		const play = (margin: number | undefined, results: string, ...rounds: Array<Array<number>>) => {
			const log = createLog();
			let scores = rounds[0];
			const children = ["a", "b", "c"].map((name) => log.work(name, results));
			const context = bt.bind(
				bt.utility(
					children,
					[0, 1, 2].map((index) => () => scores[index]),
					margin,
				),
				{},
			);
			return rounds
				.map((round) => {
					scores = round;
					context.tick();
					return log.take();
				})
				.join(", ");
		};

		it("runs the best, and halts the old one first", () => same(play(undefined, "R", [1, 3, 2], [1, 2, 3]), "b, b! c"));
		it("gives ties to the running child, then the earlier", () => same(play(0, "R", [1, 2, 2], [2, 2, 2]), "b, b+"));
		it("tries the next best after a failure, but none at 0 or less", () =>
			same(play(0, "F", [1, -1, 2], [0, 0, 0]), "c a, "));
		it("adds the margin", () => same(play(1, "R", [2, 1, 1], [2, 3, 1], [2, 3.5, 1]), "a, a+, a! b"));

		it("lets a child finish with an infinite margin, unless its own score is 0", () => {
			same(play(math.huge, "R", [2, 1, 1], [1, 9, 9], [0, 0, 0]), "a, a+, a!");
		});

		it("goes through many children in order of score", () => {
			const random = new Random(1);
			const scores = table.create(50, 0).map(() => random.NextInteger(1, 20));
			const order = new Array<number>();
			const children = scores.map((score, index) => bt.call(() => order.push(score - index / 100)).invert());
			same(bt.bind(bt.utility(children, scores), {}).tick(), "failure");
			same([order.size(), order], [50, [...order].sort((a, b) => a > b)]);
		});

		it("names a score that is no number", () => {
			throws(() => bt.bind(bt.utility([succeed], [() => 0 / 0]), {}).tick(), "utility", "score 1 returned");
		});
	});

	describe("steps", () => {
		const interrupted = (children: Array<Node>, alarms: string) =>
			bt.bind(bt.select([createLog().ask("alarm", alarms), bt.steps(children)]), {});

		it("keeps its place through a halt, and forgets it at the end", () => {
			const log = createLog();
			ticks(interrupted([log.work("a", "S"), log.work("b", "RRS")], "NYYNNN"), 6);
			same(log.take(), "a b b! b b+ a b");
		});

		it("goes on after a task that had finished", () => {
			const log = createLog();
			ticks(interrupted([bt.task(() => log.add("pay")), log.work("b")], "NYN"), 3);
			same(log.take(), "pay b");
		});

		it("forgets on a failure, an error and a stop", () => {
			const log = createLog();
			ticks(interrupted([log.work("a", "S"), log.work("b", "RF")], "NYNN"), 4);
			same(log.take(), "a b b! b a b");

			let calls = 0;
			const alarm = bt.check(() => (++calls === 3 ? error("boom") : calls % 3 === 2));
			const context = bt.bind(bt.select([alarm, bt.steps([log.work("a", "S"), forever])]), {});
			throws(() => ticks(context, 3), "boom");
			ticks(context, 2);
			context.stop();
			context.tick();
			same(log.take(), "a a a");
		});
	});
};
