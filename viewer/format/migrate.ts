// Turns a trace of version 1 into version 2, and loses nothing.
import { TraceFormat } from "../../src/types/constants";
import { Fields, isFields, isListOf, need, restoreEmptyLists } from "./problem";

/** Version 1 has no runs, so the traces of one file become the agents of one. */
const RUN = "version-1";

/** The result has still to be checked. `place` is the trace's place in its file, from 1. */
export function migrateFromVersion1(trace: Fields, place: number): Fields {
	restoreEmptyLists(trace, "ticks");
	need(isListOf<Fields>(trace.ticks, isFields), "the list of ticks");

	// Version 1 has no entry times. The first tick of a node's unbroken running is the nearest thing to one.
	let entryTimes = new Map<unknown, unknown>();
	const ticks = trace.ticks.map((old, index) => {
		restoreEmptyLists(old, "visits");
		need(isListOf<Array<unknown>>(old.visits, Array.isArray), `a visit of entry ${index + 1} of ticks`);
		need(
			[old.dt, old.status, old.board].every((field) => field !== undefined),
			`a field of entry ${index + 1} of ticks`,
		);
		const before = entryTimes;
		entryTimes = new Map();
		const visits = old.visits.map(([node, result, count]) => {
			if (result !== "running") return [node, result, count];
			entryTimes.set(node, (count === 1 ? before.get(node) : undefined) ?? old.time);
			return [node, result, count, entryTimes.get(node)];
		});
		// Each board stays whole, because its keys may repeat and so cannot be told as changes.
		const { tick, time, dt, status, board, errors } = old;
		return { tick, time, dt, status, visits, microseconds: old.visits.map((visit) => visit[3]), board, errors };
	});

	const agent = { id: place, number: place, name: trace.name, tree: 1, ticks };
	return { format: TraceFormat.Name, version: 2, run: RUN, trees: [trace.nodes], agents: [agent] };
}
