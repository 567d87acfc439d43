/** Writes plain data as a Luau expression, in ASCII alone. */
export function toLuau(value: unknown): string {
	if (value instanceof Date) return toLuau(value.toJSON());
	if (typeof value === "string") {
		return `"${value.replace(/[^ !#-[\]-~]/gu, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`)}"`;
	}
	if (value === null || value === undefined) return "nil";
	if (typeof value !== "object") return String(value).replace("Infinity", "math.huge").replace("NaN", "0/0");
	if (Array.isArray(value)) return `{${value.map(toLuau).join(",")}}`;
	const fields = Object.entries(value).map(([key, member]) => `[${toLuau(key)}]=${toLuau(member)}`);
	return `{${fields.join(",")}}`;
}
