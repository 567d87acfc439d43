// Reads a select's child as a gate and what lies behind it, so that the select can ask without entering the child.
import type { Act, Tick } from "../../core/compiled";
import type { NodeBuilder, TreeNode } from "../../core/program";
import type { Status } from "../../types";
import { asAction, asCondition, DirectTest, withoutAliases } from "./leaves";
import { fuseSequence } from "./sequence";

/** Fields hold false rather than nil, which Luau reads faster. */
export interface Branch {
	/** A test that the child must pass when it is idle, or else it fails and does nothing. */
	readonly gate: DirectTest | false;
	/** The gate is also asked on each tick while the child is running, and halts it by failing. */
	readonly holds: boolean;
	/** What follows a passed gate, or the whole child if it has none. */
	readonly tick: Tick;
	/** Present if all that `tick` does is call this action. */
	readonly run: Act | false;
	readonly runId: number;
	/** Present if `tick` is the second of a sequence's two children: where that sequence keeps its running child. */
	readonly indexOffset: number | false;
}

function succeed(): Status {
	return "success";
}

function ungated(treeNode: TreeNode): Branch {
	const { run = false, id: runId = 0 } = asAction(treeNode) ?? {};
	return { gate: false, holds: false, tick: treeNode.compiled.tick, run, runId, indexOffset: false };
}

export function toBranch(builder: NodeBuilder, child: TreeNode): Branch {
	const whole = ungated(child);
	const condition = asCondition(child);
	if (condition) return { ...whole, gate: condition, tick: succeed };

	const { shape, id, children } = withoutAliases(child);
	if (shape?.is === "guard") {
		return { ...ungated(children[0]), gate: { test: shape.test, id }, holds: true, tick: shape.body.tick };
	}
	const gate = asCondition(children[0]);
	if (gate && shape?.is === "reactiveSequence") return { ...whole, gate, holds: true, tick: shape.tickFrom(2) };
	if (gate && shape?.is === "sequence") {
		if (children.size() !== 2) return { ...whole, gate, tick: fuseSequence(builder, shape, children, 2) };
		return { ...ungated(children[1]), gate, indexOffset: shape.indexOffset };
	}
	return whole;
}
