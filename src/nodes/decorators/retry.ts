//!native
//!optimize 2
// retry: halts a child that has failed and tries it again, one attempt a tick, until the attempts run out.
import type { Compiled } from "../../core/compiled";
import { tickTime } from "../../core/owner";
import type { Definition, NodeBuilderOf } from "../../core/program";
import { numberAt, State } from "../../core/state";
import { checkCount } from "../../core/validate";
import { define } from "../../core/definition";
import { haltAndClear, locateByFirstSlot } from "../running-slot";
import { mapResult } from "../end-hook";

/** Its own slots hold the time at which the running child was entered, and the count of failed attempts. */
function build(builder: NodeBuilderOf<"retry">, child: Compiled, times: number): Compiled {
	const { tick, halt, size, resetsWhenIdle, peekResult } = child;
	const failedIn = (state: State, base: number): number => numberAt(state, base + size + 1) ?? 0;
	locateByFirstSlot(builder, child);
	builder.report((state, base) => ({
		times: times < math.huge ? times : undefined,
		attempt: base === undefined ? 0 : failedIn(state, base),
	}));

	return {
		tick: (board, agent, dt, state, base) => {
			const pendingResult = peekResult?.(state, base, math.huge);
			let status = tick(board, agent, dt, state, base);
			if (status === "running") {
				if (state[base + size] === false) state[base + size] = tickTime(state);
				return status;
			}
			state[base + size] = false;
			// If a task has succeeded and a guard above it now fails, the work is done and must not be tried again.
			if (pendingResult === "success") status = pendingResult;
			if (status === "failure") {
				halt(board, agent, state, base);
				const failed = failedIn(state, base) + 1;
				if (failed < times) {
					state[base + size + 1] = failed;
					return "running";
				}
			}
			state[base + size + 1] = false;
			return status;
		},
		halt: haltAndClear(child, 2),
		size: size + 2,
		resetsWhenIdle,
		peekResult: mapResult(child, (result, state, base) =>
			result === "success" || failedIn(state, base) + 1 >= times ? result : undefined,
		),
	};
}

export function retry(child: Definition, times = math.huge): Definition {
	checkCount("node:retry", "times", times, 1);
	return define({
		kind: "retry",
		canRun: true,
		acts: false,
		children: [child],
		build: (builder, [compiled]) => build(builder, compiled, times),
	});
}
