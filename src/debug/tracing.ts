// Turns recording on and off, for one context or for all.
import { creationHooks } from "../agent/context";
import { isDestroyed } from "../agent/life-cycle";
import type { ContextRecord } from "../agent/record";
import { allContexts } from "../agent/registry";
import { refuseValue } from "../core/validate";
import { Recorder } from "./record/recorder";

const DEFAULT_TICKS = 600;
const MAX_TICKS = 36_000;

export function recorderOf(context: ContextRecord): Recorder | undefined {
	return context.observer as Recorder | undefined;
}

function readTicks(where: string, given: number | boolean): number | false {
	const ticks = given === true ? DEFAULT_TICKS : given;
	if (ticks !== false && !(typeIs(ticks, "number") && ticks >= 1 && ticks <= MAX_TICKS && ticks % 1 === 0)) {
		refuseValue(where, "ticks", `a whole number from 1 to ${MAX_TICKS}, or false`, given);
	}
	return ticks;
}

export function setTracing(context: ContextRecord, given: number | boolean = true): void {
	const ticks = readTicks("ctx:trace", given);
	if (ticks === false) return recorderOf(context)?.stop();
	const recorder = (context.observer ??= new Recorder(context)) as Recorder;
	recorder.isOnForStreams = false;
	recorder.start(ticks);
}

/** Turns recording on for a stream. A recording that is already under way keeps its length. */
export function ensureTracing(context: ContextRecord, ticks = DEFAULT_TICKS): Recorder {
	if (!recorderOf(context)?.isOn()) {
		setTracing(context, ticks);
		recorderOf(context)!.isOnForStreams = true;
	}
	return recorderOf(context)!;
}

/** Calls `visit` with each context that is not destroyed, and with each new one until what it returns is called. */
export function forEveryContext(visit: (context: ContextRecord) => void): () => void {
	for (const context of allContexts()) if (!isDestroyed(context)) visit(context);
	creationHooks.push(visit);
	return () => {
		const index = creationHooks.indexOf(visit);
		if (index >= 0) creationHooks.remove(index);
	};
}

let stopTracingNewContexts: (() => void) | undefined;

export function traceAll(given: number | boolean = true): void {
	const ticks = readTicks("bt.traceAll", given);
	stopTracingNewContexts?.();
	stopTracingNewContexts = forEveryContext((context) => setTracing(context, ticks));
	if (ticks === false) stopTracingNewContexts();
}
