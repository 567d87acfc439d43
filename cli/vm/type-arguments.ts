// Lune cannot parse Luau's `call<<Type>>()`. The type arguments mean nothing at run time, so they are taken out.

/** A comment, a quoted string, an arrow, or one character. The first three are matched only to be passed over. */
const TOKEN = /(?:--)?\[(=*)\[[^]*?\]\1\]|--.*|(["'])(?:\\[^]|(?!\2)[^\\])*\2|->|[^]/y;
/** The text of an interpolated string, from its backtick or from the end of an expression in it. */
const INTERPOLATED_TEXT = /[`}](?:\\u\{\w*\}|\\[^]|[^\\`{])*[`{]?/y;

function tokenize(source: string): Array<string> {
	const tokens: Array<string> = [];
	// For each brace that is open, whether it began an expression in an interpolated string.
	const braces: Array<boolean> = [];
	for (let at = 0; at < source.length; at += tokens.at(-1)!.length) {
		const isText = source[at] === "`" || (source[at] === "}" && braces.pop() === true);
		const pattern = isText ? INTERPOLATED_TEXT : TOKEN;
		pattern.lastIndex = at;
		const [token] = pattern.exec(source)!;
		if (isText ? token.endsWith("{") : token === "{") braces.push(isText);
		tokens.push(token);
	}
	return tokens;
}

/** The index of the `>` that closes the `<` at `start`. */
function findClose(tokens: Array<string>, start: number): number {
	for (let index = start, depth = 0; index < tokens.length; index++) {
		depth += tokens[index] === "<" ? 1 : tokens[index] === ">" ? -1 : 0;
		if (depth === 0) return index;
	}
	return -1;
}

/** Line numbers stay as they are. */
export function withoutTypeArguments(source: string): string {
	if (!source.includes("<<")) return source;
	const tokens = tokenize(source);
	for (let start = 0; start < tokens.length; start++) {
		// In a type such as `Box<<T>(T) -> T>`, the two brackets do not close together.
		const close = tokens[start] === "<" && tokens[start + 1] === "<" ? findClose(tokens, start + 1) : -1;
		if (close === -1 || tokens[close + 1] !== ">") continue;
		const newlines = tokens.slice(start, close).join("").replace(/[^\n]/g, "");
		tokens.fill("", start, close + 2);
		// Luau refuses a call whose `(` is on a later line than its function.
		const after = tokens[close + 2] === "(" ? close + 2 : close + 1;
		tokens[after] += newlines;
	}
	return tokens.join("");
}
