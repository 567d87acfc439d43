// Checks traces and stream messages, so that the rest of the viewer can trust them.
import { TraceFormat, TreeLimit } from "../src/types/constants";
import type { Trace, TraceNode, TraceResult, TraceTick } from "../src/types/trace";

export const MAX_FILE_BYTES = 64 * 1024 * 1024;
export const TOO_LARGE = "it is larger than the limit of 64 MB";
// Typed as records, so that a value which the format gains or loses is an error here.
const COMMON = { success: 1, failure: 1, running: 1, error: 1 };
const RESULTS = Object.keys({ ...COMMON, halted: 1 } satisfies Record<TraceResult, number>);
const STATUSES = Object.keys({ ...COMMON, stopped: 1 } satisfies Record<TraceTick["status"], number>);

/** Its message is written for the user, to follow "Cannot open FILE: ". */
export class TraceProblem extends Error {}

/** One line of a stream: an agent's tree, or one of its ticks, which is checked against that tree. */
export type Message = { agent: string; trace: Trace } | { agent: string; tick: unknown };

type Fields = Record<string, unknown>;

function need(holds: boolean, part: string): asserts holds {
	if (!holds) throw new TraceProblem(`it is damaged: ${part} is missing or not valid`);
}

function isFields(value: unknown): value is Fields {
	return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isText(value: unknown): value is string {
	return typeof value === "string";
}

function isWhole(value: unknown, least: number, most = Infinity): value is number {
	return Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
}

function isListOf(value: unknown, isItem: (item: unknown) => boolean): boolean {
	return Array.isArray(value) && value.every(isItem);
}

/** Luau cannot tell an empty list from an empty object, and some encoders write `{}` for both. */
function restoreEmptyLists(owner: Fields, ...keys: Array<string>): void {
	for (const key of keys) if (isFields(owner[key]) && Object.keys(owner[key]).length === 0) owner[key] = [];
}

function parseJson(text: string): unknown {
	try {
		return JSON.parse(text);
	} catch (cause) {
		throw new TraceProblem(`it is not valid JSON, and may be cut short (${(cause as Error).message})`);
	}
}

function checkNodes(nodes: unknown): asserts nodes is Array<TraceNode> {
	need(Array.isArray(nodes) && isWhole(nodes.length, 1, TreeLimit.Positions), "the list of nodes");
	let deepest = 0;
	nodes.forEach((node: unknown, index) => {
		const part = `node ${index + 1}`;
		need(isFields(node) && isText(node.kind) && isWhole(node.depth, Math.min(index, 1), deepest), part);
		need(
			[node.tag, node.detail, node.case].every((text) => text === undefined || isText(text)),
			part,
		);
		deepest = Math.min(node.depth + 1, TreeLimit.Levels);
	});
}

export function checkTick(tick: unknown, nodeCount: number, part = "a tick"): asserts tick is TraceTick {
	const isVisit = (visit: unknown): boolean =>
		Array.isArray(visit) &&
		isWhole(visit[0], 1, nodeCount) &&
		RESULTS.includes(visit[1]) &&
		isWhole(visit[2], 0) &&
		Number.isFinite(visit[3]);
	const isError = (error: unknown): boolean =>
		isFields(error) && isWhole(error.node, 1, nodeCount) && isText(error.message);
	const isValue = (row: unknown): boolean => Array.isArray(row) && row.length === 3 && row.every(isText);

	need(isFields(tick) && isWhole(tick.tick, 1), part);
	restoreEmptyLists(tick, "visits", "errors", "board");
	need(Number.isFinite(tick.time) && Number.isFinite(tick.dt), `the time of ${part}`);
	need(STATUSES.includes(tick.status as string), `the status of ${part}`);
	need(isListOf(tick.visits, isVisit), `a visit of ${part}`);
	need(isListOf(tick.errors, isError), `an error of ${part}`);
	need(isListOf(tick.board, isValue), `the board of ${part}`);
}

function checkTrace(trace: unknown): asserts trace is Trace {
	if (!isFields(trace) || trace.format !== TraceFormat.Name) {
		throw new TraceProblem("it is not a Canopy trace. A trace is what bt.export returns, encoded as JSON");
	}
	need(isWhole(trace.version, 1), "the version");
	if (trace.version > TraceFormat.Version) {
		throw new TraceProblem(
			`it is version ${trace.version}, and this viewer reads up to ${TraceFormat.Version}. Update Canopy`,
		);
	}
	need(isText(trace.name), "the name");
	restoreEmptyLists(trace, "ticks");
	const { nodes, ticks } = trace;
	checkNodes(nodes);
	need(Array.isArray(ticks), "the list of ticks");
	let previous = 0;
	ticks.forEach((tick: unknown, index) => {
		checkTick(tick, nodes.length, `entry ${index + 1} of ticks`);
		need(tick.tick > previous, `the order of entry ${index + 1} of ticks`);
		previous = tick.tick;
	});
}

/** A file holds one trace, or a list of them. */
export function parseTraces(bytes: Uint8Array | ArrayBuffer): Array<Trace> {
	const content = parseJson(new TextDecoder().decode(bytes));
	const traces: Array<unknown> = Array.isArray(content) && content.length > 0 ? content : [content];
	traces.forEach(checkTrace);
	return traces as Array<Trace>;
}

export function parseMessage(line: string): Message {
	const message = parseJson(line);
	need(isFields(message) && isText(message.agent), "the agent");
	if (!("trace" in message)) return { agent: message.agent, tick: message.tick };
	checkTrace(message.trace);
	return { agent: message.agent, trace: message.trace };
}
