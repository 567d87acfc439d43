//!native
//!optimize 2
// reactiveSequence: ticks its children from the first, on every tick, until one does not succeed. If a later
// child was running, it is then halted.
import { column } from "../../core/column";
import type { Compiled, Tick } from "../../core/compiled";
import { define, definitionsOf } from "../../core/definition";
import type { Definition, NodeBuilderOf } from "../../core/program";
import type { AnyNode } from "../../types";
import { layOutReactive } from "./reactive-layout";
import { endsUnless } from "./one-at-a-time";

function build(builder: NodeBuilderOf<"reactiveSequence">, children: ReadonlyArray<Compiled>): Compiled {
	const { baseOf, recordStatus, indexOffset, halt, size, peekResult } = layOutReactive(
		builder,
		children,
		endsUnless("success", children),
	);
	const ticks = column(children, (child) => child.tick);
	const isStateless = column(children, (child) => child.size === 0);
	const count = children.size();

	const tickFrom =
		(first: number): Tick =>
		(board, agent, dt, state, base) => {
			const running = state[base + indexOffset];
			for (const index of $range(first, count)) {
				const childBase = isStateless[index] ? 0 : baseOf(state, base, index);
				const status = ticks[index](board, agent, dt, state, childBase);
				if (index === running) {
					if (status === "running") return status;
					recordStatus(board, agent, state, base, index, childBase, status);
					if (status === "failure") return status;
				} else if (status !== "success") {
					return recordStatus(board, agent, state, base, index, childBase, status);
				}
			}
			return "success";
		};

	builder.offerShape({ is: "reactiveSequence", tickFrom });
	return { tick: tickFrom(1), halt, size, resetsWhenIdle: false, peekResult };
}

export function reactiveSequence(nodes: ReadonlyArray<AnyNode>): Definition {
	return define({
		kind: "reactiveSequence",
		canRun: false,
		acts: false,
		children: definitionsOf("bt.reactiveSequence", nodes, 0),
		build,
	});
}
