//!native
//!optimize 2
// loop: repeats its child until it fails. With a count it goes round within the tick, and succeeds after that
// many passes. Without one it makes one pass a tick.
import type { Compiled, Tick } from "../../core/compiled";
import { tickTime } from "../../core/owner";
import type { Definition, NodeBuilder, NodeBuilderOf } from "../../core/program";
import { numberAt } from "../../core/state";
import { checkCount } from "../../core/validate";
import type { Status } from "../../types";
import { define } from "../../core/definition";
import { haltAndClear, locateByFirstSlot, noteStatus } from "../running-slot";
import { mapResult } from "../end-hook";
import { limitPasses } from "../passes";

/** The result of a pass that ends a counted loop early, if any does. */
export type StopOn = "success" | "failure" | undefined;

function buildEndless(builder: NodeBuilder, child: Compiled): Compiled {
	const { tick, size, resetsWhenIdle } = child;
	locateByFirstSlot(builder, child);
	return {
		tick: (board, agent, dt, state, base) => {
			const status = tick(board, agent, dt, state, base);
			if (status === "running") {
				if (state[base + size] === false) state[base + size] = tickTime(state);
				return status;
			}
			state[base + size] = false;
			return status === "failure" ? status : "running";
		},
		halt: haltAndClear(child, 1),
		size: size + 1,
		resetsWhenIdle,
		peekResult: mapResult(child, (result) => (result === "failure" ? result : undefined)),
	};
}

/** Its own slots hold the time at which the running child was entered, and the count of completed passes. */
function buildCounted(builder: NodeBuilderOf<"loop">, child: Compiled, times: number, stopOn: StopOn): Compiled {
	const { tick: tickChild, size, resetsWhenIdle } = child;
	locateByFirstSlot(builder, child);
	const { take, giveBack } = limitPasses(builder);
	builder.report((state, base) => ({
		times,
		iteration: base === undefined ? 0 : (numberAt(state, base + size + 1) ?? 0),
	}));

	const tick: Tick = (board, agent, dt, state, base) => {
		let passesLeft = take(state);
		let completed = numberAt(state, base + size + 1) ?? 0;
		let status: Status = stopOn === "success" ? "failure" : "success";

		while (completed < times) {
			if (passesLeft === 0) {
				status = "running";
				break;
			}
			passesLeft -= 1;
			status = tickChild(board, agent, dt, state, base);
			noteStatus(state, base + size, status);
			if (status === "running" || status === stopOn) break;
			completed += 1;
		}
		giveBack(state, passesLeft);
		state[base + size + 1] = status === "running" && completed;
		return status;
	};

	return {
		tick,
		halt: haltAndClear(child, 2),
		size: size + 2,
		resetsWhenIdle,
		peekResult: mapResult(child, (result, state, base) =>
			result === stopOn || (numberAt(state, base + size + 1) ?? 0) + 1 >= times ? result : undefined,
		),
	};
}

/**
 * A loop that ends after `times` passes, or at a pass that returns `stopOn`. It returns the result of its last pass.
 */
export function countedLoop(child: Definition, times: number, stopOn: StopOn): Definition {
	return define({
		kind: "loop",
		canRun: true,
		acts: false,
		children: [child],
		repeats: true,
		build: (builder, [compiled]) => buildCounted(builder, compiled, times, stopOn),
	});
}

export function loop(child: Definition, count = math.huge): Definition {
	checkCount("node:loop", "the count", count, 0);
	if (count < math.huge) return countedLoop(child, count, "failure");
	return define({
		kind: "loop",
		canRun: true,
		acts: false,
		children: [child],
		build: (builder, [compiled]) => buildEndless(builder, compiled),
	});
}
