// The error for a trace that cannot be read, and the checks that every version of the format shares.

/** Its message is written for the user, to follow "Cannot open FILE: ". */
export class TraceProblem extends Error {}

export type Fields = Record<string, unknown>;

export function need(holds: boolean, part: string): asserts holds {
	if (!holds) throw new TraceProblem(`it is damaged: ${part} is missing or not valid`);
}

export function isFields(value: unknown): value is Fields {
	return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isText(value: unknown): value is string {
	return typeof value === "string";
}

export function isFlag(value: unknown): boolean {
	return value === undefined || typeof value === "boolean";
}

export function isWhole(value: unknown, least: number, most = Infinity): value is number {
	return Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
}

export function isListOf<Item = unknown>(value: unknown, isItem: (item: unknown) => boolean): value is Array<Item> {
	return Array.isArray(value) && value.every(isItem);
}

/** Luau cannot tell an empty list from an empty object, and some encoders write `{}` for both. */
export function restoreEmptyLists(owner: object, ...keys: Array<string | number>): void {
	const fields = owner as Fields;
	for (const key of keys) if (isFields(fields[key]) && Object.keys(fields[key]).length === 0) fields[key] = [];
}
