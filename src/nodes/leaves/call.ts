//!native
//!optimize 2
// call: calls its function, and succeeds.
import { statelessLeaf } from "../../core/compiled";
import { define } from "../../core/definition";
import type { Definition } from "../../core/program";
import { Slot } from "../../core/state";
import { checkFunction } from "../../core/validate";
import { findSiblingHalt } from "../../core/preemption";

export function call(work: (board: unknown, agent: unknown) => void): Definition {
	checkFunction("bt.call", "the callback", work);
	return define({
		kind: "call",
		canRun: false,
		acts: true,
		callback: work,
		build: (builder) => {
			const { id } = builder.treeNode;
			const haltRunningSibling = findSiblingHalt(builder);
			return statelessLeaf((board, agent, _dt, state) => {
				if (haltRunningSibling) haltRunningSibling(board, agent, state);
				state[Slot.CurrentNode] = id;
				work(board, agent);
				return "success";
			});
		},
	});
}
