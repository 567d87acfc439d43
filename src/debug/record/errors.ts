// An error, as a trace has it.
import { hookOf, NodeFault } from "../../core/errors";
import type { TraceError } from "../../types";
import { cleanLines } from "../text";

const MAX_ERROR_BYTES = 2000;

export function toTraceError(nodeFault: NodeFault): TraceError {
	const { message, frames } = nodeFault.fault;
	const lines = frames.map(({ place, running }) => {
		const [name] = debug.info(running, "n");
		return name === "" ? place : `${place} function ${name}`;
	});
	return {
		node: nodeFault.treeNode.id,
		message: cleanLines(message, MAX_ERROR_BYTES),
		hook: hookOf(nodeFault),
		traceback: lines.isEmpty() ? undefined : cleanLines(lines.join("\n"), MAX_ERROR_BYTES),
	};
}
