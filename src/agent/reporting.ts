// Where a context's errors and warnings go.
import type { PlacedFault } from "../core/errors";
import { describePath } from "../core/naming";
import type { Position } from "../core/program";
import type { ContextRecord } from "./record";
import { admitError } from "./repeats";
import { nameOf, numberOf } from "./roster";

export function describePlace(context: ContextRecord, position: Position): string {
	return `${nameOf(context)} at ${describePath(position)}`;
}

function describeFault(context: ContextRecord, { fault, position }: PlacedFault): string {
	return `[Canopy] ${describePlace(context, position)}: ${fault.message}\n${fault.traceback}`;
}

/** Shows an error in the output without throwing. Its text may differ for each agent, so its place is its kind. */
function showFault(context: ContextRecord, placed: PlacedFault): void {
	const { position, fault } = placed;
	// A node is known by where its callback was written: two trees may share a path, and a tree may be built for each agent.
	const callback = position.definition.callback ?? position.definition.hooks?.[0][1];
	const written = callback ? `${debug.info(callback, "s")[0]}:${debug.info(callback, "l")[0]}` : "";
	const repeats = admitError(`${describePath(position)} ${written} ${fault.origin}`, numberOf(context));
	if (repeats !== undefined) task.spawn(error, describeFault(context, placed) + repeats, 0);
}

const handlers = new WeakMap<thread, { readonly context: ContextRecord; readonly placed: PlacedFault }>();

function callOnError(context: ContextRecord, placed: PlacedFault): void {
	handlers.set(coroutine.running(), { context, placed });
	context.settings.onError!(describeFault(context, placed), context as never);
	handlers.delete(coroutine.running());
}

/** The error for which the context's `onError` was called, if the caller is inside that call, or else that of its last tick. */
export function faultInHand(context: ContextRecord): PlacedFault | undefined {
	const handled = handlers.get(coroutine.running());
	return handled?.context === context ? handled.placed : context.state.failure;
}

/** For errors that no caller is there to receive. */
export function deliver(context: ContextRecord, faults: ReadonlyArray<PlacedFault>): void {
	for (const fault of faults) {
		if (context.settings.onError) task.spawn(callOnError, context, fault);
		else showFault(context, fault);
	}
}

export function raise(context: ContextRecord, faults: ReadonlyArray<PlacedFault>): void {
	if (!faults.isEmpty()) error(faults.map((fault) => describeFault(context, fault)).join("\n"), 0);
}

const YIELDS = {
	tick: { warned: new WeakSet<object>(), text: "a callback yielded, so this context is skipped until it resumes" },
	halt: { warned: new WeakSet<object>(), text: "a halt yielded, and was left to finish by itself" },
};

/** Once for each context, until `warnAgain`. */
export function warnOfYield(context: ContextRecord, position: Position, where: keyof typeof YIELDS): void {
	const { warned, text } = YIELDS[where];
	if (warned.has(context)) return;
	warned.add(context);
	warn(`[Canopy] ${describePlace(context, position)}: ${text}. Use bt.task for work that yields.`);
}

export function warnAgain(context: ContextRecord): void {
	YIELDS.tick.warned.delete(context);
}
