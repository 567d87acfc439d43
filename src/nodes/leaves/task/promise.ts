// Promises, as far as a task needs them: any table with `andThen`.
import { isOnStack } from "../../../core/threads";
import { hasMethod } from "../../../core/validate";

export interface Thenable {
	andThen(onResolved: (...values: Array<unknown>) => void, onRejected: (reason: unknown) => void): unknown;
	cancel?(): void;
	getStatus?(): string;
}

export function isPromise(value: unknown): value is Thenable {
	return typeIs(value, "table") && hasMethod(value, "andThen");
}

export function isCancelled(promise: Thenable): boolean {
	return hasMethod(promise, "getStatus") && promise.getStatus!() === "Cancelled";
}

export function cancelPromise(promise: Thenable): void {
	// Cancelling closes the threads of the chain's executors, and throws if one of them is the caller.
	for (let link: unknown = promise; typeIs(link, "table"); link = rawget(link, "_parent")) {
		if (!isOnStack(rawget(link, "_thread"))) continue;
		task.defer(cancelPromise, promise);
		return;
	}
	if (hasMethod(promise, "cancel")) promise.cancel!();
}

/**
 * Subscribes to a Promise, and returns a function that unsubscribes. That cancels the Promise only if nothing else is
 * waiting for it, as another NPC may be.
 */
export function awaitPromise(
	promise: Thenable,
	onResolved: (...values: Array<unknown>) => void,
	onRejected: (reason: unknown) => void,
): () => void {
	const consumer = promise.andThen(onResolved, onRejected);
	// A Promise library passes a cancellation up the chain once it has no other consumer.
	return () => cancelPromise(isPromise(consumer) ? consumer : promise);
}
