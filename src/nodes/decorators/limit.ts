//!native
//!optimize 2
// limit: lets its child finish a number of times, and fails from then on.
import type { Compiled } from "../../core/compiled";
import { Definition, NodeBuilderOf, runsWithParent } from "../../core/program";
import { numberAt, State } from "../../core/state";
import { checkCount } from "../../core/validate";
import { define } from "../../core/definition";
import { recordEnds } from "../limiter";
import { interruptible } from "../running-slot";

function build(builder: NodeBuilderOf<"limit">, child: Compiled, times: number): Compiled {
	const slot = builder.allocateShared(1, { byName: true });
	const usedIn = (state: State): number => numberAt(state, slot) ?? 0;
	const { recorded, onResult, findUnrecorded } = recordEnds(builder, child, (_board, _agent, outcome, state) => {
		if (outcome !== "halted") state[slot] = usedIn(state) + 1;
	});
	const [inner, interrupt] = interruptible(recorded, builder.isReused());
	const { tick, halt, size, resetsWhenIdle, peekResult } = inner;
	builder.locateChildren(runsWithParent);
	builder.report((state) => ({ times, used: usedIn(state) }));

	return {
		halt,
		size,
		resetsWhenIdle,
		peekResult,
		tick: (board, agent, dt, state, base) => {
			if (usedIn(state) + (findUnrecorded?.(state)?.size() ?? 0) >= times) {
				interrupt?.(board, agent, state, base);
				return "failure";
			}
			const status = tick(board, agent, dt, state, base);
			if (status !== "running" && onResult) onResult(board, agent, status, state, base);
			return status;
		},
	};
}

export function limit(child: Definition, times: number): Definition {
	checkCount("node:limit", "times", times, 0);
	return define({
		kind: "limit",
		canRun: false,
		acts: false,
		children: [child],
		build: (builder, [compiled]) => build(builder, compiled, times),
	});
}
