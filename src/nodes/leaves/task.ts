// task: runs its body on a thread of its own, from the end of the tick that entered it. A halt cancels the thread.
import { capture, rejectStatus } from "../../core/errors";
import { describeThrown } from "../../core/naming";
import type { Definition } from "../../core/program";
import { afterTick } from "../../core/state";
import { cancelThread, isOnStack } from "../../core/threads";
import { checkFunction, checkOptional, hasMethod } from "../../core/validate";
import { define } from "../../core/definition";
import { buildPending, Pending, workAt } from "./pending";

type Body = (board: unknown, agent: unknown) => unknown;

interface Thenable {
	andThen(onResolved: (value: unknown) => void, onRejected: (reason: unknown) => void): unknown;
	cancel?(): void;
	getStatus?(): string;
}

interface Job extends Pending {
	thread?: thread;
	promise?: Thenable;
}

function toResult(value: unknown): "success" | "failure" {
	if (value === undefined || value === true || value === "success") return "success";
	if (value === false || value === "failure") return "failure";
	rejectStatus(value, '"success", "failure", a boolean, nothing or a Promise');
}

function cancelPromise(promise: Thenable): void {
	// Cancelling closes the threads of the chain's executors, and throws if one of them is the caller.
	for (let link: unknown = promise; typeIs(link, "table"); link = rawget(link, "_parent")) {
		if (!isOnStack(rawget(link, "_thread"))) continue;
		task.defer(cancelPromise, promise);
		return;
	}
	if (hasMethod(promise, "cancel")) promise.cancel!();
}

/** Keeps what `step` throws for the next tick. After a halt there is none, so it goes to the output. */
function protect(job: Job, step: () => void): void {
	const [ok, thrown] = xpcall(step, capture);
	if (ok) return;
	const fault = capture(thrown);
	if (job.dropped) task.spawn(error, `[Canopy] in a halted task: ${fault.message}\n${fault.traceback}`, 0);
	else job.fault = fault;
}

function accept(job: Job, value: unknown): void {
	if (!typeIs(value, "table") || !hasMethod(value, "andThen")) {
		if (!job.dropped) job.result = toResult(value);
		return;
	}
	const promise = value as Thenable;
	if (job.dropped) return cancelPromise(promise);
	job.promise = promise;
	promise.andThen(
		(resolved) => protect(job, () => accept(job, resolved)),
		(reason) => {
			if (!job.dropped) protect(job, () => error(`its Promise was rejected: ${describeThrown(reason)}`, 0));
		},
	);
}

function start(job: Job, body: Body, board: unknown, agent: unknown): void {
	if (job.dropped) return;
	const thread = (job.thread = coroutine.create(protect));
	task.spawn(thread, job, () => accept(job, body(board, agent)));
	if (job.dropped) cancelThread(thread);
}

function cancel({ thread, promise }: Job): void {
	if (thread) cancelThread(thread);
	if (promise) cancelPromise(promise);
}

/** A thread or a Promise that someone else cancelled will never give a result. */
function failIfCancelled(job: Job): void {
	const { thread, promise } = job;
	if (job.fault) return;
	if (promise) {
		if ((promise as { getStatus?: unknown }).getStatus !== undefined && promise.getStatus!() === "Cancelled") {
			job.result = "failure";
		}
	} else if (thread && coroutine.status(thread) === "dead") {
		job.result = "failure";
	}
}

let warnedOfAsync = false;

/** roblox-ts runs an async function on a thread that it hands to nobody, not even to its Promise. */
function warnIfAsync(body: Body): void {
	if (warnedOfAsync || debug.info(body, "s")[0].find("RuntimeLib", 1, true)[0] === undefined) return;
	warnedOfAsync = true;
	warn(
		"[Canopy] bt.task: an async function cannot be cancelled, so it would run on after a halt. Remove async: a body may yield, and can wait for a Promise with .expect().",
	);
}

export function taskNode(body: Body, onHalt?: (board: unknown, agent: unknown) => void): Definition {
	checkFunction("bt.task", "the body", body);
	checkOptional("bt.task", "halt", onHalt, "function");
	warnIfAsync(body);
	return define({
		kind: "task",
		callback: body,
		build: (site) => {
			site.report((state, slot) => {
				const job = workAt<Job>(state, slot);
				return { hasHalt: onHalt !== undefined, settled: job && (job.result ?? job.fault) !== undefined };
			});
			return buildPending<Job>(site.position, {
				begin: (board, agent, state) => {
					const job: Job = {};
					afterTick(state, () => start(job, body, board, agent));
					return job;
				},
				cancel,
				onHalt,
				inspect: failIfCancelled,
			});
		},
	});
}
