// A task whose body has returned is finished, whether or not a tick has collected its result.
import bt, { Context, Node } from "@rbxts/canopy";
import { same, throws } from "../support/assert";
import { frames, host } from "../support/host";
import { createLog, fail, forever, succeed, ticks } from "../support/script";

export = () => {
	const done = (result = true) =>
		bt.task(
			() => result,
			() => error("halted"),
		);

	for (const [name, limiter] of [
		["limit", (node: Node) => node.limit(1)],
		["cooldown", (node: Node) => node.cooldown(60)],
		["throttle", (node: Node) => node.throttle(60)],
	] as const) {
		for (const isInside of [true, false]) {
			it(`pays once under a ${name} ${isInside ? "inside" : "around"} a guard that paying makes false`, () => {
				const log = createLog();
				const board = { near: true };
				const pay = bt
					.task(() => {
						log.add("pay");
						board.near = false;
						task.delay(0.15, () => (board.near = true));
					})
					.finally((_board, _agent, outcome) => log.add(outcome));
				const near = () => board.near;
				const context = bt.run(isInside ? limiter(pay).guard(near) : limiter(pay.guard(near)), board, undefined, 10);
				frames(180);
				same(log.take(), "pay success");
				context.destroy();
			});
		}
	}

	const OUTCOMES: Array<[string, Node, string]> = [
		["a success", done(), "success"],
		["a failure", done(false), "failure"],
		["invert and tag", done().invert().tag("t"), "failure"],
		["always", done(false).always("success"), "success"],
		[
			"guard, timeout and serve",
			done()
				.guard(() => true)
				.timeout(9)
				.serve(forever),
			"success",
		],
		[
			"holding and restartOn",
			done()
				.holding(
					() => 1,
					() => {},
				)
				.restartOn(() => 1),
			"success",
		],
		["a retry with attempts left", done(false).retry(2), "halted"],
		["a retry's last attempt", done(false).retry(1), "failure"],
		["an endless loop", done().loop(), "halted"],
		["a loop with passes left", done().loop(2), "halted"],
		["a loop's last pass", done().loop(1), "success"],
		["a sequence's last child", bt.sequence([succeed, done()]), "success"],
		["a sequence with more to do", bt.sequence([done(), bt.call(() => error("entered"))]), "halted"],
		["steps and reactiveSequence", bt.steps([bt.reactiveSequence([succeed, done()])]), "success"],
		["a select that it wins", bt.select([fail, done(), succeed]), "success"],
		["a priority with more to try", bt.priority([done(false), succeed]), "halted"],
		["a parallel that it decides", bt.parallel(1)([forever, done()]), "success"],
		["a parallel that it does not", bt.parallel(2)([forever, done()]), "halted"],
	];
	for (const [name, branch, outcome] of OUTCOMES) {
		it(`gives finally ${outcome} through ${name}, by a halt, a stop or a throw`, () => {
			const log = createLog();
			const watched = branch.finally((_board, _agent, ended) => log.add(ended));
			ticks(bt.bind(bt.select([createLog().work("winner", "FS"), watched]), {}), 2);

			const stopped = bt.bind(watched, {});
			stopped.tick();
			stopped.stop();

			let calls = 0;
			const thrown = bt.bind(bt.parallel(2)([bt.action(() => (++calls > 1 ? error("boom") : "running")), watched]), {});
			throws(() => ticks(thrown, 2), "boom");
			same(log.take(), `${outcome} ${outcome} ${outcome}`);
		});
	}

	it("counts towards a limit when another node throws first", () => {
		const log = createLog();
		let calls = 0;
		const flaky = bt.action(() => (++calls === 2 ? error("boom") : "running"));
		const context = bt.bind(bt.parallel(2)([flaky, bt.task(() => log.add("pay")).limit(1)]), {});
		throws(() => ticks(context, 2), "boom");
		ticks(context, 3);
		same(log.take(), "pay");
	});

	it("still fails its guard, and is not retried for that", () => {
		const board = { near: true };
		const pay = bt.task(() => !(board.near = false)).guard(() => board.near);
		same(ticks(bt.bind(pay, board), 2), "RF");
		board.near = true;
		same(ticks(bt.bind(pay.retry(3), board), 2), "RS");
	});

	for (const [seconds, expected] of [
		[4.92, "success"],
		[5.02, "halt failure"],
	] as const) {
		it(`gives ${expected} for a ${seconds} s task under timeout(5) at 10 Hz`, () => {
			const log = createLog();
			const work = bt.task(
				() => task.wait(seconds) > 0,
				() => log.add("halt"),
			);
			const context = bt.run(
				work
					.timeout(5)
					.finally((_board, _agent, ended) => log.add(ended))
					.limit(1),
				{},
				undefined,
				10,
			);
			frames(6 * 60);
			same(log.take(), expected);
			context.destroy();
		});
	}

	it("fails a timeout with a result that came after the deadline, without halting the task", () => {
		const context = bt.bind(
			bt
				.task(
					() => task.wait(2) > 0,
					() => error("halted"),
				)
				.timeout(1),
			{},
		);
		context.tick();
		host.frame(2);
		same(context.tick(), "failure");
	});

	for (const [name, limiter] of [
		["limit", (node: Node) => node.limit(1)],
		["cooldown", (node: Node) => node.cooldown(60)],
		["throttle", (node: Node) => node.throttle(60)],
		["cooldown for each agent", (node: Node) => node.cooldown(() => 60)],
	] as const) {
		it(`heals once under a ${name} that is reached by another way before its result is collected`, () => {
			for (const choose of [bt.priority, bt.select]) {
				const log = createLog();
				const heal = limiter(bt.task(() => log.add("heal")));
				const context = bt.bind(choose([heal.guard(bt.when("panic")), heal]), { panic: false });
				context.tick();
				context.board.panic = true;
				same(context.tick(), "success");
				context.tick();
				same(log.take(), "heal");
				context.destroy();
			}
		});

		it(`records under a ${name} a sequence whose last step sets the tree`, () => {
			for (const windUp of [bt.wait(0.1), bt.task(() => task.wait(0.1) > 0)]) {
				const log = createLog();
				const setTree = bt.call(() => context.setTree(bt.sequence([enrage, forever])));
				const enrage: Node = limiter(
					bt.sequence([windUp, setTree]).finally((_board, _agent, outcome) => log.add(outcome)),
				);
				const context: Context = bt.run(enrage, {}, undefined, 10);
				frames(120);
				context.destroy();
				same(log.take(), "success");
			}
		});
	}
};
