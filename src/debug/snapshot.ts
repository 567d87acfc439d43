// The state of every node, as plain data.
import { readClock } from "../agent/clock";
import { contextOf } from "../agent/context";
import type { RunState } from "../agent/record";
import { Slot } from "../core/state";
import type { Context, SnapshotEntry } from "../types";
import { findRunning } from "./running";

export function readEntries(state: RunState, now = readClock(state[Slot.Clock])): Array<SnapshotEntry> {
	const running = findRunning(state);
	return state[Slot.Program].treeNodes.map(({ id, depth, report, definition: { kind, tag } }) => {
		const base = running.get(id);
		const fields = report?.(state, base, now);
		return { ...fields, kind, tag, depth, active: base !== undefined || fields?.active === true } as SnapshotEntry;
	});
}

export function snapshot(given: Context): Array<SnapshotEntry> {
	const context = contextOf("bt.snapshot", given);
	return readEntries(context.state);
}
