// Questions and commands on threads that are safe whatever state the thread is in.

/** Whether the thread is running, or has resumed the thread that is. */
export function isOnStack(thread: unknown): boolean {
	if (!typeIs(thread, "thread")) return false;
	const status = coroutine.status(thread);
	return status === "running" || status === "normal";
}

/** Cancels a thread. One that is on the stack cannot be cancelled until it yields, so that is deferred. */
export function cancelThread(thread: thread): void {
	if (isOnStack(thread)) task.defer(cancelThread, thread);
	else if (coroutine.status(thread) === "suspended") task.cancel(thread);
}
