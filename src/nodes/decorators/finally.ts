// finally: calls its function once each time its child ends, however it ends.
import { define } from "../../core/definition";
import { Definition, runsWithParent } from "../../core/program";
import { checkFunction } from "../../core/validate";
import type { Outcome } from "../../types";
import { withEndHook } from "../end-hook";

export function withFinally(
	child: Definition,
	onEnd: (board: unknown, agent: unknown, outcome: Outcome) => void,
): Definition {
	checkFunction("node:finally", "the callback", onEnd);
	return define({
		kind: "finally",
		canRun: false,
		acts: false,
		callback: onEnd,
		children: [child],
		build: (builder, [compiled]) => {
			builder.locateChildren(runsWithParent);
			return withEndHook(builder, compiled, (board, agent, outcome) => onEnd(board, agent, outcome));
		},
	});
}
