// An error, as a trace has it.
import { hookOf, PlacedFault } from "../../core/errors";
import type { TraceError } from "../../types";
import { cleanLines } from "../text";

const MAX_ERROR_BYTES = 2000;

export function toTraceError(placed: PlacedFault): TraceError {
	const { message, frames } = placed.fault;
	const lines = frames.map(({ place, running }) => {
		const [name] = debug.info(running, "n");
		return name === "" ? place : `${place} function ${name}`;
	});
	return {
		node: placed.position.id,
		message: cleanLines(message, MAX_ERROR_BYTES),
		hook: hookOf(placed),
		traceback: lines.isEmpty() ? undefined : cleanLines(lines.join("\n"), MAX_ERROR_BYTES),
	};
}
