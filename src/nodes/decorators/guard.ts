//!native
//!optimize 2
// guard: asks its condition first on every tick. If that is false or nil, it halts a running child and fails.
import type { Condition, Test } from "../../core/compiled";
import type { Definition } from "../../core/program";
import { Slot } from "../../core/state";
import { refuse, refuseValue } from "../../core/validate";
import type { AnyNode } from "../../types";
import { define, DEFINITION, isNode } from "../../core/definition";
import { labelOfCondition } from "../condition-labels";
import { haltOnlyIfRunning } from "../running-slot";

export function guard(child: Definition, condition: Condition | AnyNode): Definition {
	const given = isNode(condition) ? condition[DEFINITION] : undefined;
	const comparison = given?.kind === "when" ? given.comparison : undefined;
	if (given && !comparison) {
		refuse(
			"node:guard",
			`the condition must be a function, or what bt.when returned; got a node of kind ${given.kind}`,
		);
	}
	if (!comparison && !typeIs(condition, "function")) {
		refuseValue("node:guard", "the condition", "a function, or what bt.when returned", condition);
	}
	const test = comparison?.test ?? (condition as Test);
	return define({
		kind: "guard",
		callback: comparison ? undefined : test,
		comparison,
		detail: labelOfCondition(test),
		children: [child],
		build: (builder, [compiled]) => {
			const { id } = builder.treeNode;
			const body = haltOnlyIfRunning(compiled);
			const { tick, halt } = body;
			builder.offerShape({ is: "guard", test, body });
			builder.report((_state, base) => ({ ...comparison?.fields, passing: base !== undefined }));
			return {
				...body,
				tick: (board, agent, dt, state, base) => {
					state[Slot.CurrentNode] = id;
					if (test(board, agent)) return tick(board, agent, dt, state, base);
					halt(board, agent, state, base);
					return "failure";
				},
			};
		},
	});
}
