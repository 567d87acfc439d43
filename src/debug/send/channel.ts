// Carries every stream to one port in shared requests, so that a crowd stays within HttpService's limits.
import { onOwnThread } from "../../core/own-thread";
import { Stream } from "../../types/constants";
import { toJson, TraceWriter } from "../trace-writer";
import { Outbox } from "./outbox";

/** Four requests a second at most, of the 500 a minute that a server is allowed. */
const [USUAL_SECONDS, HURRIED_SECONDS, RETRY_SECONDS] = [0.5, 0.25, 3];
/** After this many in a row, contexts that have ended are no longer held for a viewer. */
const MAX_FAILURES = 3;
/** Roblox refuses a body of more than 1 MB. */
export const BATCH_BYTES = 900_000;

function adviceFor(problem: string, port: number): string {
	if (problem.lower().find("not enabled", 1, true)[0] !== undefined) {
		return "HTTP is off. Turn on Allow HTTP Requests in Studio's Experience Settings, under Security";
	}
	return `no viewer answers on port ${port} (${problem}). Run \`npx canopy view --port ${port}\` on this computer, in a folder where @rbxts/canopy is installed`;
}

/** Holds a thread only while a stream is open. */
export class Channel {
	readonly outbox = new Outbox(BATCH_BYTES);
	/** Streams that wait for contexts to come. */
	standingStreams = 0;
	private isAwake = false;
	private isInRequest = false;
	/** Requests that have failed in a row. */
	private failures = 0;
	private hasWarnedOfGaps = false;
	private lastSentAt = -math.huge;
	/** Another answer comes from another viewer. */
	private viewerId?: string;

	constructor(private readonly port: number) {
		// Only a server may ask, and not in parallel.
		onOwnThread(() => pcall(() => game.BindToClose(() => this.sendTheRest())));
	}

	wake(): void {
		if (!this.isAwake) onOwnThread(() => task.delay(USUAL_SECONDS, () => this.work()));
		this.isAwake = true;
	}

	private isWanted(): boolean {
		return this.standingStreams > 0 || !this.outbox.isIdle();
	}

	private work(): void {
		for (;;) {
			// Requests are barred in parallel. Outside an Actor this throws, and there is nothing to leave.
			pcall(task.synchronize);
			const isPulseDue = os.clock() - this.lastSentAt > Stream.PulseSeconds - USUAL_SECONDS / 2;
			const isBehind = !this.isInRequest && (isPulseDue || this.outbox.hasBacklog()) && this.send(false);
			if (!this.isWanted()) break;
			task.wait(this.failures > 0 ? RETRY_SECONDS : isBehind ? HURRIED_SECONDS : USUAL_SECONDS);
		}
		this.isAwake = false;
	}

	private sendTheRest(): void {
		while (this.isInRequest) task.wait();
		if (!this.isWanted()) return;
		const deadline = os.clock() + RETRY_SECONDS;
		while (this.send(true) && os.clock() < deadline);
	}

	/** Returns whether there is more to send at once. */
	private send(isClosing: boolean): boolean {
		const { outbox } = this;
		// No ticks are unpacked for a viewer that may still not be there.
		const batch = this.failures > 0 ? new TraceWriter(0).toTrace() : outbox.takeBatch();
		const isBehind = outbox.hasBacklog();
		const body = toJson({ ...batch, ended: isClosing || undefined });
		this.lastSentAt = os.clock();
		this.isInRequest = true;
		const [ok, response] = pcall(() =>
			game.GetService("HttpService").RequestAsync({
				Url: `http://127.0.0.1:${this.port}${Stream.Path}`,
				Method: "POST",
				Headers: { "Content-Type": "application/json" },
				Body: body,
			}),
		);
		this.isInRequest = false;
		if (!ok || !response.Success) {
			this.fail(ok ? `HTTP ${response.StatusCode}` : tostring(response));
			return false;
		}
		const isNewViewer = this.failures > 0 || (this.viewerId ?? response.Body) !== response.Body;
		if (isNewViewer) outbox.sendAllAgain();
		outbox.confirm();
		[this.failures, this.viewerId] = [0, response.Body];
		if (outbox.skipped > 0 && !this.hasWarnedOfGaps) {
			this.hasWarnedOfGaps = true;
			warn("[Canopy] bt.stream: more is recorded than can be sent, so the viewer has gaps. Stream fewer contexts.");
		}
		return isBehind || isNewViewer;
	}

	private fail(problem: string): void {
		if (++this.failures >= MAX_FAILURES) this.outbox.dropBacklog();
		if (this.failures === 1) warn(`[Canopy] bt.stream: ${adviceFor(problem, this.port)}.`);
	}
}
