// Plays random BTrees trees against the plainest reading of their rules: a coroutine that yields where a tick ends.
import bt from "@rbxts/canopy";
import { same } from "../support/assert";
import { make, makeTree, Plan } from "../support/btrees";
import { seedCount } from "../support/host";
import { createDice, Dice } from "../support/random-tree";

const SEEDS = 150;
const TICKS = 25;

interface Entity {
	readonly Blackboard: { flag?: boolean };
	readonly calls: Array<string>;
	/** Answers for the tasks, in the order that they are asked. */
	readonly dice: Dice;
}

interface Module {
	readonly start: (entity: Entity) => void;
	readonly run: (entity: Entity) => number;
	readonly finish: (entity: Entity, status: number) => void;
}

function growPlan({ pick, chance }: Dice, subtrees: Map<string, Plan>) {
	let tasks = 0;
	const grow = (depth: number): Plan => {
		const some = (count: number) => table.create(count, 0).map(() => grow(depth - 1));
		const leaves = ["Task", "Task", "Task", "Blackboard Query", "Succeed", "Fail"];
		const kind =
			depth === 0 || chance(0.15)
				? pick(leaves)
				: pick(["Sequence", "Selector", "Random", "Invert", "Succeed", "Fail", "Repeat", "While", "Tree"]);
		if (kind === "Task") {
			const name = ++tasks;
			const module: Module = {
				start: ({ calls }) => calls.push(`start ${name}`),
				run: ({ calls, dice }) => {
					calls.push(`run ${name}`);
					return dice.pick([1, 2, 3]);
				},
				finish: ({ calls }, status) => calls.push(`finish ${name} ${status}`),
			};
			return { kind, module };
		}
		if (kind === "Blackboard Query")
			return { kind, parameters: { Board: "Entity", Key: "flag", Value: pick(["true", "false", "set", "unset"]) } };
		if (kind === "Tree") {
			const [body] = some(1);
			const TreeID = `Sub${subtrees.size()}`;
			subtrees.set(TreeID, body);
			return { kind, parameters: { TreeID } };
		}
		if (kind === "Sequence" || kind === "Selector") return { kind, children: some(pick([1, 2, 3])) };
		// Only one child can be drawn, so that the two sides need not share a way of drawing.
		if (kind === "Random")
			return { kind, children: some(2).map((child, index) => ({ ...child, weight: index + 0.5 })) };
		const count = kind === "While" ? 2 : depth === 0 ? 0 : 1;
		return { kind, children: some(count), parameters: { Count: pick([0, 1, 2.5, 3]), BreakOnFail: chance(0.5) } };
	};
	return grow(4);
}

/** Returns whether it succeeded. */
function read(plan: Plan, entity: Entity, subtrees: Map<string, Plan>): boolean {
	const { kind, children = [], parameters = {} } = plan;
	const run = (child: Plan) => read(child, entity, subtrees);
	if (kind === "Sequence") return children.every(run);
	if (kind === "Selector") return children.some(run);
	if (kind === "Random") return run(children[1]);
	if (kind === "Invert") return !run(children[0]);
	if (kind === "Tree") return run(subtrees.get(parameters.TreeID as string)!);
	if (kind === "Succeed" || kind === "Fail") {
		children.forEach(run);
		return kind === "Succeed";
	}
	if (kind === "Blackboard Query") {
		const { flag } = entity.Blackboard;
		return { true: flag === true, false: flag === false, set: flag !== undefined, unset: flag === undefined }[
			parameters.Value as "set"
		];
	}
	if (kind === "Task") {
		const module = plan.module as Module;
		module.start(entity);
		let status = module.run(entity);
		for (; status === 3; status = module.run(entity)) coroutine.yield("running");
		module.finish(entity, status);
		return status === 1;
	}
	const count = math.floor(parameters.Count as number);
	for (let round = 1; count === 0 || round <= count; round++) {
		const passed = run(children[0]);
		if (!passed && (kind === "While" || parameters.BreakOnFail === true)) return false;
		if (kind === "While" && run(children[1])) return true;
		if (count === 0) coroutine.yield("running");
	}
	return kind === "Repeat";
}

export = () => {
	it("calls the same hooks in the same ticks as a plain reading, for two agents that share each tree", () => {
		for (const seed of $range(1, seedCount(SEEDS))) {
			const subtrees = new Map<string, Plan>();
			const dice = createDice(seed);
			const plan = growPlan(dice, subtrees);
			const folder = make("Folder", "Trees");
			for (const [name, subtree] of subtrees) makeTree(subtree, name, folder);
			const tree = bt.load(makeTree(plan, "Main", folder));

			const agents = [1, 2].map((number) => {
				const Blackboard: Entity["Blackboard"] = {};
				const [ours, plain] = [1, 2].map((): Entity => ({
					Blackboard,
					calls: [],
					dice: createDice(seed * 2 + number),
				}));
				const tickPlain = coroutine.wrap(() => {
					for (;;) coroutine.yield(read(plan, plain, subtrees) ? "success" : "failure");
				}) as () => unknown;
				return { ours, plain, tickPlain, context: bt.bind(tree, {}, ours) };
			});
			for (const tick of $range(1, TICKS)) {
				for (const { ours, plain, tickPlain, context } of agents) {
					ours.Blackboard.flag = dice.chance(0.3) ? undefined : dice.chance(0.5);
					same(
						`${context.tick()} ${ours.calls.join()}`,
						`${tickPlain()} ${plain.calls.join()}`,
						`seed ${seed}, tick ${tick}:`,
					);
					for (const { calls } of [ours, plain]) calls.clear();
				}
			}
			folder.Destroy();
		}
	});
};
