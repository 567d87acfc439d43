// Decodes a file's text, and says why if that cannot be done.
import { refuse } from "../../core/validate";
import { WHERE } from "../assembly";

const BYTE_ORDER_MARK = "\u{FEFF}";
const MAX_BYTES = 32 * 1024 * 1024;

/** Guesses why text is not valid JSON, since the engine says only that it cannot parse it. */
function findCause(text: string): string {
	if (text.find("%S")[0] === undefined) return "is empty";
	if (text.sub(1, 4).find("\0", 1, true)[0] !== undefined)
		return "is saved as UTF-16, or is not text. Save it as UTF-8";
	if (text.find("^%s*[{[]")[0] === undefined) return "is not valid JSON: it has other text before the first {";
	const [outline] = text.gsub("\\.", "")[0].gsub('"[^"]*"?', "");
	const [, last] = outline.find(outline.find("^%s*{")[0] === undefined ? "^%s*%b[]" : "^%s*%b{}");
	if (last === undefined) return "is not valid JSON: it is cut short, or lacks a closing bracket or quote";
	if (outline.find("%S", last + 1)[0] !== undefined) return "is not valid JSON: it has other text after the last }";
	return "is not valid JSON: look for a stray comma, a comment, a missing quote, or a word such as NaN";
}

export function decodeJson(source: string): unknown {
	if (source.size() > MAX_BYTES) refuse(WHERE, "the file is larger than the limit of 32 MB");
	const text = source.sub(1, 3) === BYTE_ORDER_MARK ? source.sub(4) : source;
	const http = game.GetService("HttpService");
	const [ok, decoded] = pcall(() => http.JSONDecode(text));
	if (!ok) refuse(WHERE, `the file ${findCause(text)}`);
	return decoded;
}
