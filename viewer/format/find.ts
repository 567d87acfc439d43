// Finds the traces in a text: alone, inside other JSON, or among the lines of a log.
import { createScanner } from "jsonc-parser";
import { TraceFormat } from "../../src/types/constants";
import { Fields, isFields, isText } from "./problem";

/** Roblox writes keys in any order, so any of these may be the only one before a cut. */
const TRACE_KEYS = ["format", "trees", "agents", "nodes", "ticks"];
/** Bounds the work on a text that is full of objects which never close. */
const MAX_FALSE_STARTS = 1000;
const QUOTED_LENGTH = 30;

interface Extent {
	readonly end: number;
	readonly isClosed: boolean;
	readonly hasTraceKey: boolean;
}

interface Found {
	/** They are marked as traces, and otherwise unchecked. */
	readonly traces: Array<Fields>;
	/** Why the first broken trace could not be read. */
	problem?: string;
}

function gatherFromJson(json: unknown, found: Found): void {
	const queue = [json];
	for (const value of queue) {
		if (isFields(value) && value.format === TraceFormat.Name) found.traces.push(value);
		else if (typeof value === "object" && value !== null) for (const item of Object.values(value)) queue.push(item);
		// A data store may have been given the trace already encoded.
		else if (isText(value) && value.includes(`"${TraceFormat.Name}"`)) findTraces(value, found);
	}
}

/** How far the JSON that opens at `start` goes. */
function measure(text: string, start: number): Extent {
	const scanner = createScanner(text, true);
	scanner.setPosition(start);
	let [objects, lists, hasTraceKey] = [0, 0, false];
	do {
		scanner.scan();
		const first = text.charAt(scanner.getTokenOffset());
		const isJson = /[-\d"{}[\]:,]/.test(first) || ["true", "false", "null"].includes(scanner.getTokenValue());
		if (!isJson || scanner.getTokenError()) return { end: scanner.getPosition(), isClosed: false, hasTraceKey };
		if (first === "{" || first === "}") objects += first === "{" ? 1 : -1;
		else if (first === "[" || first === "]") lists += first === "[" ? 1 : -1;
		else if (first === '"' && objects === 1) hasTraceKey ||= TRACE_KEYS.includes(scanner.getTokenValue());
	} while (objects > 0 || lists > 0);
	return { end: scanner.getPosition(), isClosed: true, hasTraceKey };
}

function describeBreak(text: string, end: number): string {
	if (text.slice(end).trim() === "") return "it is cut short: the text ends before its JSON does";
	const line = text.slice(0, end).split("\n").length;
	const near = text.slice(Math.max(end - QUOTED_LENGTH, 0), end).trim();
	return `its JSON breaks off on line ${line}, at "${near}". It has been edited there, or a log has cut it short`;
}

function gatherFromLog(text: string, found: Found): void {
	const opening = /(\[\s*)?\{\s*"/g;
	let falseStarts = 0;
	for (let match = opening.exec(text); match && falseStarts < MAX_FALSE_STARTS; match = opening.exec(text)) {
		const { end, isClosed, hasTraceKey } = measure(text, match.index);
		const piece = text.slice(match.index, end);
		const looksLikeTrace = hasTraceKey && /"(canopy-trace|trees|agents|depth|tick)"/.test(piece);
		if (!isClosed && (looksLikeTrace || piece.trim() === text.trim())) found.problem ??= describeBreak(text, end);
		try {
			gatherFromJson(JSON.parse(piece), found);
			opening.lastIndex = end;
		} catch (cause) {
			if (!(cause instanceof SyntaxError)) throw cause;
			if (looksLikeTrace) found.problem ??= `it is not valid JSON (${cause.message})`;
			// A whole trace may begin inside what is broken.
			opening.lastIndex = match.index + 1;
			falseStarts += 1;
		}
	}
}

export function findTraces(text: string, found: Found = { traces: [] }): Found {
	let json: unknown;
	try {
		json = JSON.parse(text);
	} catch {
		gatherFromLog(text, found);
	}
	gatherFromJson(json, found);
	return found;
}
