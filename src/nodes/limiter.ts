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
	 * The decorator must call this when the child's tick returns a result. It is absent if the child can also end between
	 * ticks, as a task does, or if halts count. `recorded` then records every end itself.
	 */
	readonly onResult?: OnEnd;
	/**
	 * For a limiter that the tree uses more than once: returns the pending results of its other uses. Those are not
	 * recorded yet, but must block this use from being entered.
	 */
	readonly findUnrecorded?: (state: State) => ReadonlyArray<Result> | undefined;
}

export function recordEnds(builder: NodeBuilder, child: Compiled, record: OnEnd, haltsCount = false): EndRecorder {
	const { peekResult } = child;
	if (!peekResult && !haltsCount) return { recorded: child, onResult: record };
	if (!peekResult || !builder.isReused()) return { recorded: withEndHook(builder, child, record) };

	// This slot holds the base of this use of the limiter, while it is running.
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
