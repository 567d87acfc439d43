//!native
//!optimize 2
// A sequence that makes its checks and calls its actions itself.
import { column } from "../../core/column";
import type { Tick } from "../../core/compiled";
import { rejectStatus } from "../../core/errors";
import { tickTime } from "../../core/owner";
import type { TreeNode } from "../../core/program";
import type { SequenceShape } from "../../core/shape";
import { Slot } from "../../core/state";
import type { Status } from "../../types";
import { asAction, asCondition, asInvertedCondition, DirectTest } from "./leaves";

/** When it is idle, it begins at child `first`. */
export function fuseSequence(
	{ indexOffset, entryOffset }: SequenceShape,
	children: ReadonlyArray<TreeNode>,
	first: number,
): Tick {
	const count = children.size();
	const ticks = column(children, ({ compiled }) => compiled.tick);
	const conditionOf = (child: TreeNode): DirectTest | undefined => asCondition(child) ?? asInvertedCondition(child);
	const tests = column(children, (child) => conditionOf(child)?.test);
	const isInverted = column(children, (child) => asInvertedCondition(child) !== undefined);
	const runs = column(children, (child) => asAction(child)?.run);
	const ids = column(children, (child) => (conditionOf(child) ?? asAction(child) ?? child).id);

	return (board, agent, dt, state, base) => {
		let from = state[base + indexOffset] as number | false;
		let status: Status;
		if (from === false) {
			from = first;
		} else {
			status = ticks[from](board, agent, dt, state, base);
			if (status === "running") return status;
			state[base + indexOffset] = false;
			if (entryOffset !== false) state[base + entryOffset] = false;
			if (status === "failure") return status;
			from += 1;
		}
		for (const index of $range(from, count)) {
			const test = tests[index];
			if (test) {
				state[Slot.CurrentNode] = ids[index];
				if (!test(board, agent) === isInverted[index]) continue;
				return "failure";
			}
			const run = runs[index];
			if (run) {
				state[Slot.CurrentNode] = ids[index];
				status = run(board, agent, dt);
			} else {
				status = ticks[index](board, agent, dt, state, base);
			}
			if (status === "success") continue;
			if (status === "running") {
				state[base + indexOffset] = index;
				if (entryOffset !== false) state[base + entryOffset] = tickTime(state);
			} else if (status !== "failure") {
				rejectStatus(status);
			}
			return status;
		}
		return "success";
	};
}
