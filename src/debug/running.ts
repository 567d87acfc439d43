// Finds the nodes that are running in a state.
import type { RunState } from "../agent/record";
import type { Position } from "../core/program";
import { Slot } from "../core/state";

/** The base of each running position, by id. Visits only the running path. */
export function findRunning(state: RunState): Map<number, number> {
	const program = state[Slot.Program];
	const bases = new Map<number, number>();
	const visit = ({ id, children, locate }: Position, base: number): void => {
		bases.set(id, base);
		for (const child of children) {
			const childBase = locate ? locate(state, base, child.index) : base;
			if (childBase !== undefined) visit(child, childBase);
		}
	};
	if (state[Slot.Status] === "running") visit(program.positions[0], program.base);
	return bases;
}
