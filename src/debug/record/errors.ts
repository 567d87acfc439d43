// An error, as a trace has it.
import { hookOf, NodeFault } from "../../core/errors";
import type { TreeNode } from "../../core/program";
import type { TraceError } from "../../types";
import { cleanLines } from "../text";

const MAX_ERROR_BYTES = 2000;

/** An error that comes late, from a tree that has since been replaced, is put on the root. */
export function toTraceError(nodeFault: NodeFault, treeNodes: ReadonlyArray<TreeNode>): TraceError {
	const { id, definition } = nodeFault.treeNode;
	const { message, frames } = nodeFault.fault;
	const lines = frames.map(({ place, running }) => {
		const [name] = debug.info(running, "n");
		return name === "" ? place : `${place} function ${name}`;
	});
	return {
		node: (treeNodes[id - 1] as TreeNode | undefined)?.definition === definition ? id : 1,
		message: cleanLines(message, MAX_ERROR_BYTES),
		hook: hookOf(nodeFault),
		traceback: lines.isEmpty() ? undefined : cleanLines(lines.join("\n"), MAX_ERROR_BYTES),
	};
}
