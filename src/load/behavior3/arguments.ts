// The properties of subtree nodes, which the nodes beneath them take by writing `<name>`.
import type { Fields } from "./drawing";

/** The subtree nodes around a node, nearest first. */
export interface Arguments {
	readonly given: Fields;
	readonly outer?: Arguments;
}

function nameIn(value: unknown): string | undefined {
	return typeIs(value, "string") ? (value.match("^<([^<>]+)>$")[0] as string | undefined) : undefined;
}

function lookUp(around: Arguments | undefined, name: string): unknown {
	return around && (around.given[name] ?? lookUp(around.outer, name));
}

/**
 * Replaces each `<name>` with a subtree node's property, and adds the name to `asked`. A name that no subtree node
 * gives stays text.
 */
export function fillProperties(properties: Fields, around: Arguments | undefined, asked: Set<string>): Fields {
	const filled: Record<string, unknown> = {};
	for (const [key, value] of pairs(properties)) {
		const name = nameIn(value);
		if (name !== undefined) asked.add(name);
		filled[key] = (name === undefined ? undefined : lookUp(around, name)) ?? value;
	}
	return filled;
}

/** Returns a cache key, which is equal for two uses of a node if `names` have the same values in both. */
export function describeArguments(names: ReadonlyArray<string>, around: Arguments | undefined): string {
	const values = names.map((name) => {
		const value = lookUp(around, name);
		return typeIs(value, "string") ? `${value.size()}:${value}` : tostring(value);
	});
	return values.join(" ");
}
