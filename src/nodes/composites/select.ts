//!native
//!optimize 2
// select: ticks its children from the first, on every tick, until one does not fail. If another child was
// running, it is halted after the winner's tick.
// priority: the same, but the running child is halted just before another acts (see ../acting.ts).
import { column, indexed } from "../../core/column";
import type { Compiled, Tick } from "../../core/compiled";
import { define, definitionsOf } from "../../core/definition";
import type { Definition, SiteOf } from "../../core/program";
import type { AnyNode } from "../../types";
import { preempt } from "../acting";
import { layOutContest } from "./contest";
import { endsUnless } from "./one-at-a-time";

function build(site: SiteOf<"select" | "priority">, children: ReadonlyArray<Compiled>): Compiled {
	const contest = layOutContest(site, children, endsUnless("failure", children));
	const { baseOf, decide, runningOffset, halt, size, peekResult } = contest;
	const ticks = indexed(column(children, (child) => child.tick));
	site.offerShape({ is: "select", contest });
	if (site.position.definition.preempts) preempt(site, runningOffset, halt);

	const tick: Tick = (board, agent, dt, state, base) => {
		for (const [index, tickChild] of ticks) {
			const childBase = baseOf(state, base, index);
			const status = tickChild(board, agent, dt, state, childBase);
			if (status !== "failure") return decide(board, agent, state, base, index, childBase, status);
		}
		const running = state[base + runningOffset] as number | false;
		return running === false ? "failure" : decide(board, agent, state, base, running, 0, "failure");
	};
	return { tick, halt, size, peekResult };
}

export function selectNode(nodes: ReadonlyArray<AnyNode>): Definition {
	return define({ kind: "select", children: definitionsOf("bt.select", nodes, 0), build });
}

export function priority(nodes: ReadonlyArray<AnyNode>): Definition {
	return define({ kind: "priority", children: definitionsOf("bt.priority", nodes, 0), preempts: true, build });
}
