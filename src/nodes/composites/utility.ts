//!native
//!optimize 2
// utility: a priority over its children in order of score, read on every tick. Ties go to the running child, which
// has the margin added, and then to the earlier. A child whose own score is 0 or less is never run.
import { column } from "../../core/column";
import type { Compiled, Tick } from "../../core/compiled";
import { define, definitionsOf } from "../../core/definition";
import { describeValue } from "../../core/naming";
import type { Definition, NodeBuilderOf } from "../../core/program";
import { Slot, State } from "../../core/state";
import { checkList, checkNotNegative, refuse, refuseValue } from "../../core/validate";
import type { AnyNode, PerAgent } from "../../types";
import { preempt } from "../../core/preemption";
import { layOutReactive } from "./reactive-layout";

type Scores = ReadonlyArray<PerAgent<unknown, unknown>>;

function isScore(value: unknown): value is number {
	return typeIs(value, "number") && value === value;
}

// The children are ranked in a heap, so that many which fail cost no more than a sort. After slot `scoresBase` come
// their scores by index, and after slot `heap` their indexes.

function outranks(state: State, scoresBase: number, a: number, b: number, running: unknown): boolean {
	const scoreOfA = state[scoresBase + a] as number;
	const scoreOfB = state[scoresBase + b] as number;
	return scoreOfA === scoreOfB ? a === running || (b !== running && a < b) : scoreOfA > scoreOfB;
}

function siftDown(
	state: State,
	scoresBase: number,
	heap: number,
	from: number,
	length: number,
	running: unknown,
): void {
	const sinking = state[heap + from] as number;
	let place = from;
	while (2 * place <= length) {
		let below = 2 * place;
		const left = state[heap + below] as number;
		if (below < length && outranks(state, scoresBase, state[heap + below + 1] as number, left, running)) below += 1;
		if (!outranks(state, scoresBase, state[heap + below] as number, sinking, running)) break;
		state[heap + place] = state[heap + below];
		place = below;
	}
	state[heap + place] = sinking;
}

function build(
	builder: NodeBuilderOf<"utility">,
	children: ReadonlyArray<Compiled>,
	scores: Scores,
	margin: number,
): Compiled {
	const { id } = builder.treeNode;
	const count = children.size();
	const { baseOf, recordStatus, indexOffset, halt, size, peekResult } = layOutReactive(
		builder,
		children,
		(result) => result === "success",
	);
	const ticks = column(children, (child) => child.tick);
	// The ranking is rebuilt on every tick, so it need not be cleared, as progress slots must be.
	const scoresBase = builder.allocate(2 * count) - 1;
	const heap = scoresBase + count;
	const tickChallenger = preempt(builder, halt);

	const tick: Tick = (board, agent, dt, state, base) => {
		const running = state[base + indexOffset];
		let length = 0;
		for (const [index, source] of ipairs(scores)) {
			state[Slot.CurrentNode] = id;
			const score = typeIs(source, "number") ? source : source(board, agent);
			if (!isScore(score)) error(`score ${index} returned ${describeValue(score)}; expected a number`, 0);
			if (score <= 0) continue;
			state[scoresBase + index] = index === running ? score + margin : score;
			state[heap + ++length] = index;
		}
		for (const place of $range(length.idiv(2), 1, -1)) siftDown(state, scoresBase, heap, place, length, running);

		while (length > 0) {
			const index = state[heap + 1] as number;
			const childBase = baseOf(state, base, index);
			const status =
				running !== false && running !== index
					? tickChallenger(ticks[index], board, agent, dt, state, base, childBase)
					: ticks[index](board, agent, dt, state, childBase);
			if (status !== "failure") return recordStatus(board, agent, state, base, index, childBase, status);
			state[heap + 1] = state[heap + length--];
			siftDown(state, scoresBase, heap, 1, length, running);
		}
		halt(board, agent, state, base);
		return "failure";
	};
	return { tick, halt, size, resetsWhenIdle: false, peekResult };
}

export function utility(nodes: ReadonlyArray<AnyNode>, given: Scores, margin = 0): Definition {
	const where = "bt.utility";
	const children = definitionsOf(where, nodes, 0);
	const count = checkList(where, "scores", given);
	if (count !== children.size())
		refuse(where, `the score count ${count} differs from the child count ${children.size()}`);
	for (const [index, score] of ipairs(given)) {
		if (!typeIs(score, "function") && !isScore(score)) {
			refuseValue(where, `score ${index}`, "a number, or a function that returns one", score);
		}
	}
	checkNotNegative(where, "the margin", margin);
	const scores = [...given];
	return define({
		kind: "utility",
		canRun: false,
		acts: false,
		children,
		preempts: true,
		build: (builder, compiled) => build(builder, compiled, scores, margin),
	});
}
