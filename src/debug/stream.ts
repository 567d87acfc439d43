// Sends a context's recording to the viewer as lines of JSON: the tree first, then each tick.
import { contextOf } from "../agent/context";
import { checkKeys, refuse, refuseValue } from "../core/validate";
import type { Context, StreamOptions } from "../types";
import { Stream } from "../types/constants";
import { BATCH_BYTES, Channel, Source } from "./channel";
import { toTrace } from "./export";
import { recorderOf, setTracing } from "./recorder";

const MAX_PORT = 65_535;
/** Roblox refuses to reach these. */
const [MIN_PORT, BLOCKED_PORT] = [1024, 1194];

const channels = new Map<number, Channel>();

function channelFor(options: StreamOptions): Channel {
	checkKeys("bt.stream", "option", options, ["port"]);
	const { port = Stream.DefaultPort } = options;
	if (!typeIs(port, "number") || !(port >= MIN_PORT && port <= MAX_PORT) || port % 1 !== 0 || port === BLOCKED_PORT) {
		refuseValue(
			"bt.stream",
			"port",
			`a whole number from ${MIN_PORT} to ${MAX_PORT}, other than ${BLOCKED_PORT}`,
			port,
		);
	}
	if (!channels.has(port)) channels.set(port, new Channel(port));
	return channels.get(port)!;
}

export function stream(given: Context, options: StreamOptions = {}): () => void {
	const context = contextOf("bt.stream", given);
	const channel = channelFor(options);
	const http = game.GetService("HttpService");
	let agent = "";
	const introduce = (): string => {
		agent = http.GenerateGUID(false);
		return http.JSONEncode({ agent, trace: toTrace(context, []) });
	};
	let treeLine = introduce();
	if (treeLine.size() > BATCH_BYTES) {
		refuse("bt.stream", `the tree takes more than the limit of ${BATCH_BYTES} bytes to describe. Use bt.export`);
	}

	if (!recorderOf(context)?.isOn()) setTracing(context);
	const recorder = recorderOf(context)!;

	let { root } = recorder;
	/** The number of the last tick that was sent, once the tree has been. */
	let sent: number | undefined;
	const source: Source = {
		drain(add: (line: string) => boolean): boolean {
			if (recorder.onRecord !== notify) return true;
			// After `setTree`, the viewer gets the new tree as another agent.
			if (root !== recorder.root) [root, treeLine, sent] = [recorder.root, introduce(), undefined];
			if (treeLine.size() > BATCH_BYTES) return true;
			if (sent === undefined) {
				sent = 0;
				if (!add(treeLine)) return false;
			}
			for (const tick of recorder.since(sent)) {
				sent = tick.tick;
				if (!add(http.JSONEncode({ agent, tick }))) return false;
			}
			return true;
		},
		rewind(): void {
			sent = undefined;
		},
	};
	const notify = (): void => channel.notify(source);

	recorder.onRecord = notify;
	notify();
	return () => {
		if (recorder.onRecord === notify) recorder.onRecord = undefined;
	};
}
