//!native
//!optimize 2
// holding: calls `acquire` on entry, and fails if that gives false or nil. Otherwise it runs its child, and gives
// that value to `release` exactly once, after the child has ended.
import type { Compiled } from "../../core/compiled";
import { define } from "../../core/definition";
import type { Definition, NodeBuilderOf } from "../../core/program";
import { Slot } from "../../core/state";
import { checkFunction } from "../../core/validate";
import { declareActing } from "../acting";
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
	const { tick, open } = inner;
	declareActing(builder);
	builder.report((_state, base) => ({ held: base !== undefined }));

	return {
		...inner,
		size: valueOffset + 1,
		tick: (board, agent, dt, state, base) => {
			if (state[base + valueOffset] === false) {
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
		callback: acquire,
		hooks: [
			["acquire", acquire],
			["release", release],
		],
		children: [child],
		build: (builder, [compiled]) => build(builder, compiled, acquire, release),
	});
}
