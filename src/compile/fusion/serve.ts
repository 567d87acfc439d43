//!native
//!optimize 2
// A serve that goes straight to its child until the first of its polls is due.
import type { Compiled } from "../../core/compiled";
import type { NodeBuilder } from "../../core/program";
import { Slot, State } from "../../core/state";
import { withoutAliases } from "./leaves";

/**
 * The polls are asked this much early, so that rounding cannot make one late. A poll that is not yet due does nothing.
 */
const MARGIN = 1e-6;

export function fuseServe(builder: NodeBuilder, plain: Compiled): Compiled {
	const { children } = builder.treeNode;
	const timers = new Array<(state: State) => number>();
	for (const index of $range(1, children.size() - 1)) {
		const { shape } = withoutAliases(children[index]);
		if (shape?.is !== "timer") return plain;
		timers.push(shape.dueAt);
	}
	const { tick, halt, size, resetsWhenIdle, peekResult } = plain;
	const tickChild = children[0].compiled.tick;
	const dueSlot = builder.allocate();
	builder.clearOnError(dueSlot);

	return {
		size,
		resetsWhenIdle,
		peekResult,
		tick: (board, agent, dt, state, base) => {
			const due = state[dueSlot] as number | false;
			if (due !== false) {
				if (state[Slot.Now] < due) return tickChild(board, agent, dt, state, base);
			}
			const status = tick(board, agent, dt, state, base);
			let soonest = math.huge;
			for (const dueAt of timers) soonest = math.min(soonest, dueAt(state));
			state[dueSlot] = soonest - MARGIN;
			return status;
		},
		halt: (board, agent, state, base) => {
			state[dueSlot] = false;
			halt(board, agent, state, base);
		},
	};
}
