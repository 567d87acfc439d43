//!native
//!optimize 2
// random: draws one child by weight, stays with it while it runs, and returns its status.
// shuffle: the same, but after a failure it draws again from the children that it has not tried.
import { column } from "../../core/column";
import type { Compiled, Tick } from "../../core/compiled";
import { define, definitionsOf } from "../../core/definition";
import type { Definition, NodeBuilderOf } from "../../core/program";
import type { State } from "../../core/state";
import { checkList, isFiniteAmount, refuse, refuseValue } from "../../core/validate";
import type { AnyNode } from "../../types";
import { evenBag, weightedBag, Weights } from "./bag";
import { oneAtATime } from "./one-at-a-time";

type DrawKind = "random" | "shuffle";

function readWeights(where: string, given: Weights, children: number): Weights {
	const count = checkList(where, "weights", given);
	if (count !== children) refuse(where, `the weight count ${count} differs from the child count ${children}`);
	for (const [index, weight] of ipairs(given)) {
		if (!typeIs(weight, "function") && !isFiniteAmount(weight)) {
			refuseValue(where, `weight ${index}`, "a finite number >= 0, or a function that returns one", weight);
		}
	}
	if (given.every((weight) => weight === 0)) refuse(where, "at least one weight must be > 0");
	return [...given];
}

function build(
	builder: NodeBuilderOf<DrawKind>,
	children: ReadonlyArray<Compiled>,
	weights: Weights | undefined,
): Compiled {
	const { id, definition } = builder.treeNode;
	const drawsAgain = definition.kind === "shuffle";
	const { indexOffset, setRunning, halt, size, peekResult, runningChild } = oneAtATime(
		builder,
		children,
		(result) => !drawsAgain || result === "success",
	);
	const ticks = column(children, (child) => child.tick);
	const { size: bagSize, weigh, draw } = weights ? weightedBag(id, weights) : evenBag(id, children.size());
	builder.report((state, base) => ({
		runningChild: runningChild(state, base),
		weights: weights?.every((weight) => typeIs(weight, "number")) ? ([...weights] as Array<number>) : undefined,
	}));

	const refill = (state: State, after: number): void => {
		for (const slot of $range(after + 1, after + bagSize)) state[slot] = false;
	};
	const tick: Tick = (board, agent, dt, state, base) => {
		const beforeBag = base + size - 1;
		let index = state[base + indexOffset] as number | false;
		let isWeighed = false;
		for (;;) {
			if (index === false) {
				if (weigh && !isWeighed) weigh(board, agent, state, beforeBag);
				isWeighed = true;
				index = draw(state, beforeBag);
			}
			const status = index === false ? "failure" : ticks[index](board, agent, dt, state, base);
			setRunning(state, base, status === "running" && index);
			if (status === "running") return status;
			if (status === "success" || !drawsAgain || index === false) {
				refill(state, beforeBag);
				return status;
			}
			index = false;
		}
	};

	return {
		tick,
		halt: (board, agent, state, base) => {
			refill(state, base + size - 1);
			halt(board, agent, state, base);
		},
		size: size + bagSize,
		resetsWhenIdle: false,
		peekResult,
	};
}

function defineDraw(kind: DrawKind, nodes: unknown, given: Weights | undefined): Definition {
	const children = definitionsOf(`bt.${kind}`, nodes, 1);
	const weights = given === undefined ? undefined : readWeights(`bt.${kind}`, given, children.size());
	return define({
		kind,
		canRun: false,
		acts: false,
		children,
		build: (builder, compiled) => build(builder, compiled, weights),
	});
}

export function random(nodes: ReadonlyArray<AnyNode>, weights?: Weights): Definition {
	return defineDraw("random", nodes, weights);
}

export function shuffle(nodes: ReadonlyArray<AnyNode>, weights?: Weights): Definition {
	return defineDraw("shuffle", nodes, weights);
}
