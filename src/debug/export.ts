// Recordings as data that is ready for JSON, and small enough for the viewer to open.
import { contextOf, isContext } from "../agent/context";
import { nameOf } from "../agent/registry";
import { checkList, refuse } from "../core/validate";
import type { Context, Trace } from "../types";
import { TraceFormat } from "../types/constants";
import type { Recorder } from "./record/recorder";
import { SceneryOutline } from "./scenery";
import { TraceWriter } from "./trace-writer";
import { recorderOf } from "./tracing";

const WHERE = "bt.export";
/** An export stays below the viewer's limit, since another JSON encoder may write the same data a little longer. */
const MAX_BYTES = TraceFormat.MaxBytes * 0.75;
const TOO_LARGE = `the trees and names alone take more than ${MAX_BYTES / 2 ** 20} MB as JSON. Export fewer contexts`;

function findRecorders(given: unknown): Array<Recorder> {
	if (isContext(given) || !typeIs(given, "table")) {
		const context = contextOf(WHERE, given);
		return [recorderOf(context) ?? refuse(WHERE, `${nameOf(context)} has no recording. Call ctx:trace() first`)];
	}
	checkList(WHERE, "contexts", given);
	const contexts = (given as Array<defined>).map((context) => contextOf(WHERE, context));
	const recorders = [...new Set(contexts.mapFiltered(recorderOf))];
	if (recorders.isEmpty()) refuse(WHERE, "no context in the list has a recording. Call bt.traceAll() first");
	return recorders.sort((a, b) => a.recording.id < b.recording.id);
}

export function exportTrace(given: Context | ReadonlyArray<Context>): Trace {
	const recorders = findRecorders(given);
	const writer = new TraceWriter(MAX_BYTES, new SceneryOutline());
	for (const { context, recording } of recorders) {
		if (writer.addTree(context, recording.root) === undefined) refuse(WHERE, TOO_LARGE);
	}
	for (const [number, recorder] of ipairs(recorders)) {
		const { recording } = recorder;
		const span = { first: recording.traceBuffer.firstTick(), last: recording.traceBuffer.lastTick };
		// A recording that would take more than its share of the bytes leaves out its oldest ticks.
		const maxBytes = writer.bytesLeft / (recorders.size() - number + 1);
		if (writer.addAgent(recorder, recording, span, { from: "newest", maxBytes }) === undefined)
			refuse(WHERE, TOO_LARGE);
	}
	// The scenery is bounded, and fits in what the viewer's limit leaves over.
	writer.addScenery(TraceFormat.MaxBytes - MAX_BYTES);
	return writer.toTrace();
}
