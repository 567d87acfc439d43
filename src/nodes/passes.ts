//!native
//!optimize 2
// Bounds the passes that a loop makes in one tick, so that no tick hangs.
//
// A loop inside another node that `repeats` is ticked many times in one tick, and their passes would multiply. So an
// inner loop keeps the passes that it has left in a slot, which the outermost such node refills on each of its ticks.
import type { TreeNode, NodeBuilder } from "../core/program";
import type { State } from "../core/state";

const MAX_PASSES = 10_000;

export interface PassBudget {
	/** Returns the passes that the node may make now. Each of its ticks must begin with this. */
	readonly take: (state: State) => number;
	readonly giveBack: (state: State, passes: number) => void;
}

/** Returns the slots that hold the passes of the loops inside `outermost`. */
function slotsWithin(builder: NodeBuilder, outermost: TreeNode): Array<number> {
	const byLoop = builder.share(slotsWithin, () => new Map<TreeNode, Array<number>>());
	if (!byLoop.has(outermost)) byLoop.set(outermost, []);
	return byLoop.get(outermost)!;
}

function outermostLoopAround({ parent }: TreeNode): TreeNode | undefined {
	let outermost: TreeNode | undefined;
	for (let around = parent; around; around = around.parent) if (around.definition.repeats) outermost = around;
	return outermost;
}

export function limitPasses(builder: NodeBuilder): PassBudget {
	const outermost = outermostLoopAround(builder.treeNode);
	if (outermost) {
		const slot = builder.allocate();
		slotsWithin(builder, outermost).push(slot);
		return { take: (state) => state[slot] as number, giveBack: (state, passes) => (state[slot] = passes) };
	}
	const innerSlots = slotsWithin(builder, builder.treeNode);
	return {
		take: (state) => {
			for (const slot of innerSlots) state[slot] = MAX_PASSES;
			return MAX_PASSES;
		},
		giveBack: () => {},
	};
}
