//!native
//!optimize 2
// select: ticks its children from the first, on every tick, until one does not fail. If another child was
// running, it is halted after the winner's tick.
import { column, indexed } from "../../core/column";
import type { Compiled, Tick } from "../../core/compiled";
import { define, definitionsOf } from "../../core/definition";
import type { Definition, SiteOf } from "../../core/program";
import type { AnyNode } from "../../types";
import { layOutContest } from "./contest";

function build(site: SiteOf<"select">, children: ReadonlyArray<Compiled>): Compiled {
	const contest = layOutContest(site, children);
	const { baseOf, decide, runningOffset, halt, size } = contest;
	const ticks = indexed(column(children, (child) => child.tick));
	site.offerShape({ is: "select", contest });

	const tick: Tick = (board, agent, dt, state, base) => {
		for (const [index, tickChild] of ticks) {
			const childBase = baseOf(state, base, index);
			const status = tickChild(board, agent, dt, state, childBase);
			if (status !== "failure") return decide(board, agent, state, base, index, childBase, status);
		}
		const running = state[base + runningOffset] as number | false;
		return running === false ? "failure" : decide(board, agent, state, base, running, 0, "failure");
	};
	return { tick, halt, size };
}

export function selectNode(nodes: ReadonlyArray<AnyNode>): Definition {
	return define({ kind: "select", children: definitionsOf("bt.select", nodes, 0), build });
}
