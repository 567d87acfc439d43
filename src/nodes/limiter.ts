//!native
//!optimize 2
// What cooldown, limit and throttle share: each keeps a record of how its child ended.
import { Compiled, replaceTick, Result } from "../core/compiled";
import type { NodeBuilder } from "../core/program";
import { numberAt, State } from "../core/state";
import { OnEnd, withEndHook } from "./end-hook";

export interface EndRecorder {
	readonly recorded: Compiled;
	/**
	 * To be called when the child's tick gives a result. Absent if the child can also end between ticks, as a task
	 * does, or if halts count: `recorded` then reports every end itself.
	 */
	readonly onResult?: OnEnd;
	/**
	 * For a node that stands in several places, and is about to be entered in this one: the results that its tasks have
	 * in hand in the others. Those are not on record yet, and must close the gate all the same.
	 */
	readonly findUnrecorded?: (state: State) => ReadonlyArray<Result> | undefined;
}

export function recordEnds(builder: NodeBuilder, child: Compiled, record: OnEnd, haltsCount = false): EndRecorder {
	const { peekResult } = child;
	if (!peekResult && !haltsCount) return { recorded: child, onResult: record };
	if (!peekResult || !builder.isReused()) return { recorded: withEndHook(builder, child, record) };

	// Holds this place's base while it is running.
	const baseSlot = builder.allocate();
	const peeks = builder.share(builder.treeNode.definition, () => new Array<(state: State) => Result | undefined>());
	peeks.push((state) => {
		const base = numberAt(state, baseSlot);
		return base === undefined ? undefined : peekResult(state, base, math.huge);
	});
	const ending = withEndHook(builder, child, (board, agent, outcome, state, base) => {
		state[baseSlot] = false;
		record(board, agent, outcome, state, base);
	});
	const { tick } = ending;
	return {
		recorded: replaceTick(ending, (board, agent, dt, state, base) => {
			const status = tick(board, agent, dt, state, base);
			if (status === "running") state[baseSlot] = base;
			return status;
		}),
		findUnrecorded: (state) => {
			if (state[baseSlot] !== false) return undefined;
			let results: Array<Result> | undefined;
			for (const peek of peeks) {
				const result = peek(state);
				if (result !== undefined) (results ??= []).push(result);
			}
			return results;
		},
	};
}
