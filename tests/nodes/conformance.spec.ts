// What every kind of node must do, as docs/development.md lists it. Each kind's sample is played with random children.
import bt, { Context, Node, Status } from "@rbxts/canopy";
import { createFloor, createRig } from "../../selftest/world";
import { same } from "../support/assert";
import { host } from "../support/host";
import { Kind, SAMPLES } from "../support/kinds";
import { Answer, createDice } from "../support/random-tree";
import { createLog, succeed } from "../support/script";

const TICKS = 80;

/** What the node has stated of itself, read from the definition that it wraps. */
function traitsOf(node: Node) {
	return next(node)[1] as unknown as { acts: boolean; isInstant: boolean };
}

/** The progress slots that are in use, read from the context's private state. */
function busySlots(context: Context) {
	const { state } = context as unknown as { state: Array<defined> };
	const program = state.find((slot) => typeIs(slot, "table") && "treeNodes" in slot) as unknown as {
		base: number;
		slots: number;
	};
	const busy = new Array<number>();
	for (const slot of $range(program.base, program.slots)) if (state[slot - 1] !== false) busy.push(slot);
	return busy;
}

/** With `childrenRun`, the children are actions that note when they are running. Otherwise they are checks. */
function setUp(kind: Kind, childrenRun: boolean) {
	const { pick, chance, random } = createDice(7);
	const answer: Answer =
		(...items) =>
		() =>
			pick(items);
	const event = new Instance("BindableEvent");
	const running = new Set<string>();
	const board = { flag: true, isAllowed: true, throws: false };
	let count = 0;
	const child = () => {
		if (!childrenRun) return bt.check(answer(true, true, false));
		const name = `child ${++count}`;
		const step = (isEntry: boolean) => (): Status => {
			same(running.has(name), !isEntry, `${name} was running:`);
			if (board.throws) error("injected");
			const status = pick<Status>(["success", "failure", "running", "running"]);
			if (status === "running") running.add(name);
			else running.delete(name);
			return status;
		};
		const halt = () => assert(running.delete(name), `${name} was halted, but was not running`);
		return bt.action({ enter: step(true), tick: step(false), halt }).tag(name);
	};
	const node = SAMPLES[kind]({ child, answer, signal: event.Event }) as Node;
	const bind = (root: Node) => bt.bind(root, board, {}, { model: createRig().model, random, clock: "dt" });
	const passFrame = () => {
		if (chance(0.3)) event.Fire();
		host.frame(1 / 30);
	};
	return { node, board, running, chance, bind, passFrame };
}

function activeChildren(context: Context) {
	const active = bt.snapshot(context).filter((entry) => entry.active && entry.tag?.sub(1, 5) === "child");
	return new Set(active.map((entry) => entry.tag!));
}

export = () => {
	beforeEach(() => createFloor());

	for (const [kind] of pairs(SAMPLES)) {
		describe(kind, () => {
			it("shows as running just the children that are, and leaves nothing when it finishes or is halted", () => {
				const { node, board, running, chance, bind, passFrame } = setUp(kind, true);
				const context = bind(node.guard(() => board.isAllowed));
				assert(bt.snapshot(context).some((entry) => entry.kind === kind));
				for (const tick of $range(1, TICKS)) {
					board.isAllowed = chance(0.85);
					context.trace(chance(0.5));
					const status = context.tick(0.1);
					same(activeChildren(context), running, `tick ${tick}:`);
					if (status !== "running") same([running, busySlots(context)], [[], []], `tick ${tick}:`);
					passFrame();
				}
				context.stop();
				same(running, []);
			});

			it("leaves nothing running after a child throws", () => {
				const { node, board, running, chance, bind, passFrame } = setUp(kind, true);
				const context = bind(node);
				for (const _tick of $range(1, TICKS / 4)) {
					board.throws = chance(0.3);
					const [ok, thrown] = pcall(() => context.tick(0.1));
					if (!ok) same([tostring(thrown).find("injected")[0] !== undefined, running], [true, []]);
					passFrame();
				}
				context.stop();
				same(running, []);
			});

			it("can return running just if it has said so", () => {
				const { node, bind, passFrame } = setUp(kind, false);
				// A serve halts what it is serving only if that can run.
				const [alone, served] = [bind(node), bind(succeed.serve(node))];
				let hasRun = false;
				for (const _tick of $range(1, TICKS / 4)) {
					if (alone.tick(0.1) === "running") hasRun = true;
					served.tick(0.1);
					same(busySlots(served), []);
					passFrame();
				}
				alone.stop();
				served.stop();
				same(hasRun, !traitsOf(node).isInstant);
			});

			it("has a priority halt its running child only if it has said that it acts", () => {
				const { node, board, bind } = setUp(kind, false);
				const log = createLog();
				const tryOnce = bt.node(
					{
						name: "tryOnce",
						tick: (_board, _agent, _dt, [only]) => {
							only.tick();
							return "failure";
						},
					},
					[node],
				);
				const context = bind(bt.priority([tryOnce.guard(() => board.isAllowed), log.work("low")]));
				board.isAllowed = false;
				context.tick();
				board.isAllowed = true;
				context.tick();
				// The children of a While are its own tasks, which act.
				same(log.take(), traitsOf(node).acts || kind === "while" ? "low low! low" : "low low+");
				context.stop();
			});
		});
	}
};
