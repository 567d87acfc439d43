// Gathers recordings into a trace that takes no more than a given size as JSON.
import { isDestroyed } from "../agent/life-cycle";
import type { ContextRecord } from "../agent/record";
import { numberOf, ownName } from "../agent/roster";
import type { Trace, TraceAgent, TraceNode, TraceWait } from "../types";
import { TraceFormat } from "../types/constants";
import { MAX_NAME_BYTES, outline } from "./outline";
import { playBack } from "./record/playback";
import type { Recorder, Recording } from "./record/recorder";
import { findWaiting } from "./running";
import { cleanText } from "./text";
import type { Definition } from "../core/program";

/** For the fields around the trees and the agents. */
const FRAME_BYTES = 256;

interface Tree {
	readonly nodes: ReadonlyArray<TraceNode>;
	readonly json: string;
}

/** Ticks by number, from `first` to `last`. */
export interface Span {
	readonly first: number;
	readonly last: number;
}

/** A stream describes its trees in every request. */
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

export class TraceWriter {
	bytesLeft: number;
	private readonly trees = new Array<Tree>();
	/** By text, since a game may build one tree for each agent. */
	private readonly treeNumbers = new Map<string, number>();
	private readonly agents = new Array<TraceAgent>();

	constructor(maxBytes: number) {
		this.bytesLeft = maxBytes - FRAME_BYTES;
	}

	isEmpty(): boolean {
		return this.agents.isEmpty();
	}

	/** The tree's place from 1, or nothing if there is no room for it. */
	addTree(context: ContextRecord, root: Definition): number | undefined {
		const tree = describeTree(context, root);
		if (!this.treeNumbers.has(tree.json) && tree.json.size() < this.bytesLeft) {
			this.bytesLeft -= tree.json.size() + 1;
			this.treeNumbers.set(tree.json, this.trees.push(tree));
		}
		return this.treeNumbers.get(tree.json);
	}

	/** Returns false, and adds no agent, if it would take more than `maxBytes` or than is left. */
	addAgent(
		recorder: Recorder,
		recording: Recording,
		{ first, last }: Span,
		ended = false,
		maxBytes = math.huge,
	): boolean {
		const { context } = recorder;
		const tree = this.addTree(context, recording.root);
		if (tree === undefined) return false;
		const isLatest = last >= recording.tape.lastTick;
		const isCurrent = recording === recorder.recording && recorder.isCurrent();
		const agent: TraceAgent = {
			id: recording.id,
			name: cleanText(ownName(context), MAX_NAME_BYTES),
			number: numberOf(context),
			tree,
			ended: ended || (isLatest && (!isCurrent || isDestroyed(context))) || undefined,
			waiting: isLatest && isCurrent && recorder.isOn() ? listWaiting(context) : undefined,
			ticks: playBack(recording.tape, first, last),
		};
		const bytes = toJson(agent).size() + 1;
		if (bytes > math.min(maxBytes, this.bytesLeft)) return false;
		this.bytesLeft -= bytes;
		this.agents.push(agent);
		return true;
	}

	toTrace(): Trace {
		runId ??= game.GetService("HttpService").GenerateGUID(false);
		const trees = this.trees.map(({ nodes }) => nodes.map((node) => ({ ...node })));
		return { format: TraceFormat.Name, version: TraceFormat.Version, run: runId, trees, agents: this.agents };
	}
}
