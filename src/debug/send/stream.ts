// Sends recordings to the viewer as they are made.
import { contextOf } from "../../agent/context";
import { rootDefinition } from "../../agent/program-choice";
import { checkKeys, refuse, refuseValue } from "../../core/validate";
import type { Context, StreamOptions } from "../../types";
import { Stream } from "../../types/constants";
import type { Recorder } from "../record/recorder";
import { describeTree } from "../trace-writer";
import { ensureTracing, forEveryContext } from "../tracing";
import { BATCH_BYTES, Channel } from "./channel";

const MAX_PORT = 65_535;
/** Roblox refuses requests to a port below the first of these, and to the second. */
const [MIN_PORT, BLOCKED_PORT] = [1024, 1194];
/** A tree may take half of a request, which leaves room for its ticks. */
const MAX_TREE_BYTES = BATCH_BYTES / 2;

const channels = new Map<number, Channel>();

function channelFor(where: string, options: StreamOptions): Channel {
	checkKeys(where, "option", options, ["port"]);
	const { port = Stream.DefaultPort } = options;
	if (!typeIs(port, "number") || !(port >= MIN_PORT && port <= MAX_PORT) || port % 1 !== 0 || port === BLOCKED_PORT) {
		refuseValue(where, "port", `a whole number from ${MIN_PORT} to ${MAX_PORT}, other than ${BLOCKED_PORT}`, port);
	}
	if (!channels.has(port)) channels.set(port, new Channel(port));
	return channels.get(port)!;
}

/** Starts the channel, and returns a function that calls `close` once, however often it is called. */
function open(channel: Channel, close: () => void): () => void {
	let isOpen = true;
	channel.start();
	return () => {
		if (isOpen) close();
		isOpen = false;
	};
}

export function stream(given: Context, options: StreamOptions = {}): () => void {
	const context = contextOf("bt.stream", given);
	const channel = channelFor("bt.stream", options);
	if (describeTree(context, rootDefinition(context)).json.size() > MAX_TREE_BYTES) {
		refuse("bt.stream", `the tree takes more than the limit of ${MAX_TREE_BYTES} bytes to describe. Use bt.export`);
	}
	const recorder = ensureTracing(context);
	channel.outbox.hold(recorder);
	return open(channel, () => channel.outbox.release(recorder));
}

export function streamAll(options: StreamOptions = {}): () => void {
	const channel = channelFor("bt.streamAll", options);
	const held = new WeakSet<Recorder>();
	const stopTaking = forEveryContext((context) => {
		const recorder = ensureTracing(context);
		held.add(recorder);
		channel.outbox.hold(recorder);
	});
	channel.openStreamAlls += 1;
	return open(channel, () => {
		stopTaking();
		channel.openStreamAlls -= 1;
		for (const recorder of held) channel.outbox.release(recorder);
	});
}
