//!native
//!optimize 2
// check: succeeds unless its condition returns false or nil.
import { Compiled, Condition, statelessLeaf, Test } from "../../core/compiled";
import { define } from "../../core/definition";
import type { Definition, NodeBuilder } from "../../core/program";
import { Slot } from "../../core/state";
import { checkFunction } from "../../core/validate";
import { labelOfCondition } from "../condition-labels";

export function buildCheck(builder: NodeBuilder, test: Test): Compiled {
	const { id } = builder.treeNode;
	builder.offerShape({ is: "condition", test });
	return statelessLeaf((board, agent, _dt, state) => {
		state[Slot.CurrentNode] = id;
		return test(board, agent) ? "success" : "failure";
	});
}

export function check(condition: Condition): Definition {
	checkFunction("bt.check", "the condition", condition);
	return define({
		kind: "check",
		canRun: false,
		acts: false,
		callback: condition,
		detail: labelOfCondition(condition as Test),
		build: (builder) => buildCheck(builder, condition as Test),
	});
}
