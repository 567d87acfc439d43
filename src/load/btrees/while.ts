// BTrees' While: runs its first child, and fails if that fails. Then it runs the second, and succeeds if that succeeds.
// Otherwise it goes round: within the tick until its count runs out, or with no count once a tick.
import type { Compiled, Tick } from "../../core/compiled";
import { define } from "../../core/definition";
import type { Definition, NodeBuilderOf } from "../../core/program";
import { numberAt } from "../../core/state";
import { oneAtATime } from "../../nodes/composites/one-at-a-time";
import { limitPasses } from "../../nodes/passes";
import type { Status } from "../../types";

const [CONDITION, BODY] = [1, 2];

function endsIt(result: Status, index: number): boolean {
	return result === (index === CONDITION ? "failure" : "success");
}

/** Its last slot holds the count of rounds that it has completed. */
function build(
	builder: NodeBuilderOf<"while">,
	children: ReadonlyArray<Compiled>,
	times: number | undefined,
): Compiled {
	const { indexOffset, setRunning, halt, size, peekResult, runningChild } = oneAtATime(builder, children, endsIt);
	const { take, giveBack } = limitPasses(builder);
	builder.report((state, base) => ({
		runningChild: runningChild(state, base),
		times,
		iteration: base === undefined ? 0 : (numberAt(state, base + size) ?? 0),
	}));

	const tick: Tick = (board, agent, dt, state, base) => {
		let passesLeft = take(state);
		let rounds = numberAt(state, base + size) ?? 0;
		let index = numberAt(state, base + indexOffset) ?? CONDITION;
		let status: Status = "running";
		while (passesLeft > 0) {
			status = children[index - 1].tick(board, agent, dt, state, base);
			setRunning(state, base, status === "running" && index);
			if (status === "running" || endsIt(status, index)) break;
			if (index === BODY && ++rounds === times) break;
			status = "running";
			if (index === BODY && times === undefined) break;
			if (index === BODY) passesLeft -= 1;
			index = index === BODY ? CONDITION : BODY;
		}
		giveBack(state, passesLeft);
		state[base + size] = status === "running" && rounds;
		return status;
	};
	return {
		tick,
		halt: (board, agent, state, base) => {
			state[base + size] = false;
			halt(board, agent, state, base);
		},
		size: size + 1,
		resetsWhenIdle: false,
		peekResult,
	};
}

export function whileNode(children: ReadonlyArray<Definition>, times: number | undefined): Definition {
	return define({
		kind: "while",
		canRun: true,
		acts: false,
		children,
		repeats: true,
		build: (builder, compiled) => build(builder, compiled, times),
	});
}
