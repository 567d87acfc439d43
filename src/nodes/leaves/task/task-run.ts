// One activation of a task. A pause halts its body and a resume starts it again, so it may make several attempts.
import type { Result } from "../../../core/compiled";
import { capture, Fault, rejectStatus } from "../../../core/errors";
import { describeThrown } from "../../../core/naming";
import { createOwnThread } from "../../../core/own-thread";
import { readOwnersClock, reportFault, spawnTask } from "../../../core/owner";
import type { TreeNode } from "../../../core/program";
import { locationOfYield } from "../../../core/stack";
import { isInactive, Slot, State } from "../../../core/state";
import { cancelThread, isOnStack } from "../../../core/threads";
import type { Scope } from "../../../types";
import { Pending, reportIfPaused } from "../pending";
import { awaitPromise, isCancelled, isPromise, Thenable } from "./promise";
import { TaskScope } from "./scope";

export interface TaskKind {
	readonly treeNode: TreeNode;
	readonly run: (state: State, scope: Scope) => unknown;
	readonly onHalt?: (board: unknown, agent: unknown) => void;
}

interface Attempt {
	readonly thread: thread;
	readonly scope: TaskScope;
	/** What the body returned, if that was a Promise. */
	promise?: Thenable;
	giveUp?: () => void;
}

function locationOfFunction(body: Callback): string | undefined {
	const [source, line] = debug.info(body, "sl");
	return source === "[C]" ? undefined : `${source}:${line}`;
}

function toResult(value: unknown, { definition }: TreeNode): Result {
	if (value === undefined || value === true || value === "success") return "success";
	if (value === false || value === "failure") return "failure";
	// The body has returned, so no traceback has it. The line on which it begins is the nearest that is known.
	const place = definition.callback && locationOfFunction(definition.callback);
	rejectStatus(
		value,
		place === undefined ? undefined : `${place}: the task`,
		'"success", "failure", a boolean, nothing or a Promise',
	);
}

export class TaskRun implements Pending {
	result?: Result;
	fault?: Fault;
	dropped?: boolean;
	/** When the body finished, on the context's clock. */
	finishedAt = 0;
	private attempt?: Attempt;
	/** The scope of an attempt that is ending. One of its releases may stop or resume the context. */
	private closing?: TaskScope;
	/** Whether the tick that entered the task is over, so that the body may start. */
	private mayStart = false;
	/** A body began, and has neither finished nor been halted. */
	private needsHalt = false;

	constructor(
		private readonly kind: TaskKind,
		private readonly state: State,
	) {}

	allowStart(): void {
		this.mayStart = true;
		this.followPause();
	}

	/** Starts or halts the body, so that it runs exactly while its context is not paused. */
	followPause(): void {
		if (this.dropped || !this.mayStart || this.result !== undefined || this.fault) return;
		if (!isInactive(this.state)) {
			if (this.attempt) return;
			if (!this.needsHalt) return this.start();
			// A release of the last attempt's scope has resumed the context. That attempt must be halted before the next
			// starts.
			this.protect(undefined, () => this.halt());
			this.followPause();
		} else if (this.attempt && isOnStack(this.attempt.thread)) {
			// A body that pauses its own context may be about to finish, and must not then be run again.
			task.defer(() => this.protect(undefined, () => this.followPause()));
		} else {
			this.halt();
		}
	}

	halt(): void {
		this.closing?.close();
		this.endAttempt();
		if (!this.needsHalt || this.attempt) return;
		this.needsHalt = false;
		const { board, agent } = this.state[Slot.Owner];
		this.kind.onHalt?.(board, agent);
	}

	/** Fails the task if other code has cancelled its thread or its Promise, since neither will ever give a result. */
	failIfCancelled(): void {
		if (!this.attempt) return;
		const { thread, promise, scope } = this.attempt;
		const isCancelledElsewhere = promise ? isCancelled(promise) : coroutine.status(thread) === "dead";
		if (isCancelledElsewhere || scope.awaitsCancelled()) this.finish("failure");
	}

	/** Returns the script and line at which the body has yielded. */
	waitingAt(): string | undefined {
		const { attempt } = this;
		if (attempt?.promise) return "a Promise that it returned";
		return attempt && locationOfYield(attempt.thread);
	}

	private start(): void {
		const { treeNode, run } = this.kind;
		const owner = this.state[Slot.Owner];
		const scope = new TaskScope(owner, treeNode);
		// A started context's task must not end with the script that happened to start it, such as a trap that resumed the
		// context.
		const createThread = owner.handle ? createOwnThread : coroutine.create;
		const thread = createThread(() => {
			this.protect(attempt, () => this.accept(attempt, run(this.state, scope as unknown as Scope)));
		});
		const attempt: Attempt = { thread, scope };
		this.attempt = attempt;
		this.needsHalt = true;
		spawnTask(owner, thread, treeNode.id);
		// The body has halted its own task, and then yielded.
		if (this.attempt !== attempt) cancelThread(thread);
	}

	private accept(attempt: Attempt, value: unknown): void {
		if (!isPromise(value)) {
			if (this.attempt === attempt) this.finish(toResult(value, this.kind.treeNode));
			return;
		}
		attempt.promise = value;
		const giveUp = awaitPromise(
			value,
			(resolved) => this.protect(attempt, () => this.accept(attempt, resolved)),
			(reason) => {
				if (this.attempt !== attempt) return;
				this.protect(attempt, () => error(`its Promise was rejected: ${describeThrown(reason)}`, 0));
			},
		);
		if (this.attempt !== attempt) giveUp();
		else if (attempt.promise === value) attempt.giveUp = giveUp;
	}

	private finish(result: Result): void {
		this.finishedAt = readOwnersClock(this.state);
		this.result = result;
		this.needsHalt = false;
		this.endAttempt();
	}

	private endAttempt(): void {
		const { attempt } = this;
		if (!attempt) return;
		this.attempt = undefined;
		const { thread, giveUp, scope } = attempt;
		// A body that is returning needs no cancelling, and a deferred cancel would keep its thread alive for longer.
		if (this.result === undefined || !isOnStack(thread)) cancelThread(thread);
		this.closing = scope;
		scope.close();
		this.closing = undefined;
		if (this.result === undefined) giveUp?.();
	}

	/**
	 * Calls `step`, and keeps any error for the next tick to throw. If the attempt has been halted no tick will, so the
	 * error is reported now.
	 */
	private protect(attempt: Attempt | undefined, step: () => void): void {
		const [ok, thrown] = xpcall(step, capture);
		if (ok) return;
		const fault = capture(thrown);
		if (attempt && this.attempt === attempt) {
			this.fault = fault;
			this.endAttempt();
			reportIfPaused(this, this.state, this.kind.treeNode);
		} else {
			const message = attempt ? `in a halted task: ${fault.message}` : fault.message;
			reportFault(this.state[Slot.Owner], {
				fault: new Fault(message, fault.traceback, fault.origin, fault.frames),
				treeNode: this.kind.treeNode,
			});
		}
	}
}
