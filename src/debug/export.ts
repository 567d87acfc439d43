// A recording as data that is ready for JSON.
import { contextOf } from "../agent/context";
import { rootDefinition } from "../agent/program-choice";
import type { ContextRecord } from "../agent/record";
import { nameOf } from "../agent/roster";
import { refuse } from "../core/validate";
import type { Context, Trace, TraceTick } from "../types";
import { TraceFormat } from "../types/constants";
import { MAX_NAME_BYTES, outline } from "./outline";
import { recorderOf } from "./recorder";
import { cleanText } from "./text";

export function toTrace(context: ContextRecord, ticks: ReadonlyArray<TraceTick>): Trace {
	const root = recorderOf(context)?.root ?? rootDefinition(context);
	const name = cleanText(nameOf(context), MAX_NAME_BYTES);
	return { format: TraceFormat.Name, version: TraceFormat.Version, name, nodes: outline(context, root), ticks };
}

/** The recorder shares rows between ticks, and the caller may change what it gets. */
function deepCopy<T>(value: T): T {
	if (!typeIs(value, "table")) return value;
	const copy = table.clone(value) as unknown as Map<unknown, unknown>;
	for (const [key, member] of copy) copy.set(key, deepCopy(member));
	return copy as T;
}

export function exportTrace(given: Context): Trace {
	const context = contextOf("bt.export", given);
	const recorder = recorderOf(context);
	if (!recorder) refuse("bt.export", `${nameOf(context)} has no recording. Call ctx:trace() first`);
	return toTrace(context, deepCopy(recorder.since(0)));
}
