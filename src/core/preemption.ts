//!native
//!optimize 2
// Preemption: a `priority` or a `utility` halts its running child just before a node in another child acts.
//
// The composite cannot know in advance whether a child will act, since its checks may fail first. So it marks the state
// while it ticks any child but the running one, and a node that is about to act looks for that mark.
import type { Halt, TickChallenger } from "./compiled";
import type { NodeBuilder, TreeNode } from "./program";
import type { State } from "./state";

export type SiblingHalt = (board: unknown, agent: unknown, state: State) => void;

interface Preemptor {
	/** Holds the composite's base while it is ticking a challenger. Its descendants otherwise find false there. */
	readonly baseSlot: number;
	/** Set when the composite is built, which is after the nodes beneath it. */
	halt?: Halt;
}

/** The slot is cleared after an error, which may have cut short the tick that would have reset it. */
function allocateMark(builder: NodeBuilder): number {
	const slot = builder.allocate();
	builder.clearOnError(slot);
	return slot;
}

/** Composites at one level of nesting share a slot, since no two of them can be inside their ticks at once. */
function preemptorOf(builder: NodeBuilder, composite: TreeNode): Preemptor {
	return builder.share<Preemptor>(composite, () => {
		let level = 0;
		for (let above = composite.parent; above; above = above.parent) if (above.definition.preempts) level += 1;
		const slotsByLevel = builder.share(preemptorOf, () => new Map<number, number>());
		if (!slotsByLevel.has(level)) slotsByLevel.set(level, allocateMark(builder));
		return { baseSlot: slotsByLevel.get(level)! };
	});
}

/** Returns the composites that preempt at or above the node that is being built, innermost first. */
function findPreemptors(builder: NodeBuilder): Array<Preemptor> {
	const preemptors = new Array<Preemptor>();
	for (let step: TreeNode | undefined = builder.treeNode; step; step = step.parent) {
		if (step.definition.preempts) preemptors.push(preemptorOf(builder, step));
	}
	return preemptors;
}

/**
 * Returns the slot that is true while any composite of the tree is ticking a challenger, so that one read answers for
 * all of them. Returns false if no composite at or above this node preempts.
 */
export function findChallengeSlot(builder: NodeBuilder): number | false {
	return !findPreemptors(builder).isEmpty() && builder.share(findChallengeSlot, () => allocateMark(builder));
}

/** For a composite whose spec has `preempts`. `halt` must halt its running child, and do nothing if there is none. */
export function preempt(builder: NodeBuilder, halt: Halt): TickChallenger {
	const preemptor = preemptorOf(builder, builder.treeNode);
	preemptor.halt = halt;
	const { baseSlot } = preemptor;
	const challengeSlot = findChallengeSlot(builder) as number;
	return (tick, board, agent, dt, state, base, childBase) => {
		const wasChallenging = state[challengeSlot];
		state[challengeSlot] = true;
		state[baseSlot] = base;
		const status = tick(board, agent, dt, state, childBase);
		state[challengeSlot] = wasChallenging;
		state[baseSlot] = false;
		return status;
	};
}

/**
 * Returns a function that halts the running branch of each `priority` or `utility` above this node, or nil if there is
 * no such composite. A node that acts calls it on entry. Later ticks need not, since its own branch is then the running one.
 */
export function findSiblingHalt(builder: NodeBuilder): SiblingHalt | undefined {
	const challengeSlot = findChallengeSlot(builder);
	if (challengeSlot === false) return undefined;
	const preemptors = findPreemptors(builder);
	return (board, agent, state) => {
		if (state[challengeSlot] === false) return;
		for (const { baseSlot, halt } of preemptors) {
			const base = state[baseSlot] as number | false;
			if (base !== false) halt!(board, agent, state, base);
		}
	};
}
