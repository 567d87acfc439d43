// One activation of a BTrees task. Its hooks run on a thread of their own, since any of them may yield.
import type { Result } from "../../core/compiled";
import { capture, Fault, rejectStatus } from "../../core/errors";
import { createOwnThread } from "../../core/own-thread";
import { readOwnersClock, reportFault } from "../../core/owner";
import type { TreeNode } from "../../core/program";
import { locationOfYield } from "../../core/stack";
import { isInactive, isStopped, Slot, State } from "../../core/state";
import { cancelThread, isOnStack } from "../../core/threads";
import { Pending, reportIfPaused } from "../../nodes/leaves/pending";

const [SUCCESS, FAILURE, RUNNING] = [1, 2, 3];

export interface TaskModule {
	readonly start?: (agent: unknown, dt: number) => void;
	readonly run: (agent: unknown, dt: number) => unknown;
	readonly finish?: (agent: unknown, status: number, dt?: number) => void;
	readonly warnOfNil: () => void;
}

export class Activation implements Pending {
	result?: Result;
	fault?: Fault;
	dropped?: boolean;
	/** When the task finished, on the context's clock. It is 0 for a result that came within a tick. */
	finishedAt = 0;
	/** The hooks' thread. It is present while a hook is running, or has yielded. */
	private thread?: thread;
	/** Whether `start` has been called, and `finish` has not. */
	private needsFinish = false;

	constructor(
		private readonly module: TaskModule,
		private readonly treeNode: TreeNode,
		private readonly state: State,
	) {}

	/** Calls the hooks for this tick, unless one of an earlier tick has yielded. */
	step(dt: number): void {
		if (this.fault) return;
		if (!this.thread) return this.begin(() => this.callHooks(dt));
		if (coroutine.status(this.thread) !== "dead") return;
		// Other code has cancelled the hook's thread, so the task will never give a result.
		this.halt();
		this.result = "failure";
	}

	halt(): void {
		if (this.thread) cancelThread(this.thread);
		this.thread = undefined;
		const { finish } = this.module;
		if (!this.needsFinish) return;
		this.needsFinish = false;
		if (!finish) return;

		// `finish` gets a thread of its own. If it yields, it is left to end by itself.
		let fault: Fault | undefined;
		let hasYielded = false;
		coroutine.resume(
			createOwnThread(() => {
				const [ok, thrown] = xpcall(finish, capture, this.state[Slot.Owner].agent, FAILURE);
				if (!ok && hasYielded) this.report(capture(thrown));
				else if (!ok) fault = capture(thrown);
			}),
		);
		hasYielded = true;
		if (fault) error(fault);
	}

	/**
	 * A pause halts the task, and the first tick after the pause starts it again. A task that is in `finish` has done its
	 * work, and is left alone.
	 */
	followPause(): void {
		if (this.dropped || !this.needsFinish || !isInactive(this.state)) return;
		if (!isOnStack(this.thread)) return this.halt();
		// A hook that pauses its own context may be about to finish, so the halt is deferred.
		task.defer(() => {
			const [ok, thrown] = xpcall(() => this.followPause(), capture);
			if (!ok) this.report(capture(thrown));
		});
	}

	waitingAt(): string | undefined {
		return this.thread && locationOfYield(this.thread);
	}

	private report(fault: Fault): void {
		reportFault(this.state[Slot.Owner], { fault, treeNode: this.treeNode });
	}

	private begin(work: () => Result | undefined): void {
		let hasYielded = false;
		const thread: thread = createOwnThread(() => {
			const [ok, outcome] = xpcall(() => {
				const result = work();
				if (hasYielded && result !== undefined) this.finishedAt = readOwnersClock(this.state);
				return result;
			}, capture);
			if (this.thread !== thread) return ok ? undefined : this.report(capture(outcome));
			this.thread = undefined;
			if (ok) this.result = outcome;
			else this.fault = capture(outcome);
			reportIfPaused(this, this.state, this.treeNode);
		});
		this.thread = thread;
		coroutine.resume(thread);
		hasYielded = true;
	}

	private callHooks(dt: number): Result | undefined {
		const { start, run, finish, warnOfNil } = this.module;
		const { agent } = this.state[Slot.Owner];
		const { thread } = this;
		if (!this.needsFinish) {
			this.needsFinish = true;
			start?.(agent, dt);
			if (this.thread !== thread || isStopped(this.state)) return undefined;
		}
		const answer = run(agent, dt);
		if (this.thread !== thread || answer === RUNNING) return undefined;
		if (answer === undefined) warnOfNil();
		else if (answer !== SUCCESS && answer !== FAILURE)
			rejectStatus(answer, "run", "1 (success), 2 (failure) or 3 (running)");
		this.needsFinish = false;
		finish?.(agent, answer === SUCCESS ? SUCCESS : FAILURE, dt);
		return answer === SUCCESS ? "success" : "failure";
	}
}
