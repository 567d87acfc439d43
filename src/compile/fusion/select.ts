//!native
//!optimize 2
// A select that asks its children's gates, and calls their actions, itself. Most children fail at the gate.
import { column, indexed } from "../../core/column";
import type { Test, Tick } from "../../core/compiled";
import { rejectStatus } from "../../core/errors";
import type { TreeNode } from "../../core/program";
import type { ReactiveSlots } from "../../core/shape";
import { Slot } from "../../core/state";
import type { Status } from "../../types";
import { toBranch } from "./branch";

export function fuseSelect(slots: ReactiveSlots, children: ReadonlyArray<TreeNode>): Tick {
	const { runningOffset, offsets, shift, recordStatus } = slots;
	const list = children.map(toBranch);
	const branches = column(list, (branch) => branch);
	const tests = indexed(column(list, ({ gate }) => gate && gate.test));
	const gateIds = column(list, ({ gate }) => (gate ? gate.id : 0));
	const halts = column(children, ({ compiled }) => compiled.halt);

	return (board, agent, dt, state, base) => {
		const runningSlot = base + runningOffset;
		let running = state[runningSlot] as number | false;
		// A local is read faster than an upvalue.
		const ids = gateIds;
		for (const [index, test] of tests) {
			if (index !== running) {
				if (test) {
					state[Slot.CurrentNode] = ids[index];
					if (!test(board, agent)) continue;
				}
				const branch = branches[index];
				const { run } = branch;
				let status: Status | undefined;
				if (run) {
					state[Slot.CurrentNode] = branch.runId;
					status = run(board, agent, dt);
					if (status === "success") {
						if (running === false) return status;
					} else if (status !== "running" && status !== "failure") {
						rejectStatus(status);
					}
				}
				let childBase = base + offsets[index];
				if (childBase === state[runningSlot + 1]) childBase += shift;
				status ??= branch.tick(board, agent, dt, state, childBase);
				if (status === "failure") {
					// Under a priority, this child may have had the running one halted.
					running = state[runningSlot] as number | false;
					continue;
				}
				if (status === "running") {
					if (branch.indexOffset !== false) state[childBase + branch.indexOffset] = 2;
				} else if (running === false) {
					return status;
				}
				return recordStatus(board, agent, state, base, index, childBase, status);
			}

			const branch = branches[index];
			const childBase = state[runningSlot + 1] as number;
			if (branch.holds) {
				state[Slot.CurrentNode] = ids[index];
				if (!(test as Test)(board, agent)) {
					halts[index](board, agent, state, childBase);
					continue;
				}
			}
			const status = branch.tick(board, agent, dt, state, childBase);
			if (status === "running") return status;
			if (branch.indexOffset !== false) state[childBase + branch.indexOffset] = false;
			if (status === "success") return recordStatus(board, agent, state, base, index, childBase, status);
		}
		return running === false ? "failure" : recordStatus(board, agent, state, base, running, 0, "failure");
	};
}
