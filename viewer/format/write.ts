// Writes held recordings as traces again, for the page or for a file.
import { group } from "d3-array";
import { TraceFormat } from "../../src/types/constants";
import type { Trace, TraceTick } from "../../src/types/trace";
import type { Recording, Tick } from "../recording";

export type TickFilter = (tick: Tick, index: number, ticks: ReadonlyArray<Tick>) => boolean;

function toTraceTick(held: Tick, index: number, ticks: ReadonlyArray<Tick>): TraceTick {
	const before = ticks[index - 1]?.tick === held.tick - 1 ? ticks[index - 1] : undefined;
	const ifChanged = <Key extends keyof Tick>(key: Key): Tick[Key] | undefined =>
		held[key] === before?.[key] ? undefined : held[key];
	// A tick that has its whole board inherits no places.
	const placesBefore = held.board ? undefined : before;
	const listIfChanged = <Key extends "notes" | "walks" | "paths" | "senses">(key: Key): Tick[Key] | undefined =>
		(placesBefore ? held[key] === placesBefore[key] : held[key].length === 0) ? undefined : held[key];
	return {
		tick: held.tick,
		time: held.time,
		dt: ifChanged("dt"),
		status: ifChanged("status"),
		visits: ifChanged("visits"),
		microseconds: held.microseconds,
		board: held.board,
		changes: held.changes,
		errors: held.errors.length > 0 ? held.errors : undefined,
		restarts: held.restarts.length > 0 ? held.restarts : undefined,
		pose: held.pose === placesBefore?.pose ? undefined : held.pose,
		notes: listIfChanged("notes"),
		walks: listIfChanged("walks"),
		paths: listIfChanged("paths"),
		senses: listIfChanged("senses"),
	};
}

/** One trace for each run. It has the run's scenery if that has changed since the store's revision `known`. */
export function toTraces(recordings: ReadonlyArray<Recording>, isWanted: TickFilter, known = 0): Array<Trace> {
	const ids = new Set<string>();
	return [...group(recordings, ({ run }) => run)].map(([run, members], index) => {
		// Two files may hold one run, and must not be merged when they are opened again.
		const id = ids.has(run.id) ? `${run.id}-${index}` : run.id;
		ids.add(id);
		const trees = [...new Set(members.map(({ tree }) => tree))];
		const agents = members.map((recording) => ({
			...recording.agent,
			tree: trees.indexOf(recording.tree) + 1,
			ticks: recording.select(isWanted).map(toTraceTick),
		}));
		return {
			format: TraceFormat.Name,
			version: TraceFormat.Version,
			run: id,
			trees: trees.map(({ nodes }) => nodes),
			agents,
			scenery: run.scenery.revision > known ? run.scenery.boxes : undefined,
		};
	});
}

/** Leaves out the oldest ticks of each recording if the viewer could not open the file with them. */
export function toFile(
	recordings: ReadonlyArray<Recording>,
	maxBytes: number = TraceFormat.MaxBytes,
): { bytes: Uint8Array; isWhole: boolean } {
	for (let share = 1; ;) {
		const traces = toTraces(recordings, (_tick, index, ticks) => ticks.length - index <= ticks.length * share);
		const bytes = new TextEncoder().encode(JSON.stringify(traces.length === 1 ? traces[0] : traces));
		if (bytes.length <= maxBytes) return { bytes, isWhole: share === 1 };
		if (traces.every(({ agents }) => agents.every(({ ticks }) => ticks.length === 0))) {
			throw new Error("Cannot save the trace: its trees alone are larger than the viewer opens.");
		}
		share *= (0.95 * maxBytes) / bytes.length;
	}
}
