// The recordings that are being sent to one place, and how far each has got. It hands them out in batches, each of
// which is a whole trace.
import { isDestroyed, isPaused } from "../../agent/life-cycle";
import type { Trace } from "../../types";
import type { Listener, Recorder, Recording } from "../record/recorder";
import { TraceWriter } from "../trace-writer";

export class Feed implements Listener {
	/** Oldest first. There are several after a change of tree. */
	readonly recordings: Array<Recording>;
	/** The number of the first one's last tick that was sent. */
	sent: number;
	/** It is sending all that it still has, so what it no longer has is no gap. */
	isStartingOver = false;
	/** The streams that want it. */
	holders = 0;
	/** The last tick that it will send, once no stream wants it. */
	lastTick?: number;
	isQueued = false;
	/** As of the latest batch. */
	isPaused = false;

	constructor(
		readonly recorder: Recorder,
		private readonly outbox: Outbox,
	) {
		this.recordings = [recorder.recording];
		this.sent = recorder.recording.traceBuffer.firstTick() - 1;
	}

	onRecord(recording: Recording): void {
		if (recording !== this.recordings[this.recordings.size() - 1]) this.recordings.push(recording);
		if (!this.isQueued) this.outbox.enqueue(this);
		this.outbox.onRecord?.(this);
	}

	isOver(): boolean {
		return this.holders === 0 || isDestroyed(this.recorder.context);
	}
}

export class Outbox {
	/** Ticks that had left their recording before their turn came, or were too large for a batch. */
	skipped = 0;
	onRecord?: (feed: Feed) => void;
	/** Weak, so that a stream keeps no context alive once its ticks are sent. */
	private readonly feeds = new WeakSet<Feed>();
	private queue = new Array<Feed>();
	/** Those whose last ticks are on their way. */
	private readonly ending = new Array<Feed>();

	constructor(private readonly batchBytes: number) {}

	isIdle(): boolean {
		return this.feeds.isEmpty();
	}

	hasBacklog(): boolean {
		return !this.queue.isEmpty();
	}

	hold(recorder: Recorder): void {
		const feed = (recorder.listeners.get(this) as Feed | undefined) ?? new Feed(recorder, this);
		recorder.listeners.set(this, feed);
		feed.holders += 1;
		this.feeds.add(feed);
		this.enqueue(feed);
	}

	/** What has been recorded so far is still sent. */
	release(recorder: Recorder): void {
		const feed = recorder.listeners.get(this) as Feed | undefined;
		if (!feed || --feed.holders > 0) return;
		recorder.listeners.delete(this);
		if (recorder.isOnForStreams && recorder.listeners.isEmpty()) recorder.stop();
		feed.lastTick = feed.recordings[feed.recordings.size() - 1].traceBuffer.lastTick;
		this.enqueue(feed);
	}

	enqueue(feed: Feed): void {
		if (!feed.isQueued) this.queue.push(feed);
		feed.isQueued = true;
	}

	/** For a receiver that has nothing of what was sent. */
	sendAllAgain(): void {
		for (const feed of this.feeds) {
			feed.sent = 0;
			feed.isStartingOver = true;
			this.enqueue(feed);
		}
	}

	/** For when nobody is listening: lets go of everything that has ended. */
	dropBacklog(): void {
		for (const feed of this.queue) feed.isQueued = false;
		this.queue = [];
		this.ending.clear();
		for (const feed of this.feeds) {
			while (feed.recordings.size() > 1) feed.recordings.shift();
			if (feed.isOver()) this.remove(feed);
		}
	}

	takeBatch(maxFeeds = math.huge): Trace {
		// Neither a pause nor the end of a context that is no longer traced adds a tick.
		for (const feed of this.feeds) {
			const wasPaused = feed.isPaused;
			feed.isPaused = isPaused(feed.recorder.context);
			if (feed.isOver() || feed.isPaused !== wasPaused) this.enqueue(feed);
		}
		const writer = new TraceWriter(this.batchBytes);
		const { queue } = this;
		let done = 0;
		while (done < math.min(queue.size(), maxFeeds) && this.write(queue[done], writer)) {
			const feed = queue[done++];
			feed.isQueued = false;
			if (feed.isOver()) this.ending.push(feed);
		}
		// The one that was cut short goes last, or a busy one would starve the others.
		this.queue = queue.move(done + 1, queue.size() - 1, 0, []);
		if (done < queue.size()) this.queue.push(queue[done]);
		return writer.toTrace();
	}

	/** The batches that were taken have arrived. */
	confirm(): void {
		for (const feed of this.ending) if (!feed.isQueued) this.remove(feed);
		this.ending.clear();
	}

	private remove(feed: Feed): void {
		const { listeners } = feed.recorder;
		this.feeds.delete(feed);
		if (listeners.get(this) === feed) listeners.delete(this);
	}

	/** Returns whether all that it has fitted. */
	private write(feed: Feed, writer: TraceWriter): boolean {
		for (;;) {
			const [recording] = feed.recordings;
			const isNewest = feed.recordings.size() === 1;
			const { traceBuffer } = recording;
			const last = (isNewest ? feed.lastTick : undefined) ?? traceBuffer.lastTick;
			const first = math.max(feed.sent + 1, traceBuffer.firstTick());
			const wasEmpty = writer.isEmpty();
			const count = writer.addAgent(
				feed.recorder,
				recording,
				{ first, last },
				{ from: "oldest", isFinal: isNewest && feed.holders === 0 },
			);
			if (count === undefined && !wasEmpty) return false;
			// A tree or a tick that does not fit into an empty batch never will.
			const passed = count === undefined ? last - first + 1 : count === 0 && wasEmpty && first <= last ? 1 : 0;
			if (!feed.isStartingOver) this.skipped += math.max(math.min(first, last + 1) - feed.sent - 1, 0);
			this.skipped += passed;
			feed.isStartingOver = false;
			feed.sent = math.min(first - 1 + (count ?? 0) + passed, last);
			if (feed.sent < last) return false;
			if (isNewest) return true;
			feed.recordings.shift();
			feed.sent = 0;
		}
	}
}
