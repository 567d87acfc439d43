// The recorder follows ticks and halts, and `explain` reads the slots. They are independent, and must agree.
import bt, { Context, Node, Status } from "@rbxts/canopy";
import { same } from "../support/assert";
import { host, seedCount } from "../support/host";
import { Answer, createDice, growTree } from "../support/random-tree";
import { ticksOf } from "../support/trace";

const SEEDS = 150;
const STEPS = 60;

function play(seed: number) {
	const dice = createDice(seed);
	const { pick, chance, random } = dice;
	const answer: Answer =
		(...items) =>
		() =>
			chance(0.004) ? error("injected") : pick(items);
	const status = () => answer<Status>("success", "failure", "running", "running", "running");
	const leaves: Array<() => Node> = [
		() => bt.check(answer(true, false)),
		() => bt.action(status()),
		() => bt.action({ enter: status(), tick: status() }),
		() => bt.wait(pick([0, 0.5, 2])),
		() => bt.task(() => task.wait(0.5) > 0),
	];
	const board = { flag: true, step: 0 };
	const context: Context = bt.bind(growTree(dice, answer, leaves, []), board, undefined, { random });
	const tracedFrom = pick([1, 20]);
	const explained = new Array<string>();
	for (const step of $range(1, STEPS)) {
		if (step === tracedFrom) context.trace();
		[board.flag, board.step] = [chance(0.8), step];
		host.frame(0.25);
		if (chance(0.03)) context.stop();
		else pcall(() => context.tick(0.25));
		const times = new Array<number>();
		for (const [seconds] of bt.explain(context).gsub("^[^\n]*", "")[0].gmatch(": running ?f?o?r? ?([%d.]*)"))
			times.push(tonumber(seconds) ?? 0);
		if (step >= tracedFrom) explained.push(`${step}: ${times.join(" ")}`);
	}
	const [nodes] = bt.export(context).trees;
	const recorded = ticksOf(context).map(({ visits, time, board: copy }) => {
		const running = visits.filter(([node, result]) => result === "running" && nodes[node - 1].kind !== "tag");
		return `${copy[1][2]}: ${running.map(([, , , since]) => math.round((time - since!) * 100) / 100).join(" ")}`;
	});
	context.destroy();
	return [explained, recorded];
}

export = () => {
	it("agrees with explain on what is running, and since when, in random trees", () => {
		host.setClock(math.ceil(os.clock()));
		for (const seed of $range(1, seedCount(SEEDS))) {
			const [explained, recorded] = play(seed);
			for (const [index, line] of ipairs(explained)) same(recorded[index - 1], line, `seed ${seed}:`);
		}
	});
};
