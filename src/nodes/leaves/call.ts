//!native
//!optimize 2
// call: calls its function, and succeeds.
import { doNothing } from "../../core/compiled";
import { define } from "../../core/definition";
import type { Definition } from "../../core/program";
import { Slot } from "../../core/state";
import { checkFunction } from "../../core/validate";
import { declareActing } from "../acting";

export function call(work: (board: unknown, agent: unknown) => void): Definition {
	checkFunction("bt.call", "the callback", work);
	return define({
		kind: "call",
		callback: work,
		build: (builder) => {
			const { id } = builder.treeNode;
			declareActing(builder);
			return {
				tick: (board, agent, _dt, state) => {
					state[Slot.CurrentNode] = id;
					work(board, agent);
					return "success";
				},
				halt: doNothing,
				size: 0,
				instant: true,
			};
		},
	});
}
