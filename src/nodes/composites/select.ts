//!native
//!optimize 2
// select: ticks its children from the first, on every tick, until one does not fail. If another child was
// running, it is halted after the winner's tick.
// priority: the same, but the running child is halted just before another acts (see core/preemption.ts).
import { column, indexed } from "../../core/column";
import type { Compiled, Tick } from "../../core/compiled";
import { define, definitionsOf } from "../../core/definition";
import type { Definition, NodeBuilderOf } from "../../core/program";
import type { AnyNode } from "../../types";
import { preempt } from "../../core/preemption";
import { layOutReactive } from "./reactive-layout";
import { endsUnless } from "./one-at-a-time";

function build(builder: NodeBuilderOf<"select" | "priority">, children: ReadonlyArray<Compiled>): Compiled {
	const slots = layOutReactive(builder, children, endsUnless("failure", children));
	const { baseOf, recordStatus, indexOffset, halt, size, peekResult } = slots;
	const ticks = indexed(column(children, (child) => child.tick));
	const tickChallenger = builder.treeNode.definition.preempts ? preempt(builder, halt) : undefined;
	builder.offerShape({ is: "select", slots, tickChallenger });

	const tick: Tick = (board, agent, dt, state, base) => {
		for (const [index, tickChild] of ticks) {
			const childBase = baseOf(state, base, index);
			const running = state[base + indexOffset];
			const status =
				tickChallenger && running !== false && running !== index
					? tickChallenger(tickChild, board, agent, dt, state, base, childBase)
					: tickChild(board, agent, dt, state, childBase);
			if (status !== "failure") return recordStatus(board, agent, state, base, index, childBase, status);
		}
		const running = state[base + indexOffset] as number | false;
		return running === false ? "failure" : recordStatus(board, agent, state, base, running, 0, "failure");
	};
	return { tick, halt, size, resetsWhenIdle: false, peekResult };
}

export function selectNode(nodes: ReadonlyArray<AnyNode>): Definition {
	return define({ kind: "select", canRun: false, acts: false, children: definitionsOf("bt.select", nodes, 0), build });
}

export function priority(nodes: ReadonlyArray<AnyNode>): Definition {
	return define({
		kind: "priority",
		canRun: false,
		acts: false,
		children: definitionsOf("bt.priority", nodes, 0),
		preempts: true,
		build,
	});
}
