// The thread that a scheduler's ticks run on. If a callback yields, the thread is left to that callback, and a new
// worker ticks the rest of the frame.
import { noteYield } from "../agent/scheduled-tick";
import type { ContextRecord, RunState } from "../agent/record";
import { reportFaults } from "../agent/reporting";
import { abandonTick } from "../agent/teardown";
import { capture } from "../core/errors";
import { Slot } from "../core/state";
import { isOnStack } from "../core/threads";

export class Worker {
	readonly thread = coroutine.create(() => this.work());
	/** The state of the latest tick that this worker began in this frame. */
	state: RunState | false = false;
	isReplaced = false;

	constructor(
		private readonly tickDue: (worker: Worker) => void,
		/** Called after a tick that threw or yielded, and so did not return to `tickDue`. */
		private readonly afterAbortedTick: (context: ContextRecord) => void,
	) {}

	/** Whether the caller is inside one of this worker's ticks. */
	isBusy(): boolean {
		return isOnStack(this.thread);
	}

	isAlive(): boolean {
		return !this.isReplaced && coroutine.status(this.thread) !== "dead";
	}

	/** Returns the context that this worker is ticking, if any. */
	context(): ContextRecord | undefined {
		return this.state ? (this.state[Slot.Owner] as ContextRecord) : undefined;
	}

	/**
	 * Resumes the thread to tick what is due. Returns whether a callback yielded, so that another worker must finish the
	 * frame.
	 */
	runFrame(): boolean {
		const [ok, problem] = coroutine.resume(this.thread);
		const context = this.context();
		if (ok && !context) return false;
		this.isReplaced = true;
		if (context) {
			this.afterAbortedTick(context);
		}
		if (ok) noteYield(context!);
		else task.spawn(error, problem as string, 0);
		return ok;
	}

	private work(): void {
		while (!this.isReplaced) {
			// One xpcall covers all the ticks of a frame. After a throw, the loop calls it again, and it goes on with the
			// next context.
			const [ok, thrown] = xpcall(this.tickDue, capture, this);
			const { state } = this;
			const context = this.context();
			this.state = false;
			if (ok) {
				if (!this.isReplaced) coroutine.yield();
			} else if (context && state && state[Slot.Thread] === this.thread) {
				reportFaults(context, abandonTick(context, state, thrown));
				this.afterAbortedTick(context);
			} else {
				error(capture(thrown).message, 0);
			}
		}
	}
}
