//!native
//!optimize 2
// sequence: ticks its children from the running one, or else the first, until one does not succeed.
// memorySelect: the same, until one does not fail.
import { column } from "../../core/column";
import type { Compiled, Result, Tick } from "../../core/compiled";
import { define, definitionsOf } from "../../core/definition";
import type { Definition, NodeBuilderOf } from "../../core/program";
import type { AnyNode } from "../../types";
import { endsUnless, OneAtATime, oneAtATime } from "./one-at-a-time";

/** Returns the tick of a composite that goes on to its next child whenever a child returns `proceed`. */
export function tickInOrder(
	{ indexOffset, setRunning }: OneAtATime,
	children: ReadonlyArray<Compiled>,
	proceed: Result,
): Tick {
	const count = children.size();
	const ticks = column(children, (child) => child.tick);
	return (board, agent, dt, state, base) => {
		let from = state[base + indexOffset] as number | false;
		if (from === false) {
			from = 1;
		} else {
			const status = ticks[from](board, agent, dt, state, base);
			if (status === "running") return status;
			setRunning(state, base, false);
			if (status !== proceed) return status;
			from += 1;
		}
		for (const index of $range(from, count)) {
			const status = ticks[index](board, agent, dt, state, base);
			if (status === proceed) continue;
			if (status === "running") setRunning(state, base, index);
			return status;
		}
		return proceed;
	};
}

function build(builder: NodeBuilderOf<"sequence" | "memorySelect">, children: ReadonlyArray<Compiled>): Compiled {
	const proceed = builder.treeNode.definition.kind === "sequence" ? "success" : "failure";
	const slots = oneAtATime(builder, children, endsUnless(proceed, children));
	const { indexOffset, entryOffset, halt, size, peekResult, runningChild } = slots;
	builder.report((state, base) => ({ runningChild: runningChild(state, base) }));
	if (proceed === "success") builder.offerShape({ is: "sequence", indexOffset, entryOffset });
	return { tick: tickInOrder(slots, children, proceed), halt, size, resetsWhenIdle: false, peekResult };
}

export function sequence(nodes: ReadonlyArray<AnyNode>): Definition {
	return define({
		kind: "sequence",
		canRun: false,
		acts: false,
		children: definitionsOf("bt.sequence", nodes, 0),
		build,
	});
}

export function memorySelect(nodes: ReadonlyArray<AnyNode>): Definition {
	const children = definitionsOf("bt.memorySelect", nodes, 0);
	return define({ kind: "memorySelect", canRun: false, acts: false, children, build });
}
