// A shallow copy of a board as text. It runs none of the user's code and keeps none of their objects alive.
import type { TraceValue } from "../types";
import { cleanText } from "./text";

const MAX_KEYS = 64;
/** Bounds the work on a huge table. Below it, the keys that are kept do not depend on the table's order. */
const MAX_SCANNED = 1000;
const MAX_BYTES = 120;

function countEntries(value: object): string {
	let count = 0;
	for (const [_key] of pairs(value)) if (++count > MAX_SCANNED) return `over ${MAX_SCANNED} entries`;
	return count === 1 ? "1 entry" : `${count} entries`;
}

function toText(value: unknown): string {
	if (typeOf(value) === "table") return countEntries(value as object);
	// A bare userdata may have a __tostring of the user's.
	if (typeOf(value) === "userdata" || typeIs(value, "function") || typeIs(value, "thread")) return "";
	return cleanText(typeIs(value, "Instance") ? value.Name : tostring(value), MAX_BYTES);
}

function keyText(key: unknown): string {
	return typeIs(key, "string") ? toText(key) : `[${typeOf(key) === "table" ? "table" : toText(key)}]`;
}

/** Entries that have not changed are shared with `previous`, so a still board costs little to keep. */
export function copyBoard(board: unknown, previous: ReadonlyArray<TraceValue>): ReadonlyArray<TraceValue> {
	if (!typeIs(board, "table")) return board === undefined ? [] : [["(board)", typeOf(board), toText(board)]];

	const found = new Array<[string, unknown]>();
	for (const [key, value] of pairs(board)) if (found.push([keyText(key), value]) === MAX_SCANNED) break;
	found.sort((a, b) => a[0] < b[0]);

	const copy = new Array<TraceValue>();
	for (const index of $range(0, math.min(found.size(), MAX_KEYS) - 1)) {
		const [key, value] = found[index];
		const entry: TraceValue = [key, typeOf(value), toText(value)];
		const old = previous[index] as TraceValue | undefined;
		copy.push(old && old[0] === key && old[1] === entry[1] && old[2] === entry[2] ? old : table.freeze(entry));
	}
	if (found.size() > MAX_KEYS) copy.push(["…", "more", `only the first ${MAX_KEYS} keys are recorded`]);
	return copy;
}
