// Gathers recordings into a trace that takes no more than a given size as JSON.
import { isDestroyed, isPaused } from "../agent/life-cycle";
import type { ContextRecord } from "../agent/record";
import { numberOf, ownName } from "../agent/registry";
import type { Definition } from "../core/program";
import type { Trace, TraceAgent, TraceNode, TraceTick, TraceWait } from "../types";
import { TraceFormat } from "../types/constants";
import { MAX_NAME_BYTES, outline } from "./outline";
import { playBack } from "./record/playback";
import type { Recorder, Recording } from "./record/recorder";
import { TraceBuffer, TICKS_A_CHUNK } from "./record/trace-buffer";
import { findWaiting } from "./running";
import { cleanText } from "./text";

/** The bytes that are set aside for a trace's fields other than its trees and agents. */
const FRAME_BYTES = 256;

interface Tree {
	readonly nodes: ReadonlyArray<TraceNode>;
	readonly json: string;
}

/** Ticks by number, from `first` to `last`. */
interface Span {
	readonly first: number;
	readonly last: number;
}

interface Choice {
	readonly from: "oldest" | "newest";
	readonly isFinal?: boolean;
	readonly maxBytes?: number;
}

/** Caches the description of each tree, since a stream sends its trees in every request. */
const described = new WeakMap<Definition, Tree>();
let runId: string | undefined;

export function toJson(value: unknown): string {
	return game.GetService("HttpService").JSONEncode(value);
}

export function describeTree(context: ContextRecord, root: Definition): Tree {
	if (!described.has(root)) {
		const nodes = outline(context, root);
		described.set(root, { nodes, json: toJson(nodes) });
	}
	return described.get(root)!;
}

function listWaiting({ state }: ContextRecord): Array<TraceWait> | undefined {
	const waiting = [...findWaiting(state)].sort(([a], [b]) => a < b);
	return waiting.isEmpty() ? undefined : waiting.map(([id, place]) => [id, cleanText(place, MAX_NAME_BYTES)]);
}

/**
 * Returns as many ticks as fit, and their size as JSON. It unpacks a slice at a time, so that little is unpacked in
 * vain.
 */
function takeTicks(
	traceBuffer: TraceBuffer,
	span: Span,
	from: Choice["from"],
	maxBytes: number,
): [Array<TraceTick>, number] {
	const slices = new Array<Array<TraceTick>>();
	let { first, last } = span;
	let bytes = 0;
	for (let length = TICKS_A_CHUNK; length >= 1 && first <= last;) {
		// A slice begins with a whole tick, so slices are cut where chunks usually begin, and whole ticks are stored
		// anyway.
		const start = from === "oldest" ? first : math.max(first, last - ((last - 1) % length));
		const stop = from === "oldest" ? math.min(last, first + (-first % length)) : last;
		const slice = playBack(traceBuffer, start, stop);
		const size = toJson(slice).size();
		if (bytes + size > maxBytes) {
			length /= 2;
			continue;
		}
		bytes += size;
		slices.insert(from === "oldest" ? slices.size() : 0, slice);
		if (from === "oldest") first = stop + 1;
		else last = start - 1;
	}
	const ticks = new Array<TraceTick>();
	for (const slice of slices) for (const tick of slice) ticks.push(tick);
	return [ticks, bytes];
}

export class TraceWriter {
	bytesLeft: number;
	private readonly trees = new Array<Tree>();
	/** Trees are matched by their JSON, since a game may build the same tree once for each agent. */
	private readonly treeNumbers = new Map<string, number>();
	private readonly agents = new Array<TraceAgent>();

	constructor(maxBytes: number) {
		this.bytesLeft = maxBytes - FRAME_BYTES;
	}

	isEmpty(): boolean {
		return this.agents.isEmpty();
	}

	/** Returns the tree's number in the trace, from 1, or nil if there is no room for it. */
	addTree(context: ContextRecord, root: Definition): number | undefined {
		const tree = describeTree(context, root);
		if (!this.treeNumbers.has(tree.json) && tree.json.size() < this.bytesLeft) {
			this.bytesLeft -= tree.json.size() + 1;
			this.treeNumbers.set(tree.json, this.trees.push(tree));
		}
		return this.treeNumbers.get(tree.json);
	}

	/**
	 * Adds as many of the span's ticks as fit, from one end of it. Returns how many, or nil if not even the agent's own
	 * fields fit. `isFinal` says that no tick will follow the span.
	 */
	addAgent(
		recorder: Recorder,
		recording: Recording,
		span: Span,
		{ from, isFinal, maxBytes = math.huge }: Choice,
	): number | undefined {
		const { context } = recorder;
		const tree = this.addTree(context, recording.root);
		if (tree === undefined) return undefined;
		const isCurrent = recording === recorder.recording && recorder.isCurrent();
		const isLatest = span.last >= recording.traceBuffer.lastTick;
		const named = {
			id: recording.id,
			name: cleanText(ownName(context), MAX_NAME_BYTES),
			number: numberOf(context),
			tree,
		};
		const atItsEnd = {
			ended: isFinal || (isLatest && (!isCurrent || isDestroyed(context))) || undefined,
			paused: (isLatest && isCurrent && isPaused(context)) || undefined,
			waiting: isLatest && isCurrent && (recorder.isOn() || isFinal) ? listWaiting(context) : undefined,
		};
		const ownBytes = toJson({ ...named, ...atItsEnd, ticks: [] }).size() + 1;
		const room = math.min(maxBytes, this.bytesLeft) - ownBytes;
		if (room < 0) return undefined;

		const [ticks, bytes] = takeTicks(recording.traceBuffer, span, from, room);
		const reachesEnd = from === "newest" || ticks.size() > span.last - span.first;
		this.bytesLeft -= ownBytes + bytes;
		this.agents.push({ ...named, ...(reachesEnd ? atItsEnd : {}), ticks });
		return ticks.size();
	}

	toTrace(): Trace {
		runId ??= game.GetService("HttpService").GenerateGUID(false);
		const trees = this.trees.map(({ nodes }) => nodes.map((node) => ({ ...node })));
		return { format: TraceFormat.Name, version: TraceFormat.Version, run: runId, trees, agents: this.agents };
	}
}
