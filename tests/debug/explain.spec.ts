import bt, { Context, Node } from "@rbxts/canopy";
import { createRig } from "../../selftest/world";
import { contains, same } from "../support/assert";
import { frames, host } from "../support/host";
import { createLog, forever, letters, ticks } from "../support/script";
import { ticksOf, traced } from "../support/trace";

export = () => {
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
				"  select: running for 1s",
				"    ... 1 more",
				'    "idle" sequence: running for 1s',
				"      cooldown 9s: 8s left",
				"        ... 1 more",
				"      wait 5s: running for 1s, 3s left",
			]);
		});

		it("says which key a switch had no case for, until it has one", () => {
			const board: { mood?: string } = {};
			const moods = bt.switch(() => board.mood!, { calm: forever });
			const context = bt.bind(bt.select([bt.sequence([moods]), forever]), board);
			const explainWith = (mood: string | undefined) => {
				board.mood = mood;
				context.tick();
				return bt.explain(context).match("no case[^\n]*")[0];
			};
			same(explainWith(undefined), "no case for nil");
			same(explainWith("clam"), 'no case for "clam"');
			same(explainWith("calm"), undefined);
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

	describe("a hung agent", () => {
		it("differs from its neighbour by its times, and shows the line that it waits at", () => {
			let line = 0;
			const fetch = bt.task((board: { seconds: number }) => {
				line = debug.info(1, "l")[0] + 1;
				task.wait(board.seconds);
			});
			const tree = bt.sequence([bt.wait(1), fetch]).loop();
			const [hung, well] = [1000, 0.5].map((seconds) => bt.run(tree, { seconds }));
			frames(92, 0.25);
			const lines = bt.explain(hung).split("\n");
			same([lines[1], lines[2]], ["  loop: running for 22.75s", "    sequence: running for 22.75s"]);
			contains(lines[4], "running for 22s, waiting at ", `explain.spec.luau:${line}`);
			same(bt.explain(well).match("sequence: running for %d%d")[0], undefined);
			for (const context of [hung, well]) context.destroy();
		});

		it("does not count a pause, and needs no timer in its tree", () => {
			const context = bt.bind(forever, {});
			context.tick();
			host.advance(2);
			context.pause();
			host.advance(50);
			context.resume();
			contains(bt.explain(context), "running for 2s");
		});
	});

	describe("inside onError", () => {
		for (const isTraced of [false, true]) {
			it(`shows the path that failed, ${isTraced ? "traced" : "not traced"}`, () => {
				const bite = bt.action({ enter: () => error("no teeth", 0) });
				const tree = bt.select([bt.sequence([bt.wait(0), bite]).tag("fight"), forever]);
				let said = "";
				const onError = (_message: string, context: Context) => {
					task.wait();
					said = bt.explain(context);
				};
				const context = bt.run(tree, {}, undefined, 1, { name: "Guard", onError });
				context.trace(isTraced);
				frames(5, 0.25);
				context.destroy();
				contains(said, 'Guard: error at select > [1] "fight" > sequence > [2] action\n', '    "fight" sequence');
				contains(said, "      action: error in enter, no teeth");
			});
		}
	});

	it("shows an error until a tick has gone well", () => {
		const board = { isBroken: true };
		const context = bt.bind(bt.check(() => board.isBroken && error("boom", 0)).tag("look"), board, undefined, {
			name: "Guard",
		});
		pcall(() => context.tick());
		contains(bt.explain(context), 'Guard: error at "look" > check', "error, boom");
		board.isBroken = false;
		context.tick();
		same(bt.explain(context).find("error")[0], undefined);
	});

	it("shows what isWithin asks, also of a branch that is idle", () => {
		const context = bt.bind(
			bt.select([forever.guard(bt.npc.isWithin("target", 5)).tag("attack"), forever]),
			{},
			createRig().model,
		);
		context.tick();
		contains(bt.explain(context), '"attack" guard isWithin 5 of target\n');
	});

	describe("a branch that is restarted over and over", () => {
		const walk = () => forever.tag("walk");
		const flicker = (answers: string) => {
			const answer = letters(answers);
			return () => answer() === "Y";
		};
		const play = (tree: Node, dt = 0.25) => {
			const context = traced(tree);
			for (const _tick of $range(1, 13)) {
				host.advance(dt);
				context.tick(dt);
			}
			return context;
		};
		const CASES: Array<[string, () => Node, string]> = [
			[
				"a rival",
				() => bt.select([bt.sequence([bt.check(flicker("NY"))]).tag("bark"), walk()]),
				'6 times in 2.75s by "bark" sequence',
			],
			[
				"a rival that acts and fails",
				() => bt.priority([createLog().work("a", "F").tag("lunge"), walk()]),
				'12 times in 2.75s by "lunge" action',
			],
			["its guard", () => walk().guard(flicker("YN")), "6 times in 2.75s by guard"],
			["a timeout", () => walk().timeout(0.5).retry(), "4 times in 2.5s by timeout 0.5s"],
			["restartOn", () => walk().restartOn(flicker("YN")), "12 times in 2.75s by restartOn"],
			["a lane of a parallel", () => bt.parallel(1)([walk(), bt.wait(0)]), "12 times in 3s by wait 0s"],
		];
		for (const [cause, build, expected] of CASES) {
			it(`is pointed out when the cause is ${cause}`, () => {
				const context = play(build());
				const line = bt
					.explain(context)
					.split("\n")
					.find((text) => text.find('"walk"', 1, true)[0] !== undefined);
				contains(line, `restarted ${expected}`);
				same(
					tostring(
						ticksOf(context)
							.filter(({ restarts }) => restarts !== undefined)
							.size(),
					),
					expected.split(" ")[0],
				);
			});
		}

		it("is not one that finishes, or that stays away for a while", () => {
			for (const context of [play(bt.wait(0.5).loop()), play(walk().guard(flicker("YN")), 3)]) {
				same(bt.explain(context).find("restarted")[0], undefined);
			}
		});
	});
};
