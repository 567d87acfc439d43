//!native
//!optimize 2
// invert: swaps its child's success and failure.
import { Definition, runsWithParent } from "../../core/program";
import type { Result } from "../../core/compiled";
import { define } from "../../core/definition";
import { mapResult } from "../end-hook";

function opposite(result: Result): Result {
	return result === "success" ? "failure" : "success";
}

export function invert(child: Definition): Definition {
	return define({
		kind: "invert",
		canRun: false,
		acts: false,
		children: [child],
		build: (builder, [compiled]) => {
			const { tick, halt, size, resetsWhenIdle } = compiled;
			builder.offerShape({ is: "inverse" });
			builder.locateChildren(runsWithParent);
			return {
				halt,
				size,
				resetsWhenIdle,
				peekResult: mapResult(compiled, opposite),
				tick: (board, agent, dt, state, base) => {
					const status = tick(board, agent, dt, state, base);
					return status === "running" ? status : opposite(status);
				},
			};
		},
	});
}
