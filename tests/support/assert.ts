// Assertions that TestEZ lacks.

export function show(value: unknown): string {
	if (!typeIs(value, "table")) return typeIs(value, "string") ? `"${value}"` : tostring(value);
	const fields = new Array<string>();
	for (const [key, member] of pairs(value)) fields.push(`${key}=${show(member)}`);
	return `{${fields.sort().join(", ")}}`;
}

export function same(actual: unknown, expected: unknown, note = "") {
	if (show(actual) !== show(expected)) error(`${note} expected ${show(expected)}, got ${show(actual)}`, 2);
}

export function contains(text: string | undefined, ...parts: Array<string>) {
	for (const part of parts) {
		if (text?.find(part, 1, true)[0] === undefined) error(`expected to find "${part}" in: ${text}`, 2);
	}
}

export function between(value: number, least: number, most: number) {
	if (!(value >= least && value <= most)) error(`expected from ${least} to ${most}, got ${value}`, 2);
}

export function near(actual: Vector3, expected: Vector3, studs = 1e-3) {
	if (!(actual.sub(expected).Magnitude <= studs)) error(`expected ${expected}, got ${actual}`, 2);
}

/** Returns the message. */
export function throws(attempt: () => unknown, ...parts: Array<string>) {
	const [ok, thrown] = pcall(attempt);
	if (ok) error(`expected an error with "${parts.join('", "')}"`, 2);
	contains(tostring(thrown), ...parts);
	return tostring(thrown);
}
