// Finds the callbacks that a parent can call in place of a child's tick. Each comes with the id of its tree node, which
// the parent must write to Slot.CurrentNode.
import type { Act, Test } from "../../core/compiled";
import type { TreeNode } from "../../core/program";

export interface DirectTest {
	readonly test: Test;
	readonly id: number;
}

export interface DirectAction {
	readonly run: Act;
	readonly id: number;
}

export function withoutAliases(treeNode: TreeNode): TreeNode {
	return treeNode.shape?.is === "alias" ? withoutAliases(treeNode.children[0]) : treeNode;
}

export function asCondition(treeNode: TreeNode | undefined): DirectTest | undefined {
	if (!treeNode) return undefined;
	const { shape, id } = withoutAliases(treeNode);
	return shape?.is === "condition" ? { test: shape.test, id } : undefined;
}

export function asAction(treeNode: TreeNode): DirectAction | undefined {
	const { shape, id } = withoutAliases(treeNode);
	return shape?.is === "action" ? { run: shape.run, id } : undefined;
}

/** Returns the condition under this node, if this node is an `invert` of one. */
export function asInvertedCondition(treeNode: TreeNode): DirectTest | undefined {
	const { shape, children } = withoutAliases(treeNode);
	return shape?.is === "inverse" ? asCondition(children[0]) : undefined;
}
