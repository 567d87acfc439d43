//!native
//!optimize 2
// A copy of a board, and what has changed in it. It runs none of the user's code and keeps none of their objects alive.

/** Luau has `rawlen`, but the declarations of roblox-ts lack it. */
declare function rawlen(list: object): number;

const MAX_KEYS = 64;
const MAX_NESTED_KEYS = 16;
const MAX_DEPTH = 2;
/** The most entries that are copied from all of a board's nested tables together. */
const MAX_NESTED_ENTRIES = 192;
export const MAX_VALUE_BYTES = 120;
/** About how many bytes Luau takes for a table entry, a summary, a string's header and a userdata. */
const [ENTRY_BYTES, SUMMARY_BYTES, STRING_BYTES, USERDATA_BYTES] = [48, 180, 32, 96];

export type Key = string | number;
/**
 * What is recorded for a value: the value itself if it is immutable and refers to nothing, and otherwise a
 * ValueSummary.
 */
export type RecordedValue = defined;
export type Entries = Map<Key, RecordedValue>;
/** A flat list of pairs: a key, and then its new value or `GONE`. */
export type Changes = Array<RecordedValue>;

/** Stands for a table, an Instance or another value that cannot be kept. It is never changed, so ticks share it. */
export interface ValueSummary {
	readonly type: string;
	/** The value as text. For a table it is the count of its entries, or `TOO_MANY`. */
	readonly text: string | number;
	readonly members?: Entries;
	readonly bytes: number;
}

export const GONE: ValueSummary = { type: "nil", text: "", bytes: 0 };
export const TOO_MANY = math.huge;
const MORE_KEY = "…";
const MORE: ValueSummary = { type: "more", text: "the other entries are not recorded", bytes: 0 };

/** The types that are recorded as they are, with the bytes that a value of each takes beyond its slot. */
const KEPT_AS_THEY_ARE: Readonly<Record<string, number | undefined>> = {
	boolean: 0,
	number: 0,
	vector: 0,
	Vector3: 0,
	EnumItem: 0,
	CFrame: USERDATA_BYTES,
};
/**
 * The types whose text is not recorded. A userdata may have a `__tostring` of the user's, and the others show only an
 * address.
 */
const WITHOUT_TEXT = new Set<string>(["userdata", "function", "thread", "buffer"]);

let nestedEntriesLeft = 0;

export function isSummary(kept: RecordedValue | undefined): kept is ValueSummary {
	return typeOf(kept) === "table";
}

function bytesOf(kept: RecordedValue): number {
	if (typeIs(kept, "string")) return STRING_BYTES + kept.size();
	return KEPT_AS_THEY_ARE[typeOf(kept)] ?? (kept as ValueSummary).bytes;
}

/** Returns the bytes that the new values take beyond their slots. */
export function bytesOfChanges(changes: Changes): number {
	let bytes = 0;
	for (const index of $range(2, changes.size(), 2)) {
		const kept = changes[index - 1];
		if (!typeIs(kept, "number") && !typeIs(kept, "vector")) bytes += bytesOf(kept);
	}
	return bytes;
}

/** Cuts text to one byte more than the limit, so that playback can tell that it was cut. */
function cut(text: string): string {
	return text.size() > MAX_VALUE_BYTES ? text.sub(1, MAX_VALUE_BYTES + 1) : text;
}

function textOf(value: unknown, kind: string): string {
	if (kind === "table" || WITHOUT_TEXT.has(kind)) return "";
	return cut(typeIs(value, "Instance") ? value.Name : tostring(value));
}

function countEntries(source: object): number {
	let count = 0;
	for (const [_key] of pairs(source)) if (++count > MAX_NESTED_KEYS) break;
	if (count <= MAX_NESTED_KEYS) return count;
	const length = rawlen(source);
	return length >= count ? length : TOO_MANY;
}

function keepTable(source: object, old: ValueSummary | undefined, depth: number): ValueSummary {
	const count = countEntries(source);
	let members: Entries | undefined;
	if (depth <= MAX_DEPTH && count > 0 && nestedEntriesLeft > 0) {
		nestedEntriesLeft -= math.min(count, MAX_NESTED_KEYS);
		members = old?.members ? table.clone(old.members) : new Map();
		const changes: Changes = [];
		update(members, members.size(), source, depth, changes);
		if (changes.isEmpty()) members = old!.members;
	}
	if (old?.text === count && old.members === members) return old;
	let bytes = SUMMARY_BYTES;
	if (members) for (const [key, member] of members) bytes += ENTRY_BYTES + bytesOf(key) + bytesOf(member);
	return { type: "table", text: count, members, bytes };
}

/** Returns what to record for `value`. That is `old` if the value has not changed. */
function keep(value: defined, old: RecordedValue | undefined, depth: number): RecordedValue {
	const kind = typeOf(value);
	if (KEPT_AS_THEY_ARE[kind] !== undefined) return value;
	if (kind === "string") return cut(value as string);
	const summary = isSummary(old) && old.type === kind ? old : undefined;
	if (kind === "table") return keepTable(value, summary, depth + 1);
	const text = textOf(value, kind);
	return summary?.text === text ? summary : { type: kind, text, bytes: SUMMARY_BYTES + bytesOf(text) };
}

function isPlainKey(key: unknown): key is Key {
	return typeIs(key, "number") || (typeIs(key, "string") && key.size() <= MAX_VALUE_BYTES);
}

/**
 * Returns text for a key that is an object, since the key itself would keep that object alive. A number is added if
 * another key has the same text.
 */
function renameKey(key: unknown, uses: Map<string, number>): string {
	const text = textOf(key, typeOf(key)).sub(1, MAX_VALUE_BYTES / 2);
	const name = `[${text === "" ? typeOf(key) : text}]`;
	const count = (uses.get(name) ?? 0) + 1;
	uses.set(name, count);
	return count === 1 ? name : `${name} ${count}`;
}

/** Returns the keys of `source` as they are recorded, with `MORE_KEY` if it has too many. */
function keysOf(source: object, maxKeys: number): Set<Key> {
	const keys = new Set<Key>();
	const uses = new Map<string, number>();
	let count = 0;
	for (const [key] of pairs(source as Map<unknown, unknown>)) {
		keys.add(++count > maxKeys ? MORE_KEY : isPlainKey(key) ? key : renameKey(key, uses));
		if (count > maxKeys) break;
	}
	return keys;
}

/** Makes `copy`, which has `size` entries, match `source`. Adds each difference to `changes`, and returns the new size. */
function update(copy: Entries, size: number, source: object, depth: number, changes: Changes): number {
	const maxKeys = depth === 0 ? MAX_KEYS : MAX_NESTED_KEYS;
	let uses: Map<string, number> | undefined;
	let count = 0;
	for (const [given, value] of pairs(source as Map<Key, defined>)) {
		count += 1;
		if (count <= maxKeys && rawequal(value, copy.get(given))) continue;
		const isOneTooMany = count > maxKeys;
		const known = isOneTooMany ? undefined : copy.get(given);
		// NaN is not equal to itself, and is no change.
		if (typeIs(known, "number") && known !== known && typeIs(value, "number") && value !== value) continue;
		let key = given;
		let kept = value;
		if (known === undefined || KEPT_AS_THEY_ARE[typeOf(value)] === undefined) {
			key = isOneTooMany ? MORE_KEY : isPlainKey(given) ? given : renameKey(given, (uses ??= new Map()));
			const before = copy.get(key);
			if (before === undefined) size += 1;
			kept = isOneTooMany ? MORE : keep(value, before, depth);
			if (rawequal(kept, before)) kept = undefined!;
		}
		if (kept !== undefined) {
			copy.set(key, kept);
			changes.push(key, kept);
		}
		if (isOneTooMany) break;
	}
	if (size === count) return size;

	const keys = keysOf(source, maxKeys);
	for (const [key] of copy) {
		if (keys.has(key)) continue;
		copy.delete(key);
		changes.push(key, GONE);
	}
	return copy.size();
}

const latestChanges: Changes = [];

export class BoardCopy {
	readonly entries: Entries = new Map();
	/** The count of the entries, which Luau could find only by going through them. */
	private count = 0;

	/** Makes the copy match the board, and returns the differences. The next call reuses the list that is returned. */
	update(board: unknown): Changes {
		nestedEntriesLeft = MAX_NESTED_ENTRIES;
		latestChanges.clear();
		const source = typeIs(board, "table") ? board : { "(board)": board };
		this.count = update(this.entries, this.count, source, 0, latestChanges);
		return latestChanges;
	}
}
