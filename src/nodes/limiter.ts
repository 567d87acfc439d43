//!native
//!optimize 2
// What cooldown, limit and throttle share: each keeps a record of how its child ended.
import type { Compiled, Result } from "../core/compiled";
import type { Site } from "../core/program";
import { numberAt, State } from "../core/state";
import { OnEnd, withEnding } from "./ending";

export interface Recording {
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

export function recordingEnds(site: Site, child: Compiled, record: OnEnd, haltsCount = false): Recording {
	const { peekResult } = child;
	if (!peekResult && !haltsCount) return { recorded: child, onResult: record };
	if (!peekResult || !site.isReused()) return { recorded: withEnding(site, child, record) };

	// Holds this place's base while it is running.
	const baseSlot = site.reserve();
	const places = site.share(site.position.definition, () => new Array<(state: State) => Result | undefined>());
	places.push((state) => {
		const base = numberAt(state, baseSlot);
		return base === undefined ? undefined : peekResult(state, base, math.huge);
	});
	const ending = withEnding(site, child, (board, agent, outcome, state, base) => {
		state[baseSlot] = false;
		record(board, agent, outcome, state, base);
	});
	const { tick } = ending;
	return {
		recorded: {
			...ending,
			tick: (board, agent, dt, state, base) => {
				const status = tick(board, agent, dt, state, base);
				if (status === "running") state[baseSlot] = base;
				return status;
			},
		},
		findUnrecorded: (state) => {
			if (state[baseSlot] !== false) return undefined;
			let results: Array<Result> | undefined;
			for (const peek of places) {
				const result = peek(state);
				if (result !== undefined) (results ??= []).push(result);
			}
			return results;
		},
	};
}
