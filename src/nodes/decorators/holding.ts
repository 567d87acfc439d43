//!native
//!optimize 2
// holding: calls `acquire` on entry, and fails if that gives false or nil. Otherwise it runs its child, and gives
// that value to `release` exactly once, after the child has ended.
import type { Compiled } from "../../core/compiled";
import { define } from "../../core/definition";
import { Definition, NodeBuilderOf, runsWithParent } from "../../core/program";
import { Slot } from "../../core/state";
import { checkFunction } from "../../core/validate";
import { findSiblingHalt } from "../../core/preemption";
import { withEndHook } from "../end-hook";

type Acquire = (board: unknown, agent: unknown) => unknown;
type ReleaseValue = (board: unknown, agent: unknown, value: defined) => void;

function build(builder: NodeBuilderOf<"holding">, child: Compiled, acquire: Acquire, release: ReleaseValue): Compiled {
	const { id } = builder.treeNode;
	const valueOffset = child.size + 1;
	const inner = withEndHook(builder, child, (board, agent, _outcome, state, base) => {
		const value = state[base + valueOffset] as defined;
		state[base + valueOffset] = false;
		release(board, agent, value);
	});
	const { tick, halt, resetsWhenIdle, peekResult, open } = inner;
	const haltRunningSibling = findSiblingHalt(builder);
	builder.locateChildren(runsWithParent);
	builder.report((_state, base) => ({ held: base !== undefined }));

	return {
		halt,
		resetsWhenIdle,
		peekResult,
		size: valueOffset + 1,
		tick: (board, agent, dt, state, base) => {
			if (state[base + valueOffset] === false) {
				if (haltRunningSibling) haltRunningSibling(board, agent, state);
				state[Slot.CurrentNode] = id;
				const value = acquire(board, agent);
				if (value === undefined || value === false) return "failure";
				// At once, since `acquire` may have stopped the context.
				state[base + valueOffset] = value;
				open(state, base);
			}
			return tick(board, agent, dt, state, base);
		},
	};
}

export function holding(child: Definition, acquire: Acquire, release: ReleaseValue): Definition {
	checkFunction("node:holding", "acquire", acquire);
	checkFunction("node:holding", "release", release);
	return define({
		kind: "holding",
		canRun: false,
		acts: true,
		callback: acquire,
		hooks: [
			["acquire", acquire],
			["release", release],
		],
		children: [child],
		build: (builder, [compiled]) => build(builder, compiled, acquire, release),
	});
}
