// Breaks a box's names into lines, and measures the room that they take.
import { max } from "d3-array";
import { cached } from "../model/cached";
import type { Box } from "../model/tree";

export const LINE_HEIGHT = 16;
export const FONTS = { title: "600 13px system-ui, sans-serif", subtitle: "12px system-ui, sans-serif" };
const MAX_LINE_WIDTH = 240;

export interface Line {
	readonly kind: keyof typeof FONTS;
	readonly text: string;
}

const ruler = document.createElement("canvas").getContext("2d")!;

function widthOf({ kind, text }: Line): number {
	ruler.font = FONTS[kind];
	return ruler.measureText(text).width;
}

/** Breaks between words, and inside one only if it is too long for a line. */
function wrap(kind: Line["kind"], whole: string): Array<Line> {
	const fits = (text: string): boolean => widthOf({ kind, text }) <= MAX_LINE_WIDTH;
	const pieces = whole.split(/(?<=[ ._/-])|(?<=[a-z])(?=[A-Z])/).flatMap((word) => (fits(word) ? [word] : [...word]));
	const lines = [""];
	for (const piece of pieces) {
		if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
		else lines.push(piece);
	}
	return lines.filter((text) => text !== "").map((text) => ({ kind, text }));
}

export const labelOf = cached(({ title, subtitle }: Box) => {
	const lines = [...wrap("title", title), ...wrap("subtitle", subtitle)];
	return { lines, width: Math.ceil(max(lines, widthOf) ?? 0), height: lines.length * LINE_HEIGHT };
});
