// Seeded random trees with every kind of parent, for the property tests.
import bt, { Node } from "@rbxts/canopy";

export function createDice(seed: number) {
	const random = new Random(seed);
	return {
		random,
		pick: <T extends defined>(items: ReadonlyArray<T>) => items[random.NextInteger(1, items.size()) - 1],
		chance: (odds: number) => random.NextNumber() < odds,
	};
}

export type Dice = ReturnType<typeof createDice>;
/** Makes a callback that gives one of the items each time. */
export type Answer = <T extends defined>(...items: Array<T>) => () => T;
export type Parent = (first: Node, children: Array<Node>) => Node;

function standardParents({ pick }: Dice, answer: Answer): Array<Parent> {
	return [
		(_, children) => bt.select(children),
		(_, children) => bt.priority(children),
		(_, children) => bt.steps(children),
		(_, children) =>
			bt.utility(
				children,
				children.map(() => answer(0, 1, 2, 3)),
				pick([0, 1, math.huge]),
			),
		(first) =>
			pick([first.restartOn(answer(1, 1, 1, 2)), first.restartOn("flag"), first.guard(bt.when("flag"))]) as Node,
		(first) => pick([first.cooldown(0.2, "end"), first.cooldown(answer(0.2), "end"), first.cooldown(0.2, "failure")]),
		(_, children) => bt.memorySelect(children),
		(_, children) => bt.sequence(children),
		(_, children) => bt.reactiveSequence(children),
		(_, children) => bt.parallel(pick([1, 2]), pick([1, 2]))(children),
		(_, children) => bt.parallel(children.size())(children),
		(_, children) => pick([bt.random(children), bt.shuffle(children)]),
		(_, children) =>
			bt.shuffle(
				children,
				children.map(() => answer(0, 1, 2)),
			),
		(first, children) => bt.switch(answer(1, 1, 1, 2, 3), { 1: first, 2: children[1] }),
		(first) => first.guard(bt.select([bt.check(answer(true, false)).invert(), bt.check(answer(true, false))])),
		(first, children) => first.serve(children[1]),
		(first) => pick([first.invert(), first.always("success"), first.tag("t"), first.loop(), first.loop(2)]),
		(first) => pick([first.retry(), first.retry(2), first.limit(2), first.guard(answer(true, true, false))]),
		(first) => pick([first.cooldown(answer(0.2)), first.timeout(answer(0.2)), first.throttle(0.2), first.timeout(0.3)]),
	];
}

/** Some of its nodes stand in more than one position. */
export function growTree(dice: Dice, answer: Answer, leaves: Array<() => Node>, extraParents: Array<Parent>) {
	const { pick, chance } = dice;
	const parents = [...standardParents(dice, answer), ...extraParents];
	const built = new Array<Node>();
	const grow = (depth: number): Node => {
		if (!built.isEmpty() && chance(0.15)) return pick(built);
		const children = depth === 0 || chance(0.15) ? [] : table.create(pick([2, 3]), 0).map(() => grow(depth - 1));
		const node = children.isEmpty() ? pick(leaves)() : pick(parents)(children[0], children);
		built.push(node);
		return node;
	};
	return grow(3);
}
