// Carries every stream to one port in shared requests, so that a crowd stays within HttpService's limits.
import { onOwnThread } from "../core/own-thread";
import { Stream } from "../types/constants";

/** Two requests a second at most, of the 500 a minute that a server is allowed. */
const BATCH_SECONDS = 0.5;
const RETRY_SECONDS = 5;
/** A batch takes no more lines once it is this large. */
export const BATCH_BYTES = 450_000;

export interface Source {
	/** Offers its unsent lines until `add` says that the batch is full. Returns whether that was all of them. */
	drain(add: (line: string) => boolean): boolean;
	/** The viewer lacks what was sent, so everything must be offered again. */
	rewind(): void;
}

function adviceFor(problem: string, port: number): string {
	if (problem.lower().find("not enabled", 1, true)[0] !== undefined) {
		return "HTTP is off. Turn on Allow HTTP Requests in Studio's Experience Settings, under Security";
	}
	return `no viewer answers on port ${port} (${problem}). Run \`npx canopy view --port ${port}\` on this computer, in a folder where @rbxts/canopy is installed`;
}

/** Holds a source, and a thread, only while there is something to send. */
export class Channel {
	private waiting = new Array<Source>();
	private readonly listed = new Set<Source>();
	private sending = false;
	private failing = false;

	constructor(private readonly port: number) {}

	notify(source: Source): void {
		if (this.listed.has(source)) return;
		this.listed.add(source);
		this.waiting.push(source);
		if (!this.sending) this.sendSoon();
	}

	private sendSoon(): void {
		this.sending = true;
		onOwnThread(() => task.delay(this.failing ? RETRY_SECONDS : BATCH_SECONDS, () => this.send()));
	}

	private send(): void {
		// Requests are barred in parallel. Outside an Actor this throws, and there is nothing to leave.
		pcall(task.synchronize);
		const [body, sources] = this.takeBatch();
		if (body !== "") this.deliver(body, sources);
		this.sending = false;
		if (!this.waiting.isEmpty()) this.sendSoon();
	}

	private takeBatch(): [string, Array<Source>] {
		const lines = new Array<string>();
		let bytes = 0;
		const add = (line: string): boolean => {
			lines.push(line);
			bytes += line.size() + 1;
			return bytes < BATCH_BYTES;
		};
		const taken = new Array<Source>();
		const skipped = new Array<Source>();
		const unfinished = new Array<Source>();
		for (const source of this.waiting) {
			if (bytes >= BATCH_BYTES) {
				skipped.push(source);
				continue;
			}
			taken.push(source);
			if (source.drain(add)) this.listed.delete(source);
			else unfinished.push(source);
		}
		this.waiting = [...skipped, ...unfinished];
		return [lines.join("\n"), taken];
	}

	private deliver(body: string, sources: ReadonlyArray<Source>): void {
		const [ok, response] = pcall(() =>
			game.GetService("HttpService").RequestAsync({
				Url: `http://127.0.0.1:${this.port}${Stream.Path}`,
				Method: "POST",
				Headers: { "Content-Type": "application/x-ndjson" },
				Body: body,
			}),
		);
		if (ok && response.Success) {
			this.failing = false;
			return;
		}
		for (const source of sources) source.rewind();
		if (ok && response.StatusCode === Stream.UnknownAgent) {
			for (const source of sources) this.notify(source);
			return;
		}
		// A context that is still ticking will ask again, and one that has ended must not be held.
		this.waiting.clear();
		this.listed.clear();
		const problem = ok ? `HTTP ${response.StatusCode}` : tostring(response);
		if (!this.failing) warn(`[Canopy] bt.stream: ${adviceFor(problem, this.port)}.`);
		this.failing = true;
	}
}
