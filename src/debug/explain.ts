// A context's tree as compact text for the output window.
import { contextOf } from "../agent/context";
import type { ContextRecord } from "../agent/record";
import { currentFault } from "../agent/reporting";
import { nameOf } from "../agent/registry";
import { currentNode } from "../agent/teardown";
import { describePath } from "../core/naming";
import type { Definition, TreeNode } from "../core/program";
import { Slot } from "../core/state";
import type { Context, TraceNode } from "../types";
import { takeNotes } from "./notes";
import { MAX_NAME_BYTES, outline } from "./outline";
import { findStalledThread } from "./running";
import { cleanText } from "./text";

function describeNode({ kind, tag, detail: fixed, case: key }: TraceNode, live?: string): string {
	const detail = live === undefined ? fixed : cleanText(live, MAX_NAME_BYTES);
	const name = tag !== undefined ? `"${tag}"` : detail !== undefined ? `${kind} ${detail}` : kind;
	return key === undefined ? name : `[${key}] ${name}`;
}

function describeContext(context: ContextRecord): string {
	const { [Slot.Inactive]: inactive, [Slot.Status]: status } = context.state;
	const failed = currentFault(context);
	if (failed) return `error at ${describePath(failed.treeNode)}`;
	if (inactive === "destroyed") return inactive;
	if (findStalledThread(context)) return `held up by a yield at ${describePath(currentNode(context))}`;
	return inactive === "paused" ? inactive : status || "idle";
}

/** Whether the node is a condition whose label says what it asks. Such a node is shown even when it is idle. */
function isKnownCondition({ kind, comparison, detail }: Definition): boolean {
	return comparison !== undefined || ((kind === "guard" || kind === "check") && detail !== undefined);
}

/** Returns the tags that start at this node, and the node that they name. Those share one line. */
function sharingALine(treeNode: TreeNode): Array<TreeNode> {
	return treeNode.definition.tag === undefined ? [treeNode] : [treeNode, ...sharingALine(treeNode.children[0])];
}

export function explain(given: Context): string {
	const context = contextOf("bt.explain", given);
	const { treeNodes } = context.state[Slot.Program];
	const nodes = outline(context, treeNodes[0].definition);
	const labelOf = (treeNode: TreeNode): string =>
		sharingALine(treeNode)
			.map(({ id, definition }) => describeNode(nodes[id - 1], definition.comparison?.describe(context.board)))
			.join(" ");
	const notes = takeNotes(context, (id) => labelOf(treeNodes[id - 1]));

	const unfolded = new Set<TreeNode>();
	for (const treeNode of treeNodes) {
		let step = notes[treeNode.id - 1].current ? treeNode : undefined;
		for (; step && !unfolded.has(step); step = step.parent) unfolded.add(step);
	}

	const isWorthALine = (treeNode: TreeNode): boolean =>
		sharingALine(treeNode).some(
			({ id, definition }) => notes[id - 1].text !== undefined || isKnownCondition(definition),
		);

	const lines = [`${nameOf(context)}: ${describeContext(context)}`];
	const write = (outermost: TreeNode, indent: string): void => {
		const named = sharingALine(outermost).pop()!;
		const said = [notes[named.id - 1].text ?? "", notes[outermost.id - 1].restarts ?? ""].filter((part) => part !== "");
		lines.push(indent + labelOf(outermost) + (said.isEmpty() ? "" : `: ${said.join(", ")}`));
		if (!unfolded.has(named)) return;

		let folded = 0;
		const writeFolded = (): void => {
			if (folded > 0) lines.push(`${indent}  ... ${folded} more`);
			folded = 0;
		};
		for (const child of named.children) {
			if (unfolded.has(child) || isWorthALine(child)) {
				writeFolded();
				write(child, `${indent}  `);
			} else {
				folded += 1;
			}
		}
		writeFolded();
	};
	write(treeNodes[0], "  ");
	return lines.join("\n");
}
