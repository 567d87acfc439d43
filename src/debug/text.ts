// Makes users' strings safe to put in JSON and on one line.

const REPLACEMENT = "\u{FFFD}";

/** Replaces invalid UTF-8, and cuts the text to about `maxBytes`. */
function toValidUtf8(text: string, maxBytes: number): string {
	let rest = text;
	if (text.size() > maxBytes) {
		// The pattern drops the last character, which the cut may have split.
		rest = `${text.sub(1, maxBytes).gsub("[^\x80-\xBF][\x80-\xBF]?[\x80-\xBF]?[\x80-\xBF]?$", "")[0]}…`;
	}
	let valid = "";
	for (;;) {
		const [length, badAt] = utf8.len(rest);
		if (typeIs(length, "number")) return valid + rest;
		valid += rest.sub(1, badAt! - 1) + REPLACEMENT;
		rest = rest.sub(badAt! + 1);
	}
}

/** Returns valid UTF-8 with no control characters, cut to about `maxBytes`. */
export function cleanText(text: string, maxBytes: number): string {
	return toValidUtf8(text, maxBytes).gsub("%c", " ")[0];
}

/** As `cleanText`, but keeps line breaks. */
export function cleanLines(text: string, maxBytes: number): string {
	return toValidUtf8(text, maxBytes).gsub("%c", (control) => (control === "\n" ? control : " "))[0];
}
