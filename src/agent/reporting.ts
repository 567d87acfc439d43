// Where a context's errors and warnings go.
import { capture, NodeFault } from "../core/errors";
import { describePath } from "../core/naming";
import type { TreeNode } from "../core/program";
import type { ContextRecord } from "./record";
import { showOrCount } from "./repeats";
import { nameOf, numberOf } from "./registry";

export function describeLocation(context: ContextRecord, treeNode: TreeNode): string {
	return `${nameOf(context)} at ${describePath(treeNode)}`;
}

function describeFault(context: ContextRecord, { fault, treeNode }: NodeFault): string {
	return `[Canopy] ${describeLocation(context, treeNode)}: ${fault.message}\n${fault.traceback}`;
}

/** Returns what an error has in common with its repeats: its node and its line. Its text may differ for each agent. */
function kindOf({ treeNode, fault }: NodeFault): string {
	// The node is identified by where its callback was written, since two trees may share a path, and a game may build a
	// tree for each agent.
	const callback = treeNode.definition.callback ?? treeNode.definition.hooks?.[0][1];
	const written = callback ? `${debug.info(callback, "s")[0]}:${debug.info(callback, "l")[0]}` : "";
	return `${describePath(treeNode)} ${written} ${fault.origin}`;
}

/** Shows an error in the output without throwing. */
function showFault(context: ContextRecord, nodeFault: NodeFault): void {
	showOrCount(kindOf(nodeFault), numberOf(context), () => describeFault(context, nodeFault));
}

const handlers = new WeakMap<thread, { readonly context: ContextRecord; readonly nodeFault: NodeFault }>();

function callOnError(context: ContextRecord, nodeFault: NodeFault): void {
	handlers.set(coroutine.running(), { context, nodeFault });
	const message = describeFault(context, nodeFault);
	const [ok, thrown] = xpcall(context.settings.onError!, capture, message, context as never);
	handlers.delete(coroutine.running());
	if (ok) return;
	// The error that onError was given is shown too, since the handler may have thrown before it could log that.
	const own = capture(thrown);
	showOrCount(
		`${kindOf(nodeFault)} onError ${own.origin}`,
		numberOf(context),
		() => `[Canopy] onError threw: ${own.message}\n${own.traceback}\nIt was handling: ${message}`,
	);
}

/**
 * Returns the error that `explain` should show. Inside `onError` that is the one being handled, and elsewhere that of
 * the latest tick.
 */
export function currentFault(context: ContextRecord): NodeFault | undefined {
	const handled = handlers.get(coroutine.running());
	return handled?.context === context ? handled.nodeFault : context.state.lastFault;
}

function isUnreported({ fault }: NodeFault): boolean {
	return !fault.isReported;
}

/** Sends errors to `onError` or the output. It is for errors that have no caller to be thrown to. */
export function reportFaults(context: ContextRecord, faults: ReadonlyArray<NodeFault>): void {
	for (const fault of faults.filter(isUnreported)) {
		if (context.settings.onError) task.spawn(callOnError, context, fault);
		else showFault(context, fault);
	}
}

export function throwFaults(context: ContextRecord, faults: ReadonlyArray<NodeFault>): void {
	const messages = faults.filter(isUnreported).map((fault) => describeFault(context, fault));
	if (!messages.isEmpty()) error(messages.join("\n"), 0);
}

const YIELDS = {
	tick: { warned: new WeakSet<object>(), text: "a callback yielded, so this context is skipped until it resumes" },
	halt: { warned: new WeakSet<object>(), text: "a halt yielded, and was left to finish by itself" },
};

/** Warns that a callback has yielded. Each context warns only once, until `warnAgain` is called. */
export function warnOfYield(context: ContextRecord, treeNode: TreeNode, where: keyof typeof YIELDS): void {
	const { warned, text } = YIELDS[where];
	if (warned.has(context)) return;
	warned.add(context);
	warn(`[Canopy] ${describeLocation(context, treeNode)}: ${text}. Use bt.task for work that yields.`);
}

export function warnAgain(context: ContextRecord): void {
	YIELDS.tick.warned.delete(context);
}
