//!native
//!optimize 2
// Under a priority or a utility, a node that acts first has the running child of that composite halted.
import type { Halt } from "../core/compiled";
import type { TreeNode, NodeBuilder } from "../core/program";

/** Filled in by the composite, which is built after the nodes beneath it. */
interface Preemption {
	/** Holds the composite's base, which may differ from one entry to the next. */
	readonly baseSlot: number;
	runningOffset: number;
	halt?: Halt;
}

function preemptionOf(builder: NodeBuilder, composite: TreeNode): Preemption {
	return builder.share<Preemption>(composite, () => ({ baseSlot: builder.allocate(), runningOffset: 0 }));
}

/** For a composite whose blueprint has `preempts`. */
export function preempt(builder: NodeBuilder, runningOffset: number, halt: Halt): void {
	const preemption = preemptionOf(builder, builder.treeNode);
	const { baseSlot } = preemption;
	preemption.runningOffset = runningOffset;
	preemption.halt = halt;
	builder.wrapTick((tick) => (board, agent, dt, state, base) => {
		state[baseSlot] = base;
		return tick(board, agent, dt, state, base);
	});
}

/** What a node must call just before it acts on the world, if it is beneath such a composite. */
export function findSiblingHalt(builder: NodeBuilder): Halt | undefined {
	const rivals = new Array<{ readonly preemption: Preemption; readonly index: number }>();
	for (let step = builder.treeNode; step.parent; step = step.parent) {
		if (step.parent.definition.preempts)
			rivals.push({ preemption: preemptionOf(builder, step.parent), index: step.index });
	}
	if (rivals.isEmpty()) return undefined;
	return (board, agent, state) => {
		for (const { preemption, index } of rivals) {
			const compositeBase = state[preemption.baseSlot] as number;
			const running = state[compositeBase + preemption.runningOffset];
			if (running !== false && running !== index) preemption.halt!(board, agent, state, compositeBase);
		}
	};
}

/** For a node that acts in each of its ticks. Returns whether it has a composite to make way in. */
export function declareActing(builder: NodeBuilder): boolean {
	const haltRunningSibling = findSiblingHalt(builder);
	if (!haltRunningSibling) return false;
	builder.wrapTick((tick) => (board, agent, dt, state, base) => {
		haltRunningSibling(board, agent, state, base);
		return tick(board, agent, dt, state, base);
	});
	return true;
}
