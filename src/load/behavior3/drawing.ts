// Reads one node of an editor file, trusting none of its fields.
import { describeValue } from "../../core/naming";

export type Fields = Readonly<Record<string, unknown>>;

export interface DrawnTree {
	readonly id?: string;
	readonly title?: string;
	/** How messages name the tree. */
	readonly label: string;
	readonly root: unknown;
	readonly nodes: unknown;
}

export interface DrawnNode {
	readonly name?: string;
	readonly title?: string;
	readonly properties: Fields;
	readonly children: ReadonlyArray<string>;
	/** A message for each field of the node that has the wrong type. */
	readonly problems: ReadonlyArray<string>;
}

/** Returns an id or a title as text. Editors save one that looks like a number as a number. */
export function toId(value: unknown): string | undefined {
	return (typeIs(value, "string") && value !== "") || typeIs(value, "number") ? tostring(value) : undefined;
}

export function isList(value: unknown): value is Array<defined> {
	if (!typeIs(value, "table")) return false;
	let count = 0;
	for (const [_key] of pairs(value)) if (rawget(value, ++count) === undefined) return false;
	return true;
}

export function isMap(value: unknown): value is Fields {
	return typeIs(value, "table") && rawget(value, 1) === undefined;
}

export function isScalar(value: unknown): value is string | number | boolean {
	return typeIs(value, "string") || typeIs(value, "number") || typeIs(value, "boolean");
}

function readProperties(fields: Fields, problems: Array<string>): Fields {
	const merged: Record<string, unknown> = {};
	for (const field of ["parameters", "properties"]) {
		const given = fields[field];
		if (isMap(given)) for (const [key, value] of pairs(given)) merged[key] = value;
		else if (given !== undefined) problems.push(`${field} must be an object, got ${describeValue(given)}`);
	}
	return merged;
}

function readChildren({ child, children = [] }: Fields, problems: Array<string>): Array<string> {
	if (!isList(children)) {
		problems.push(`children must be a list of ids, got ${describeValue(children)}`);
		return [];
	}
	if (child !== undefined && children.some((listed) => listed !== child)) problems.push("has both child and children");
	const ids = new Array<string>();
	for (const given of child === undefined ? children : [child]) {
		const id = toId(given);
		if (id === undefined) problems.push(`a child must be an id, got ${describeValue(given)}`);
		else ids.push(id);
	}
	return ids;
}

export function fillTitle(title: string, properties: Fields): string {
	return title.gsub("<[^<>]+>", (placeholder) => {
		const value = properties[placeholder.sub(2, -2)];
		return isScalar(value) ? tostring(value) : placeholder;
	})[0];
}

/** Returns the node with this id, or nil if the tree has none. */
export function readNode({ nodes }: DrawnTree, id: string): DrawnNode | undefined {
	const fields = isMap(nodes) ? nodes[id] : undefined;
	if (fields === undefined) return undefined;
	if (!isMap(fields)) {
		const problems = [`must be an object, got ${describeValue(fields)}`];
		return { properties: {}, children: [], problems };
	}

	const problems = new Array<string>();
	const name = toId(fields.name);
	if (name === undefined) problems.push(`name must be text, got ${describeValue(fields.name)}`);
	const title = toId(fields.title);
	if (title === undefined && fields.title !== undefined && fields.title !== "") {
		problems.push(`title must be text, got ${describeValue(fields.title)}`);
	}
	const properties = readProperties(fields, problems);
	return { name, title, properties, children: readChildren(fields, problems), problems };
}
