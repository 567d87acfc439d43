//!native
//!optimize 2
// always: replaces its child's success or failure.
import { Definition, runsWithParent } from "../../core/program";
import { refuseValue } from "../../core/validate";
import { define } from "../../core/definition";
import { mapResult } from "../end-hook";

export function always(child: Definition, forced: "success" | "failure"): Definition {
	if (forced !== "success" && forced !== "failure") {
		refuseValue("node:always", "the status", '"success" or "failure"', forced);
	}
	return define({
		kind: "always",
		canRun: false,
		acts: false,
		children: [child],
		build: (builder, [compiled]) => {
			const { tick, halt, size, resetsWhenIdle } = compiled;
			builder.report(() => ({ forced }));
			builder.locateChildren(runsWithParent);
			return {
				halt,
				size,
				resetsWhenIdle,
				peekResult: mapResult(compiled, () => forced),
				tick: (board, agent, dt, state, base) =>
					tick(board, agent, dt, state, base) === "running" ? "running" : forced,
			};
		},
	});
}
