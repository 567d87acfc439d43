// Splits a child of a select into its gate, which is the condition that it begins with, and the rest. The select can
// then ask the condition without calling the child.
import type { Act, Tick } from "../../core/compiled";
import type { NodeBuilder, TreeNode } from "../../core/program";
import type { Status } from "../../types";
import { asAction, asCondition, DirectTest, withoutAliases } from "./leaves";
import { fuseSequence } from "./sequence";

/** A child of a fused select. Its fields hold false rather than nil, which Luau reads faster. */
export interface Branch {
	/** The condition that the child asks on entry. If that fails, the child fails and does nothing else. */
	readonly gate: DirectTest | false;
	/** Whether the gate is also asked on each tick while the child is running, as a guard's is. */
	readonly asksAgain: boolean;
	/** Ticks what follows the gate, or the whole child if it has no gate. */
	readonly tick: Tick;
	/** The user's function, if `tick` is that of a simple action. The select may call it directly. */
	readonly run: Act | false;
	readonly runId: number;
	/**
	 * For a sequence of a check and one more node, which `tick` ticks directly: the slot in which the select must note,
	 * for that sequence, that its second child is running.
	 */
	readonly sequenceOffset: number | false;
}

function succeed(): Status {
	return "success";
}

function ungated(treeNode: TreeNode): Branch {
	const { run = false, id: runId = 0 } = asAction(treeNode) ?? {};
	return { gate: false, asksAgain: false, tick: treeNode.compiled.tick, run, runId, sequenceOffset: false };
}

export function toBranch(builder: NodeBuilder, child: TreeNode): Branch {
	const whole = ungated(child);
	const condition = asCondition(child);
	if (condition) return { ...whole, gate: condition, tick: succeed };

	const { shape, id, children } = withoutAliases(child);
	if (shape?.is === "guard") {
		return { ...ungated(children[0]), gate: { test: shape.test, id }, asksAgain: true, tick: shape.body.tick };
	}
	const gate = asCondition(children[0]);
	if (gate && shape?.is === "reactiveSequence") return { ...whole, gate, asksAgain: true, tick: shape.tickFrom(2) };
	if (gate && shape?.is === "sequence") {
		if (children.size() !== 2) return { ...whole, gate, tick: fuseSequence(builder, shape, children, 2) };
		return { ...ungated(children[1]), gate, sequenceOffset: shape.indexOffset };
	}
	return whole;
}
