// Both VMs are older than Luau's `call<<Type>>()`. It means nothing at run time, so it is taken out.
import type { Files } from "./job";

/** A comment or a string, which is matched only to be passed over, or else type arguments with their `(`. */
const TYPE_ARGUMENTS = /(?:--)?\[(=*)\[[^]*?\]\1\]|--.*|(["'`])(?:\\[^]|(?!\2)[^\\])*\2|<<([^]*?)>>(?!>)(\(?)/g;

/** Line numbers stay as they are. */
function strip(source: string): string {
	return source.replace(TYPE_ARGUMENTS, (text, _level, _quote, types?: string, bracket?: string) =>
		types === undefined ? text : bracket + types.replace(/[^\n]/g, ""),
	);
}

export function withoutTypeArguments(files: Files): Files {
	const entries = Object.entries(files);
	return Object.fromEntries(
		entries.map(([name, text]) => [name, /\.luau?$/.test(name) && text.includes("<<") ? strip(text) : text]),
	);
}
