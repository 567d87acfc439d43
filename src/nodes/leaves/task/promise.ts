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
