// How values and nodes are named in messages.
import type { Definition, TreeNode } from "./program";

const MAX_PATH_STEPS = 16;
const MAX_SHOWN_DEPTH = 3;
const MAX_SHOWN_ENTRIES = 12;

export function describeValue(value: unknown): string {
	if (typeIs(value, "string")) return `"${value}"`;
	if (value === undefined || typeIs(value, "number") || typeIs(value, "boolean")) return tostring(value);
	const name = typeOf(value);
	return `${name.match("^[AEIOUaeiou]")[0] === undefined ? "a" : "an"} ${name}`;
}

function describeContent(value: unknown, depth: number): string {
	if (typeIs(value, "string") && depth > 0) return describeValue(value);
	// A __tostring is the user's, and may throw.
	const [ok, text] = pcall(tostring, value);
	if (ok && !(typeIs(value, "table") && text.match("^table: ")[0] !== undefined)) return text;
	if (!typeIs(value, "table")) return describeValue(value);
	if (depth === MAX_SHOWN_DEPTH) return "{...}";

	const entries = new Array<string>();
	for (const [key, member] of pairs(value)) {
		if (entries.size() === MAX_SHOWN_ENTRIES) return `{ ${entries.sort().join(", ")}, ... }`;
		const name = typeIs(key, "string") ? key : `[${describeContent(key, MAX_SHOWN_DEPTH)}]`;
		entries.push(`${name} = ${describeContent(member, depth + 1)}`);
	}
	return entries.isEmpty() ? "{}" : `{ ${entries.sort().join(", ")} }`;
}

/** Returns a thrown value as text. A table shows its content rather than its address. */
export function describeThrown(thrown: unknown): string {
	return describeContent(thrown, 0);
}

/** The name of a node's callback, if it has one. */
export function callbackName({ callback }: Definition): string | undefined {
	if (callback === undefined) return undefined;
	const [name] = debug.info(callback, "n");
	return name === "" ? undefined : name;
}

function describeStep({ definition, parent, index }: TreeNode): string {
	const name = definition.name ?? definition.comparison?.describe() ?? callbackName(definition);
	const kind = name === undefined ? definition.kind : `${definition.kind} ${name}`;
	const step = definition.tag === undefined ? kind : `"${definition.tag}"`;
	return parent && parent.children.size() > 1 ? `[${index}] ${step}` : step;
}

/** Returns the path from the root to a node, such as `select > [2] "fight" > sequence > [1] check canSee`. */
export function describePath(treeNode: TreeNode): string {
	const steps = new Array<string>();
	for (let step: TreeNode | undefined = treeNode; step; step = step.parent) steps.push(describeStep(step));
	const count = steps.size();
	let path = steps[0];
	for (const index of $range(1, count - 1)) {
		const kept = index < MAX_PATH_STEPS || index === count - 1;
		if (kept) path = `${steps[index]} > ${path}`;
		else if (index === MAX_PATH_STEPS) path = `... > ${path}`;
	}
	return path;
}
