// Errors from user code, caught with their traceback.
import { describeThrown, describeValue } from "./naming";
import type { Position } from "./program";

/** An error as it was thrown. It can be thrown again later without losing its traceback. */
export class Fault {
	constructor(
		readonly message: string,
		readonly traceback: string,
		/** The script and line that threw it. */
		readonly origin: string,
	) {}
}

export interface PlacedFault {
	readonly fault: Fault;
	readonly position: Position;
}

/** Thrown to unwind a tick whose context was stopped. It is not an error. */
export const INTERRUPTED = new Fault("the context was stopped", "", "");

/** The nearest line of Luau beneath `capture`. */
function findOrigin(): string {
	for (let level = 3; ; level++) {
		const [source, line] = debug.info(level, "sl") as LuaTuple<[string | undefined, number]>;
		if (source === undefined) return "";
		if (line > 0) return `${source}:${line}`;
	}
}

/** The handler for `xpcall`. */
export function capture(thrown: unknown): Fault {
	if (typeIs(thrown, "table") && getmetatable(thrown) === Fault) return thrown as Fault;
	return new Fault(describeThrown(thrown), debug.traceback(undefined, 2), findOrigin());
}

export function rejectStatus(value: unknown, expected = '"success", "failure" or "running"'): never {
	error(`returned ${describeValue(value)}; expected ${expected}`, 0);
}
