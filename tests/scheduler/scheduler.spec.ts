import bt, { Context } from "@rbxts/canopy";
import { between, same, throws } from "../support/assert";
import { frames, host } from "../support/host";
import { createLog, forever } from "../support/script";

export = () => {
	const newBoard = () => ({ ticks: 0, time: 0 });
	const count = bt.action((board: ReturnType<typeof newBoard>, _agent, dt) => {
		board.ticks += 1;
		board.time += dt;
		return "running";
	});

	it("ticks once a frame with the frame's dt when there is no rate", () => {
		const context = bt.run(count, newBoard());
		host.frame(0.25);
		host.frame(5);
		same([context.board, context.dt], [{ ticks: 2, time: 5.25 }, 5]);
		context.destroy();
	});

	it("does not drift over an hour of jittery frames", () => {
		const scheduler = bt.scheduler({ signal: false });
		const { board } = scheduler.run(count, newBoard(), undefined, 10);
		const random = new Random(4);
		let elapsed = 0;
		while (elapsed < 3600) {
			const dt = 1 / 120 + random.NextNumber() / 8;
			elapsed += dt;
			scheduler.step(dt);
		}
		same(board.ticks, math.floor(elapsed * 10));
	});

	it("makes at most four ticks to catch up, each of one interval", () => {
		const context = bt.run(count, newBoard(), undefined, 8);
		host.frame(10);
		same(context.board, { ticks: 4, time: 0.5 });
		host.frame(0.1);
		same(context.board.ticks, 4);
		context.destroy();
	});

	it("starts a context in the next frame, and stops one at once, when asked during a frame", () => {
		const log = createLog();
		const contexts = new Array<Context>();
		const meddle = bt.poll(math.huge, () => {
			contexts[0].destroy();
			contexts[2].destroy();
			contexts.push(bt.run(log.work("new"), {}));
		});
		for (const tree of [log.work("a"), meddle, log.work("b"), log.work("c")]) contexts.push(bt.run(tree, {}));
		frames(1);
		same(log.take(), "a a! c");
		frames(1);
		same(log.take().split(" ").sort(), ["c+", "new"]);
		for (const context of contexts) context.destroy();
	});

	it("holds one Heartbeat connection, and only while a context is started", () => {
		const before = host.connections();
		const contexts = [1, 2, 3].map((rate) => bt.run(forever, {}, undefined, rate));
		same(host.connections(), before + 1);
		for (const context of contexts) context.stop();
		same(host.connections(), before);
	});

	it("spreads 600 agents at 10 Hz to about 100 a frame, also after a lag spike", () => {
		const board = newBoard();
		const contexts = table.create(600, 0).map(() => bt.run(count, board, undefined, 10));
		for (const _round of $range(1, 2)) {
			for (const _frame of $range(1, 12)) {
				board.ticks = 0;
				frames(1);
				between(board.ticks, 95, 105);
			}
			host.frame(2);
		}
		for (const context of contexts) context.destroy();
	});

	it("keeps all state through setRate", () => {
		const log = createLog();
		const context = bt.run(log.work("a"), {}, undefined, 1);
		frames(8, 1 / 8);
		context.setRate(4);
		frames(8, 1 / 8);
		same([log.take(), context.dt], ["a a+ a+ a+ a+", 0.25]);
		context.destroy();
	});

	for (const [from, to, who] of [
		[20, 5, "own"],
		[10, 1, "own"],
		[0, 10, "another"],
		[20, 5, "outside"],
		[1, 10, "own"],
	] as const) {
		it(`keeps a crowd spread from ${from} to ${to} Hz, set from ${who} tick`, () => {
			const scheduler = bt.scheduler({ signal: false });
			const crowd = new Array<Context>();
			const changeAll = () => crowd.forEach((context) => context.setRate(to));
			if (who === "another") scheduler.run(bt.poll(math.huge, changeAll), {}, undefined, 0);
			const tree = bt.poll(0, (index: number) => who === "own" && crowd[index].setRate(to));
			for (const index of $range(0, 599)) crowd.push(scheduler.run(tree, index, undefined, from));
			for (const frame of $range(1, 130)) {
				if (who === "outside" && frame === 5) changeAll();
				scheduler.step(1 / 60);
				if (frame > 70) between(scheduler.stats().ticks, 9 * to - 4, 11 * to + 4);
			}
		});
	}

	describe("a scheduler", () => {
		it("keeps agents in lock step with spread off", () => {
			const scheduler = bt.scheduler({ signal: false, spread: false });
			for (const _agent of $range(1, 10)) scheduler.run(forever, {}, undefined, 2);
			const made = [1, 2, 3, 4].map(() => {
				scheduler.step(0.25);
				return scheduler.stats().ticks;
			});
			same(made, [0, 10, 0, 10]);
		});

		it("follows its own signal, also for a context that is started again", () => {
			const pulse = new Instance("BindableEvent");
			const scheduler = bt.scheduler({ signal: pulse.Event });
			const context = scheduler.run(count, newBoard());
			context.stop();
			context.start();
			frames(3);
			pulse.Fire(0.5);
			same(context.board, { ticks: 1, time: 0.5 });
			scheduler.destroy();
		});

		it("takes the last argument of its signal for dt, as Stepped gives it", () => {
			const stepped = new Instance("BindableEvent");
			const scheduler = bt.scheduler({ signal: stepped.Event as RBXScriptSignal<(time: number, dt: number) => void> });
			const { board } = scheduler.run(count, newBoard());
			stepped.Fire(1234, 0.25);
			same(board, { ticks: 1, time: 0.25 });
			scheduler.destroy();
		});

		it("steps again after a step was aborted, as by the watchdog", () => {
			const scheduler = bt.scheduler({ signal: false, budget: 1 });
			const boards = [1, 2, 3].map(() => scheduler.run(count, newBoard()).board);
			const clock = os as unknown as { clock: () => number };
			const original = clock.clock;
			// Each reading of the clock is in turn the place where every thread of the step is ended.
			for (const fatal of $range(1, 4)) {
				let readings = 0;
				clock.clock = () => (++readings >= fatal ? error("script timeout") : original());
				task.spawn(() => scheduler.step(0.25));
				clock.clock = original;
				assert(!host.takeErrors().isEmpty());
				scheduler.step(0.25);
				same(scheduler.stats().ticks, 3);
			}
			for (const board of boards) between(board.time, 1.75, 2);
		});

		it("steps again after its idle thread was cancelled", () => {
			const scheduler = bt.scheduler({ signal: false });
			const context = scheduler.run(
				bt.poll(0, (board: { thread?: thread }) => (board.thread = coroutine.running())),
				{} as { thread?: thread },
			);
			scheduler.step(0);
			task.cancel(context.board.thread!);
			scheduler.step(0);
			same(scheduler.stats().ticks, 1);
		});

		it("destroys its contexts with it, paused ones included", () => {
			const log = createLog();
			const scheduler = bt.scheduler();
			scheduler.run(log.work("a"), {});
			const paused = scheduler.run(log.work("b"), {});
			frames(1);
			paused.pause();
			scheduler.destroy();
			same([log.take(), scheduler.stats().agents], ["a b a! b!", 0]);
			throws(() => scheduler.run(forever, {}), "destroyed");
		});

		it("shows a step under one profiler label", () => {
			host.takeProfileLabels();
			bt.scheduler({ signal: false }).step(0);
			same(host.takeProfileLabels(), ["Canopy", "end"]);
		});
	});

	describe("a budget with twice the work that fits", () => {
		const [COST, FIT, FRAME] = [2 ** -10, 10, 1 / 64];
		const costly = bt.poll(0, () => host.advance(COST));

		it("overruns by one tick at most, and starves nobody", () => {
			host.setClock(math.ceil(os.clock()));
			const scheduler = bt.scheduler({ signal: false, budget: (FIT - 0.5) * COST });
			const boards = table.create(2 * FIT, 0).map(() => scheduler.run(count.serve(costly), newBoard()).board);
			for (const _frame of $range(1, 100)) {
				scheduler.step(FRAME);
				same(scheduler.stats().time, FIT * COST);
			}
			same(scheduler.stats(), {
				agents: 2 * FIT,
				ticks: FIT,
				time: FIT * COST,
				waiting: FIT,
				behind: FRAME,
			});
			for (const board of boards) {
				same(board.ticks, 50);
				between(board.time, 99 * FRAME, 100 * FRAME);
			}
		});

		it("drops the same time from everyone after a lag spike", () => {
			const scheduler = bt.scheduler({ signal: false, budget: FIT * COST, spread: false });
			const boards = table.create(FIT, 0).map(() => scheduler.run(count.serve(costly), newBoard(), undefined, 8).board);
			scheduler.step(5);
			for (const _frame of $range(1, 64)) scheduler.step(FRAME);
			for (const board of boards) between(board.time, 1.375, 1.5);
		});

		it("does not shorten a wait that is entered in a late tick", () => {
			const scheduler = bt.scheduler({ signal: false, budget: COST });
			const contexts = table.create(40, 0).map(() => scheduler.run(bt.wait(9).serve(costly), {}, undefined, 32));
			for (const _frame of $range(1, 39)) scheduler.step(FRAME);
			const latest = contexts.reduce((a, b) => (a.dt > b.dt ? a : b));
			const [, wait] = bt.snapshot(latest);
			assert(latest.dt > 0.5 && wait.kind === "wait");
			same(wait.elapsed, 1 / 32);
		});

		it("still ends waits on time", () => {
			const scheduler = bt.scheduler({ signal: false, budget: FIT * COST });
			let now = 0;
			const ends = new Array<number>();
			const tree = bt.sequence([bt.wait(2), bt.poll(0, () => ends.push(now)), forever]).serve(costly);
			for (const _agent of $range(1, 4 * FIT)) scheduler.run(tree, {}, undefined, 32);
			while (now < 3) {
				now += FRAME;
				scheduler.step(FRAME);
			}
			same(ends.size(), 4 * FIT);
			for (const ended of ends) between(ended, 2 - 2 * FRAME, 2 + 5 * FRAME);
		});
	});
};
