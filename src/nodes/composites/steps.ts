//!native
//!optimize 2
// steps: a sequence that keeps its place through a halt. The interrupted child starts afresh, and earlier ones are
// not repeated. It forgets on success, failure, an error and a stop.
import type { Compiled } from "../../core/compiled";
import { define, definitionsOf } from "../../core/definition";
import type { Definition, NodeBuilderOf } from "../../core/program";
import { numberAt } from "../../core/state";
import type { AnyNode } from "../../types";
import { endsUnless, oneAtATime } from "./one-at-a-time";
import { tickInOrder } from "./sequence";

function build(builder: NodeBuilderOf<"steps">, children: ReadonlyArray<Compiled>): Compiled {
	const slots = oneAtATime(builder, children, endsUnless("success", children));
	const { indexOffset, setRunning, halt, size, peekResult, runningChild } = slots;
	const tick = tickInOrder(slots, children, "success");
	const resumeSlot = builder.allocate();
	builder.clearOnError(resumeSlot);
	builder.report((state, base) => ({
		runningChild: runningChild(state, base),
		resumesAt: numberAt(state, resumeSlot),
	}));

	return {
		tick: (board, agent, dt, state, base) => {
			const resumeAt = state[resumeSlot] as number | false;
			if (resumeAt !== false) {
				// The halt freed that child's slots, so ticking it as the running child enters it afresh.
				setRunning(state, base, resumeAt);
				state[resumeSlot] = false;
			}
			return tick(board, agent, dt, state, base);
		},
		halt: (board, agent, state, base) => {
			const running = numberAt(state, base + indexOffset);
			if (running === undefined) return;
			// A task that has finished must not be done again, so a pending success moves the place on to the next child.
			const result = children[running - 1].peekResult?.(state, base, math.huge);
			if (result === undefined) state[resumeSlot] = running;
			else if (result === "success" && running < children.size()) state[resumeSlot] = running + 1;
			halt(board, agent, state, base);
		},
		size,
		resetsWhenIdle: false,
		peekResult,
	};
}

export function steps(nodes: ReadonlyArray<AnyNode>): Definition {
	return define({ kind: "steps", canRun: false, acts: false, children: definitionsOf("bt.steps", nodes, 0), build });
}
