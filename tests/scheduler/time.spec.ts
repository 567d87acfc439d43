// The scheduler neither makes nor loses time, and keeps a crowd spread.
import bt, { Context } from "@rbxts/canopy";
import { between, same } from "../support/assert";
import { host, seedCount } from "../support/host";
import { createDice } from "../support/random-tree";
import { forever } from "../support/script";

const SEEDS = 150;
const RATES = [0, 1, 4, 7.3, 10, 20, 100];

interface Ledger {
	context: Context;
	rate: number;
	/** Frame time that passed while it was started and not paused. */
	passed: number;
	given: number;
	/** The most that long frames may have dropped. */
	droppable: number;
	headStart: number;
	ticksInFrame: number;
}

const intervalOf = (rate: number) => (rate === 0 ? 0 : 1 / rate);

function play(seed: number) {
	const { pick, chance, random } = createDice(seed);
	const budget = chance(0.5) ? pick([0.0005, 0.003]) : undefined;
	const scheduler = bt.scheduler({ signal: false, budget, spread: chance(0.8) });
	const ledgers = new Array<Ledger>();
	const hasHitches = chance(0.5);
	let isCalm = false;

	const meddle = (ledger: Ledger) => {
		if (chance(0.6)) ledger.context.setRate((ledger.rate = pick(RATES)));
		else if (chance(0.3)) ledger.context.pause();
		else ledger.context.resume();
	};
	const tree = bt.action((ledger: Ledger, _agent, dt) => {
		assert(dt >= 0 && !ledger.context.isPaused());
		ledger.given += dt;
		ledger.ticksInFrame += 1;
		if (isCalm) return "running";
		host.advance(0.001);
		while (chance(0.1)) meddle(chance(0.7) ? ledger : pick(ledgers));
		return "running";
	});
	const step = (dt: number) => {
		for (const ledger of ledgers) {
			ledger.ticksInFrame = 0;
			if (ledger.context.isPaused()) continue;
			ledger.passed += dt;
			// A rate that is set while a tick is due takes effect after that tick, so any rate may be in force.
			ledger.droppable += math.max(dt - 3 / 100, 0);
		}
		scheduler.step(dt);
		for (const { ticksInFrame, given, passed, headStart } of ledgers) {
			assert(ticksInFrame <= 4, `seed ${seed}: ${ticksInFrame} ticks in a frame`);
			assert(given <= passed + headStart + 1e-6, `seed ${seed}: given ${given} of ${passed}`);
		}
	};

	for (const _frame of $range(1, 200)) {
		while (ledgers.isEmpty() || chance(ledgers.size() < 8 ? 0.5 : 0.02)) {
			const rate = pick(RATES);
			const ledger = { rate, passed: 0, given: 0, droppable: 0, headStart: intervalOf(rate) } as Ledger;
			ledger.context = scheduler.run(tree, ledger, undefined, rate);
			ledgers.push(ledger);
		}
		if (chance(0.02)) ledgers.remove(random.NextInteger(1, ledgers.size()) - 1)!.context.destroy();
		while (!ledgers.isEmpty() && chance(0.3)) meddle(pick(ledgers));
		step(hasHitches && chance(0.03) ? pick([0.25, 0.5, 6]) : pick([0, 1 / 60, random.NextNumber() * 0.03]));
	}

	isCalm = true;
	for (const { context } of ledgers) context.resume();
	for (const _frame of $range(1, 80)) step(0.03);
	for (const { given, passed, droppable, rate, context } of ledgers) {
		assert(given >= passed - droppable - intervalOf(rate) - 1e-6, `seed ${seed}: given ${given} of ${passed}`);
		same(context.dt, rate === 0 ? 0.03 : 1 / rate, `seed ${seed}: the last dt`);
	}
	same(scheduler.stats().waiting, 0);
	scheduler.destroy();
}

export = () => {
	it("gives each context the time that passed, under random rates, pauses, hitches and budgets", () => {
		for (const seed of $range(1, seedCount(SEEDS))) play(seed);
	});

	it("ticks the first context of a rate in the frames that an accumulator would, to the last bit", () => {
		for (const rate of [1, 7, 10, 20, 144]) {
			const { pick } = createDice(rate);
			const scheduler = bt.scheduler({ signal: false });
			scheduler.run(forever, {}, undefined, rate);
			let owed = 0;
			for (const frame of $range(1, 1000)) {
				const dt = frame < 400 ? 1 / 60 : pick([1 / 60, 1 / 60, 1 / 30, 0.013, 0.45, 7]);
				let expected = 0;
				for (owed = math.min(owed + dt, 4 * (1 / rate)); owed >= 1 / rate; expected++) owed -= 1 / rate;
				scheduler.step(dt);
				same(scheduler.stats().ticks, expected, `${rate} Hz, frame ${frame}:`);
			}
		}
	});

	it("makes four ticks of a long frame, whatever they do to the rate", () => {
		const scheduler = bt.scheduler({ signal: false });
		const dither = bt.action((board: { ticks: number; context?: Context }) => {
			board.ticks += 1;
			board.context!.setRate(5);
			board.context!.setRate(20);
			return "running";
		});
		const boards = [1, 2].map((): { ticks: number; context?: Context } => ({ ticks: 0 }));
		for (const board of boards) board.context = scheduler.run(dither, board, undefined, 20);
		scheduler.step(0.25);
		same([boards[0].ticks, boards[1].ticks], [4, 4]);
	});

	it("gives 60 s of dt to agents that switch between 20 and 1 Hz from their ticks", () => {
		const scheduler = bt.scheduler({ signal: false });
		let now = 0;
		const switcher = bt.action((board: { time: number; context?: Context }, _agent, dt) => {
			board.time += dt;
			board.context!.setRate(now % 4 < 2 ? 20 : 1);
			return "running";
		});
		const boards = table.create(50, 0).map((): { time: number; context?: Context } => ({ time: 0 }));
		for (const board of boards) board.context = scheduler.run(switcher, board, undefined, 20);
		for (const frame of $range(1, 3600)) {
			now = frame / 60;
			scheduler.step(1 / 60);
		}
		for (const { time } of boards) between(time, 59, 60.05);
	});

	it("takes up a rate that was set in a tick that then threw", () => {
		const scheduler = bt.scheduler({ signal: false });
		const hurry = bt.action(() => {
			context.setRate(8);
			error("boom");
		});
		const context: Context = scheduler.run(hurry, {}, undefined, 1, { onError: () => {} });
		scheduler.step(1);
		scheduler.step(1 / 8);
		same(scheduler.stats().ticks, 1);
	});

	for (const perFrame of [1, 3, 600]) {
		it(`keeps 600 agents that were spawned ${perFrame} a frame spread through long frames and a pause`, () => {
			const scheduler = bt.scheduler({ signal: false });
			const crowd = new Array<Context>();
			while (crowd.size() < 600) {
				for (const _agent of $range(1, perFrame)) crowd.push(scheduler.run(forever, {}, undefined, 10));
				scheduler.step(1 / 60);
			}
			for (const hitch of [0.5, 0.43, 3]) {
				scheduler.step(hitch);
				between(scheduler.stats().ticks, 3 * 600, 4 * 600);
				if (hitch === 3)
					for (const method of ["pause", "resume"] as const) for (const context of crowd) context[method]();
				for (const _frame of $range(1, 12)) {
					scheduler.step(1 / 60);
					between(scheduler.stats().ticks, 95, 105);
				}
			}
		});
	}

	it("goes on ticking a context whose rate passes through 0 between all frames", () => {
		const scheduler = bt.scheduler({ signal: false });
		const count = bt.action((board: { time: number }, _agent, dt) => {
			board.time += dt;
			return "running";
		});
		const crowd = [1, 2, 3].map(() => scheduler.run(count, { time: 0 }, undefined, 10));
		for (const _frame of $range(1, 600)) {
			for (const context of crowd) for (const rate of [0, 10]) context.setRate(rate);
			scheduler.step(1 / 60);
		}
		for (const { board } of crowd) between(board.time, 9.89, 10.1);
		scheduler.destroy();
	});
};
