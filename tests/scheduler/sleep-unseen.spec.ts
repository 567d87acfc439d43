// Sleep cannot be seen. Each random game is played twice, and once its boards keep every context awake.
import bt, { Context, Node, Status } from "@rbxts/canopy";
import { createRig } from "../../selftest/world";
import { between, same, show } from "../support/assert";
import { makeTree } from "../support/btrees";
import { host, seedCount } from "../support/host";
import { Answer, createDice, Dice, growTree, Parent } from "../support/random-tree";

const SEEDS = 200;
const FRAMES = 90;
const KEYS = ["flag", "alarm", "level"] as const;
/** Reading a nil entry calls this, so no context with such a board may sleep. */
const KEEPS_AWAKE = { __index: () => undefined };

type Board = Partial<Record<(typeof KEYS)[number], unknown>>;

function rounded(value: unknown): unknown {
	if (typeIs(value, "number")) return math.round(value * 1e6) / 1e6 + 0;
	if (!typeIs(value, "table")) return value;
	const copy = new Map<unknown, unknown>();
	for (const [key, member] of pairs(value)) copy.set(key, rounded(member));
	return copy;
}

/** Most of its nodes can sleep, since one that cannot keeps a whole tree awake. */
function growSleepyTree(dice: Dice, answer: Answer, signal: RBXScriptSignal, hasRigs: boolean): Node {
	const { pick, chance } = dice;
	const seconds = () => pick([0.3, 0.5, 1, 2.5, math.huge]);
	const condition = () =>
		pick([
			bt.when("flag"),
			bt.when("alarm"),
			bt.when("level", "<", 2),
			bt.when("level", ">=", 3),
			bt.when("level", "==", 1),
			bt.when("alarm", "~=", false),
		]) as Node;
	// These write to their own board, as polls do.
	const writing = () => {
		const [key, value] = [pick(KEYS), answer<defined>(false, false, false, 3, 1)];
		return (board: Board) => (board[key] = key === "level" ? (tonumber(value()) ?? 3) : value());
	};
	const poll = () =>
		bt.poll(chance(0.8) ? pick([0.5, 1, 3]) : answer(0.75), chance(0.5) ? answer(0) : writing()) as Node;
	const act = () =>
		bt.action({
			enter: answer<Status>("success", "failure", "running"),
			tick: answer<Status>("success", "running"),
			halt: answer(0),
		});
	const leaves: Array<() => Node> = [
		() => bt.wait(seconds()),
		() => bt.wait(seconds()),
		() => bt.wait(answer(0.5, 1.5)),
		() => bt.event(signal),
		() => bt.fired(signal, answer(0)),
		() => {
			const [nap, result] = [answer(0.2, 1, 4), answer(true, false)];
			return bt.task(() => task.wait(nap()) > 0 && result(), answer(0));
		},
		condition,
		condition,
		poll,
		() => pick([act(), bt.call(writing()) as Node, bt.check(answer(true, false))]),
		() => bt.sequence([act(), bt.wait(seconds())]),
		() => {
			if (hasRigs)
				return bt.npc.sense("alarm", { range: 50, interval: 1, among: chance(0.5) ? "Nobody" : () => [] }) as Node;
			const status = answer(1, 2, 3);
			const body = { kind: "Task", module: { run: () => task.wait(1) > 0 && status(), finish: answer(0) } };
			return bt.load(makeTree({ kind: "While", children: [{ kind: "Succeed" }, body], parameters: { Count: 2 } }));
		},
	];
	const gated = (child: Node) =>
		pick([
			child.guard(condition()),
			bt.sequence([condition(), child]),
			bt.reactiveSequence([condition().invert(), child]),
			bt.steps([condition(), child]),
			bt.sequence([bt.parallel(1)([condition(), condition()]), child]),
			child.cooldown(seconds(), pick(["success", "failure", "end"] as const)),
			child.throttle(seconds()),
			child.limit(1),
		]);
	const ladder = (children: Array<Node>) => [...children.map(gated), bt.wait(seconds())];
	const parents: Array<Parent> = [
		...table.create<Parent>(5, (_, children) => bt.select(ladder(children))),
		...table.create<Parent>(4, (_, children) => bt.priority(ladder(children))),
		...table.create<Parent>(4, (first) => gated(first)),
		...table.create<Parent>(3, (first) => first.serve(poll(), pick(leaves)())),
		...table.create<Parent>(
			2,
			(first) => pick([first.timeout(seconds()), first.restartOn("level"), first.loop()]) as Node,
		),
		(first) => first.holding(answer(true), answer(0)),
		(first) => first.finally(answer(0)),
		(first) => (hasRigs ? (bt.npc.whileAlive(first) as Node) : first),
	];
	const tree = growTree(dice, answer, leaves, parents).guard(bt.when("never", "==", undefined)) as Node;
	// Polls that lead a tick are called without waking.
	const served = chance(0.5) ? tree.serve(poll(), chance(0.5) ? poll() : pick(leaves)()) : tree;
	return hasRigs && chance(0.5)
		? (bt.npc.whileAlive(served) as Node)
		: pick([served, served, served.retry().finally(answer(0))]);
}

function play(seed: number, isKeptAwake: boolean, totals: { ticks: number; kinds: Set<string> }) {
	// A sense spreads the looks that begin at one time, so the last play must not end at a time that this one has.
	bt.bind(bt.npc.sense("alarm", { range: 1, among: () => [] }), {}, createRig().model).tick();
	host.setClock(1000);
	const dice = createDice(seed);
	const { pick, chance, random } = dice;
	const seen = new Array<string>();
	const event = new Instance("BindableEvent");
	const contexts = new Array<Context<Board>>();
	const [hasRigs, hasBudget, isUneven] = [chance(0.25), chance(0.3), chance(0.5)];
	let [frame, callbacks] = [0, 0];

	const writeBoard = ({ board }: Context<Board>) => {
		const key = pick(KEYS);
		board[key] = chance(0.3)
			? undefined
			: key === "level"
				? pick<defined>([1, 2, 3, 3, chance(0.1) ? "odd" : 1])
				: chance(0.4);
	};
	const look = (context: Context) => {
		const explained = bt.explain(context).gsub(", kept awake by [^\n]*", "")[0].gsub("[:,] keeps it awake", "")[0];
		// Which branches are folded depends on what keeps it awake.
		const lines = explained
			.gsub(" #%d+", "")[0]
			.split("\n")
			.filter((line) => line.find("running")[0] !== undefined);
		seen.push(
			`${rounded(context.dt)} ${show(rounded(bt.snapshot(context)))} ${lines.map((line) => line.gsub("%.%d+s", "s")[0]).join()}`,
		);
	};
	const deeds: Array<(context: Context<Board>) => unknown> = [
		...table.create(6, writeBoard),
		...table.create(3, look),
		() => event.Fire(),
		(context) => (context.isPaused() ? context.resume() : context.pause()),
		(context) => context.resume(),
		(context) => context.setRate(pick([0, 4, 10, 25])),
		(context) => chance(0.4) && context.setTree(pick(trees)),
		(context) => (chance(0.3) ? context.stop() : context.start()),
		(context) => chance(0.3) && context.trace(chance(0.3)),
		(context) => seen.push(tostring(pcall(() => context.tick(0.25))[1]).match("^%S*")[0] as string),
		({ agent }) => {
			if (!typeIs(agent, "Instance")) return;
			if (chance(0.3)) agent.Parent = agent.Parent ? undefined : game.Workspace;
			else if (chance(0.1)) agent.FindFirstChild("HumanoidRootPart")?.Destroy();
			else agent.FindFirstChildOfClass("Humanoid")!.Health = pick([0, 100]);
		},
	];
	const answer: Answer = (...items) => {
		const name = ++callbacks;
		return (...given: Array<unknown>) => {
			seen.push(`callback ${name} in frame ${frame}, dt ${typeIs(given[2], "number") ? rounded(given[2]) : ""}`);
			if (hasBudget) host.advance(1 / 1024);
			if (chance(0.01)) error("injected", 0);
			if (chance(0.01)) task.wait(0.2);
			if (chance(0.1)) pick(deeds)(pick(contexts));
			return pick(items);
		};
	};
	const trees = [1, 2].map(() => growSleepyTree(dice, answer, event.Event, hasRigs));

	const scheduler = bt.scheduler({ signal: false, budget: hasBudget ? 1.5 / 1024 : undefined });
	for (const number of $range(1, 3)) {
		const board: Board = { level: 3 };
		if (isKeptAwake) setmetatable(board, KEEPS_AWAKE);
		const onError = (message: string) => seen.push(message.split("\n")[0].sub(-30));
		const options = { name: `${number}`, random, onError, clock: chance(0.25) ? ("dt" as const) : undefined };
		contexts.push(
			scheduler.run(trees[0], board, hasRigs ? createRig().model : ({} as unknown), pick([0, 10, 10, 25]), options),
		);
	}
	while (++frame <= FRAMES) {
		const dt = chance(0.02) ? pick([0.5, 2]) : isUneven ? random.NextNumber(0.01, 0.09) : 1 / 20;
		host.frame(dt);
		scheduler.step(dt);
		totals.ticks += scheduler.stats().ticks;
		// A halt's error is raised to whoever stops a context that is not started.
		if (chance(0.15)) pcall(pick(deeds), pick(contexts));
	}
	for (const context of contexts) {
		look(context);
		for (const { kind } of bt.snapshot(context)) totals.kinds.add(kind);
		const [isTraced, trace] = pcall(() => bt.export(context));
		const held = isTraced ? trace.agents[0].ticks : [];
		for (const tick of held)
			seen.push(show(rounded({ ...tick, changes: undefined, board: undefined, errors: tick.errors?.size() })));
	}
	scheduler.destroy();
	for (const context of contexts) pcall(() => context.destroy());
	same(scheduler.stats().sleeping, 0);
	game.Workspace.ClearAllChildren();
	host.frame(10);
	host.takeWarnings();
	return seen;
}

export = () => {
	it("makes the same calls in the same frames with the same dt, and shows the same, asleep or awake", () => {
		const [awake, asleep] = [1, 2].map(() => ({ ticks: 0, kinds: new Set<string>() }));
		for (const seed of $range(1, seedCount(SEEDS))) {
			const [expected, seen] = [play(seed, true, awake), play(seed, false, asleep)];
			for (const [index, entry] of ipairs(expected)) same(seen[index - 1], entry, `seed ${seed}, entry ${index}:`);
			same(seen.size(), expected.size(), `seed ${seed}:`);
		}
		// It would prove nothing if few had slept.
		between(asleep.ticks / awake.ticks, 0.2, 0.7);
		same(asleep.kinds.size(), 37);
	});
};
