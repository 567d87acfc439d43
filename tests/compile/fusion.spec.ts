// A traced context runs each node's own tick, and any other runs the fused ones. Nobody may be able to tell.
import bt, { Context, Node, Status } from "@rbxts/canopy";
import { same, show } from "../support/assert";
import { host, seedCount } from "../support/host";
import { missingKinds } from "../support/kinds";
import { Answer, createDice, growTree, Parent } from "../support/random-tree";
import { fail, succeed } from "../support/script";

const SEEDS = 250;
const STEPS = 30;

/** Everything that can be seen of one run. `isPlain` chooses the program for each step. */
function play(seed: number, isPlain: (step: number) => boolean, kinds: Set<string>) {
	const dice = createDice(seed);
	const { pick, chance, random } = dice;
	const seen = new Array<string>();
	const event = new Instance("BindableEvent");
	let callbacks = 0;

	const answer: Answer = (...items) => {
		const name = ++callbacks;
		return () => {
			seen.push(`callback ${name}`);
			if (chance(0.01)) error("injected", 0);
			if (chance(0.005)) context.stop();
			return pick(items);
		};
	};
	const status = () => answer<Status>("success", "failure", "running", "running");
	const check = () => bt.check(answer(true, true, false));
	const poll = () => bt.poll(pick([0, 0.25, 0.5]), answer(0));
	const leaves: Array<() => Node> = [
		check,
		poll,
		() => pick([check().invert(), check().tag("t")]),
		() => bt.action(status()),
		() => bt.action(chance(0.1) ? answer("wrong" as Status, "running") : status()),
		() => bt.action({ enter: status(), tick: status(), halt: answer(0) }),
		() => bt.action({ state: answer(0), tick: status(), halt: answer(0), exit: answer(0) }),
		() => bt.wait(pick([0, 0.25, 0.5])),
		() => bt.event(event.Event),
		() => bt.fired(event.Event, answer(0)),
		() => bt.call(answer(0)),
		() => bt.when("flag") as Node,
		() =>
			bt.task((_board, _agent, scope) => {
				scope.add(answer(0));
				scope.wait(event.Event);
			}),
		() => bt.task(answer(true, false), answer(0)),
	];
	// The shapes that fusion looks for would be too rare by chance.
	const gated = (child: Node) =>
		pick([
			child,
			child.guard(answer(true, true, false)),
			bt.sequence([pick(leaves)(), child]),
			bt.sequence([check(), child]).tag("t"),
			bt.sequence([check().invert(), check(), child]),
			bt.reactiveSequence([check(), child]),
			bt.sequence([check()]),
		]);
	const parents: Array<Parent> = [
		(_, children) => bt.select(children.map(gated)),
		(_, children) => bt.select([...children, pick(leaves)()].map(gated)),
		(_, children) => bt.priority([...children, pick(leaves)()].map(gated)),
		(first) => first.holding(answer(true, true, false), answer(0)),
		(_, children) => {
			const [index, result] = [answer(0, 1), status()];
			const tick = (_board: unknown, _agent: unknown, _dt: number, handles: ReadonlyArray<bt.Child>) => {
				for (const _pass of $range(0, index())) seen.push(handles[index()].tick());
				return result();
			};
			return bt.node({ name: "own", tick, halt: answer(0) }, children);
		},
		(first) => first.serve(poll(), poll().tag("t")),
		(first) => first.finally((_board, _agent, outcome) => seen.push(outcome)),
	];

	const board = { flag: true };
	const context: Context = bt.bind(growTree(dice, answer, leaves, parents), board, undefined, {
		name: "Fused",
		onError: (message) => seen.push(message.split("\n")[0]),
		random,
		clock: "dt",
	});
	const attempt = (deed: () => unknown) => {
		const [, result] = pcall(deed);
		seen.push(tostring(result).split("\n")[0]);
	};
	for (const step of $range(1, STEPS)) {
		context.trace(isPlain(step) && 1);
		board.flag = chance(0.8);
		if (chance(0.2)) event.Fire();
		if (chance(0.03)) attempt(() => context.stop());
		attempt(() => context.tick(0.125));
		if (step % 5 === 0) seen.push(show(bt.snapshot(context)));
	}
	for (const { kind } of bt.snapshot(context)) kinds.add(kind);
	attempt(() => context.destroy());
	host.frame(0);
	return seen;
}

export = () => {
	it("runs the tick of every node while it is traced", () => {
		const context = bt.bind(bt.select([bt.sequence([bt.check(() => true), fail]), succeed]), {});
		context.trace();
		context.tick();
		same(bt.export(context).agents[0].ticks[0].visits!.size(), 5);
	});

	it("plays random trees of every kind alike: plain, fused, and changing between the two", () => {
		const kinds = new Set<string>();
		for (const seed of $range(1, seedCount(SEEDS))) {
			const plain = play(seed, () => true, kinds);
			for (const other of [play(seed, () => false, kinds), play(seed, (step) => step % 3 === 0, kinds)]) {
				for (const [index, entry] of ipairs(plain)) same(other[index - 1], entry, `seed ${seed}, entry ${index}:`);
			}
		}
		same(missingKinds(kinds), []);
	});
};
