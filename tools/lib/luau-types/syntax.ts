// How Luau writes types. A type is held as its alternatives, so that unions can be joined without being parsed.

export type LuauType = ReadonlyArray<string>;

export interface Parameter {
	/** `...` for any number of them. */
	readonly name: string;
	readonly type: LuauType;
}

export interface Field {
	readonly name: string;
	readonly type: LuauType;
	readonly comment: string;
}

const COMMENT_WIDTH = 110;

export function distinct<T>(items: ReadonlyArray<T>): Array<T> {
	return [...new Set(items)];
}

export function write(type: LuauType): string {
	if (type.includes("...any")) return "...any";
	// Beside `any` the other parts refuse nothing, but Luau still infers a callback's parameters from them.
	const present = distinct(type).filter((part) => part !== "nil");
	const isOptional = type.includes("nil");
	if (present.length === 0) return "nil";
	if (present.length === 1 && (!isOptional || present[0] === "any")) return present[0];
	const union = present.map((part) => (/^[(<]/.test(part) ? `(${part})` : part)).join(" | ");
	if (!isOptional) return union;
	return present.length === 1 ? `${union}?` : `(${union})?`;
}

export function writeGenerics(names: ReadonlyArray<string>): string {
	return names.length === 0 ? "" : `<${names.join(", ")}>`;
}

export function writeParameters(parameters: ReadonlyArray<Parameter>): string {
	const written = parameters.map(({ name, type }) =>
		name === "..." ? `...${write(type)}` : `${name}: ${write(type)}`,
	);
	return `(${written.join(", ")})`;
}

/** Three dashes make it the hover text of what follows. */
export function writeComment(text: string): string {
	const lines = text.matchAll(new RegExp(`(\\S.{0,${COMMENT_WIDTH}})(?:\\s|$)`, "g"));
	return [...lines].map(([, line]) => `--- ${line}\n`).join("");
}

export function writeTable(fields: ReadonlyArray<Field>): string {
	const bare = fields.find(({ comment }) => comment === "");
	if (bare) throw new Error(`\`${bare.name}\` in src/types has no doc comment, so it would have no hover text.`);
	return `{\n${fields.map(({ name, type, comment }) => `${writeComment(comment)}${name}: ${write(type)},\n`).join("")}}`;
}
