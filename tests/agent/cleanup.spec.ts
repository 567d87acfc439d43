// Random trees whose callbacks throw, yield, stop and destroy at random. Whatever starts must end exactly once.
import bt, { Context, Node, Scope, Status } from "@rbxts/canopy";
import { contains, same } from "../support/assert";
import { host, seedCount } from "../support/host";
import { missingKinds } from "../support/kinds";
import { createDice, growTree, Parent } from "../support/random-tree";

const SEEDS = 700;
const STEPS = 25;

function play(seed: number, totals: Record<string, number>, kinds: Set<string>) {
	const dice = createDice(seed);
	const { pick, chance, random } = dice;
	const event = new Instance("BindableEvent");
	const problems = new Array<string>();
	const open = new Set<object>();
	const threads = new Array<thread>();
	let balance = 0;
	let calm = false;

	const tally = (name: string) => (totals[name] = (totals[name] ?? 0) + 1);
	const mischief = (mayYield = true) => {
		if (calm || !chance(0.06)) return;
		const deed = pick(["throw", "throw", "yield", "yield", "stop", "restart", "pause", "setTree", "destroy"]);
		if (deed === "yield" && !mayYield) return;
		tally(deed);
		if (deed === "throw") error("injected");
		else if (deed === "yield") task.wait(0.15);
		else if (deed === "pause") context.pause();
		else if (deed === "setTree") context.setTree(pick(trees));
		else if (deed === "destroy" && chance(0.3)) context.destroy();
		else context.stop();
		if (deed === "restart") context.start(10);
	};
	const answer = <T extends defined>(...items: Array<T>) => {
		return () => {
			mischief();
			return pick(items);
		};
	};
	const status = answer<Status>("success", "failure", "running", "running");
	const issueToken = () => {
		const token = {};
		open.add(token);
		tally("start");
		return token;
	};
	const close = (token: object) => {
		if (!open.delete(token)) problems.push("ended twice");
		mischief();
	};

	const dawdle = () => {
		threads.push(coroutine.running());
		mischief();
		task.wait(pick([0, 0.3, 1000]));
		mischief();
	};

	const leaves: Array<() => Node> = [
		() => bt.check(answer(true, false)),
		() => bt.action(status),
		() => bt.wait(answer(0, 0.2)),
		() => bt.poll(0.2, answer(0)),
		() => bt.event(answer(event.Event), chance(0.5) ? status : undefined),
		() =>
			bt.action({
				enter: () => {
					const result = status();
					if (result === "running") balance += 1;
					return result;
				},
				// A stop that finds this hook yielding halts it, and the two endings would be told apart only by timing.
				tick: () => {
					mischief(false);
					if (chance(0.6)) return "running";
					balance -= 1;
					return "success";
				},
				halt: () => {
					if (--balance < 0) problems.push("halted what was not running");
					mischief();
				},
			}),
		() =>
			bt.action({
				state: () => {
					mischief();
					return issueToken();
				},
				tick: status,
				halt: () => mischief(),
				exit: (_board, _agent, _outcome, token) => close(token),
			}),
		() => bt.call(answer(0)),
		() => bt.fired(answer(event.Event), answer(0)),
		() => bt.when("flag") as Node,
		() => bt.task(dawdle, answer(0)),
		() => {
			let bodies = 0;
			const body = (_board: unknown, _agent: unknown, scope: Scope) => {
				threads.push(coroutine.running());
				bodies += 1;
				const token = issueToken();
				scope.add(() => close(token));
				scope.add(event.Event.Connect(() => {}));
				mischief();
				if (chance(0.5)) scope.wait(event.Event);
				else scope.wait(new Promise<void>((resolve) => resolve(dawdle())));
			};
			return bt.task(body, () => {
				if (--bodies < 0) problems.push("halted a body that never began");
				mischief();
			});
		},
		() => bt.task(() => new Promise<void>((resolve) => resolve(dawdle())), answer(0)),
	];
	/** A branch whose `finally` must end what its first leaf began. */
	const bracket = (child: Node) => {
		let depth = 0;
		const begin = bt.check(() => {
			depth += 1;
			balance += 1;
			return true;
		});
		return bt.sequence([begin, child]).finally(() => {
			if (--depth < 0) problems.push("finally ran twice");
			balance -= 1;
			mischief();
		});
	};

	const holding = (child: Node) =>
		child.holding(
			() => answer(true, true, false)() && issueToken(),
			(_board, _agent, token) => close(token),
		);
	/** A user's node that ticks its children in any order, some twice, and forgets those that are running. */
	const careless = (children: Array<Node>) =>
		bt.node(
			{
				name: "careless",
				state: () => {
					mischief();
					return { isRunning: false, isOver: false };
				},
				tick: (_board, _agent, _dt, handles, own) => {
					mischief();
					for (const _use of $range(1, handles.isEmpty() ? 0 : pick([0, 1, 2, 3]))) {
						if (chance(0.15)) pick(handles).halt();
						else pick(handles).tick();
					}
					const result = status();
					// A stop that finds this hook yielding has halted it already.
					if (own.isOver) return result;
					balance += (result === "running" ? 1 : 0) - (own.isRunning ? 1 : 0);
					own.isRunning = result === "running";
					return result;
				},
				halt: (_board, _agent, own) => {
					if (!own.isRunning) problems.push("halted a node that was not running");
					[own.isRunning, own.isOver] = [false, true];
					balance -= 1;
					tally("halted node");
					mischief();
				},
			},
			children,
		);
	leaves.push(() => careless([]));
	const parents: Array<Parent> = [bracket, holding, (first) => careless([first]), (_, children) => careless(children)];
	const trees = [1, 2].map(() => growTree(dice, answer, leaves, parents));
	const board = { flag: true };

	const before = host.connections();
	host.deferSignals(chance(0.5));
	const onError = (message: string) => {
		if (message.find("injected")[0] === undefined) problems.push(message);
	};
	const context: Context = bt.run(trees[0], board, undefined, 10, {
		onError,
		random,
		clock: chance(0.3) ? "dt" : undefined,
	});
	for (const { kind } of bt.snapshot(context)) kinds.add(kind);
	const attempt = (deed: () => void) =>
		task.spawn(() => {
			const [ok, thrown] = pcall(deed);
			if (!ok && tostring(thrown).find("already in a tick")[0] === undefined) onError(tostring(thrown));
		});
	const manualTicks = new Array<thread>();
	for (const _step of $range(1, STEPS)) {
		board.flag = chance(0.8);
		if (chance(0.05)) attempt(() => context.pause());
		if (chance(0.3)) event.Fire();
		if (chance(0.2)) manualTicks.push(attempt(() => context.tick(0.1)));
		if (chance(0.04)) attempt(() => context.stop());
		const yielded = manualTicks.find((thread) => coroutine.status(thread) === "suspended");
		if (yielded && chance(0.5)) {
			tally("cancel");
			task.cancel(yielded);
		}
		if (chance(0.05)) context.trace(chance(0.5) && 3);
		if (chance(0.05)) attempt(() => bt.explain(context));
		context.resume();
		context.start(10);
		if (chance(0.1)) context.setRate(pick([0, 5, 20]));
		host.frame(pick([0.1, 0.1, 0.25]));
	}
	attempt(() => context.destroy());
	calm = true;
	for (const _frame of $range(1, 3)) host.frame(1);

	for (const message of host.takeErrors()) contains(message, "injected");
	for (const message of host.takeWarnings()) contains(message, "yielded");
	const alive = threads.filter((thread) => coroutine.status(thread) !== "dead").size();
	const left = {
		balance,
		open: open.size(),
		connections: host.connections() - before,
		alive,
		sleepers: host.sleepers(),
	};
	same([problems, left], [[], { balance: 0, open: 0, connections: 0, alive: 0, sleepers: 0 }], `seed ${seed}:`);
}

export = () => {
	it("ends everything that starts exactly once, and leaves no connection or thread", () => {
		const totals: Record<string, number> = {};
		const kinds = new Set<string>();
		for (const seed of $range(1, seedCount(SEEDS))) play(seed, totals, kinds);
		same(missingKinds(kinds), []);
		for (const deed of [
			"start",
			"throw",
			"yield",
			"stop",
			"restart",
			"pause",
			"setTree",
			"destroy",
			"cancel",
			"halted node",
		]) {
			assert(totals[deed] > 20, `the runs had too few of: ${deed}`);
		}
	});
};
