// What a task's body has made, to be released when the task ends.
import { capture } from "../../../core/errors";
import { describeThrown } from "../../../core/naming";
import { reportFault, spawnTask } from "../../../core/owner";
import type { TreeNode } from "../../../core/program";
import type { Owner } from "../../../core/state";
import { cancelThread } from "../../../core/threads";
import { checkColon, entryPoint, hasMethod, refuseValue } from "../../../core/validate";
import { gathering, spread, Values } from "../../../core/values";
import type { Connection, Signal } from "../../../types";
import { awaitPromise, cancelPromise, isCancelled, isPromise, Thenable } from "./promise";

const RELEASABLE = "a connection, Instance, thread, Promise, function, or object with Destroy or Disconnect";

function releaseInstance(instance: Instance): void {
	// A Tween and a track are stopped rather than destroyed, since games make them once and play them again.
	if (instance.IsA("Tween")) instance.Cancel();
	else if (instance.IsA("AnimationTrack")) instance.Stop();
	else instance.Destroy();
}

function releaseOf(thing: unknown): () => void {
	if (typeIs(thing, "function")) return thing;
	if (typeIs(thing, "thread")) return () => cancelThread(thing);
	if (typeIs(thing, "Instance")) return () => releaseInstance(thing);
	if (isPromise(thing)) return () => cancelPromise(thing);
	if (hasMethod(thing, "Destroy")) return () => (thing as Instance).Destroy();
	if (hasMethod(thing, "Disconnect")) return () => (thing as Connection).Disconnect();
	refuseValue("scope:add", "its argument", RELEASABLE, thing);
}

/** One call of `scope.wait`. It is over once it has a payload or a rejection. */
interface Waiter {
	readonly thread: thread;
	isParked: boolean;
	payload?: Values;
	rejection?: string;
}

export class TaskScope {
	private readonly releases = new Array<() => void>();
	private isClosed = false;
	private readonly awaited = new Array<Thenable>();

	constructor(
		private readonly owner: Owner,
		private readonly treeNode: TreeNode,
	) {}

	add<T>(thing: T): T {
		checkColon("scope", "add", isScope(this));
		this.keep(releaseOf(thing));
		return thing;
	}

	wait(source: unknown): LuaTuple<Array<unknown>> {
		checkColon("scope", "wait", isScope(this));
		const waiter: Waiter = { thread: coroutine.running(), isParked: false };
		const release = this.subscribe(source, waiter);
		this.keep(release);
		waiter.isParked = true;
		// A body that has halted its own task never returns from here. It yields, and its thread is then cancelled.
		while (this.isClosed || (!waiter.payload && waiter.rejection === undefined)) coroutine.yield();
		waiter.isParked = false;

		this.releases.remove(this.releases.indexOf(release));
		release();
		if (waiter.rejection !== undefined) error(waiter.rejection, 2);
		return spread(waiter.payload!);
	}

	/** Whether other code has cancelled a Promise that the body waits for, so that the wait can never end. */
	awaitsCancelled(): boolean {
		return this.awaited.some(isCancelled);
	}

	/**
	 * Runs the releases, last first. It neither throws nor yields. If a release calls it again, that call runs the rest.
	 */
	close(): void {
		this.isClosed = true;
		while (!this.releases.isEmpty()) this.run(this.releases.pop()!);
	}

	private keep(release: () => void): void {
		if (this.isClosed) this.run(release);
		else this.releases.push(release);
	}

	private run(release: () => void): void {
		coroutine.wrap(() => {
			const [ok, thrown] = xpcall(release, capture);
			if (!ok) reportFault(this.owner, { fault: capture(thrown), treeNode: this.treeNode });
		})();
	}

	/** Connects the waiter to a signal or a Promise, and returns a function that disconnects it. */
	private subscribe(source: unknown, waiter: Waiter): () => void {
		const answer = (payload: Values | undefined, rejection?: string): void => {
			if (this.isClosed || waiter.payload || waiter.rejection !== undefined) return;
			waiter.payload = payload;
			waiter.rejection = rejection;
			if (waiter.isParked && coroutine.status(waiter.thread) === "suspended")
				spawnTask(this.owner, waiter.thread, this.treeNode.id);
		};
		if (isPromise(source)) {
			const giveUp = awaitPromise(source, gathering(answer), (why) =>
				answer(undefined, `the Promise was rejected: ${describeThrown(why)}`),
			);
			this.awaited.push(source);
			return () => {
				this.awaited.remove(this.awaited.indexOf(source));
				if (!waiter.payload && waiter.rejection === undefined) giveUp();
			};
		}
		if (!hasMethod(source, "Connect")) refuseValue("scope:wait", "its argument", "a signal or a Promise", source);
		const connection = (source as Signal).Connect(gathering(answer));
		return () => connection.Disconnect();
	}
}

function isScope(value: unknown): boolean {
	return typeIs(value, "table") && getmetatable(value) === TaskScope;
}

for (const name of ["add", "wait"]) entryPoint(rawget(TaskScope, name) as Callback);
