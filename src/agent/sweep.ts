// Ends everything that is running in a state which its context has let go of.
import { Cleanup, isCleanup } from "../core/cleanup";
import { capture, INTERRUPTED, PlacedFault } from "../core/errors";
import type { Position } from "../core/program";
import { Slot, State } from "../core/state";
import type { ContextRecord, RunState } from "./record";
import { deliver, warnOfYield } from "./reporting";

/** Left on a state that was stopped in mid-tick, for that tick to find. */
interface Interruption {
	readonly currentNode: number;
	readonly faults: Array<PlacedFault>;
}

type InterruptedState = RunState & { interruption?: Interruption };

// Every callback is preceded by a write to Slot.CurrentNode. With that slot emptied, the write lands here
// and unwinds the tick, so a tick that nobody stops never has to check whether it was stopped.
const TRAP: LuaMetatable<State> = {
	__newindex: (state, slot, value) => {
		if (slot === Slot.CurrentNode) error(INTERRUPTED);
		rawset(state, slot, value);
	},
};

function innermostFirst({ position: a }: Cleanup, { position: b }: Cleanup): boolean {
	return a.last === b.last ? a.id > b.id : a.last < b.last;
}

/** Releases what is running, in the order of an ordinary halt, and returns what was thrown. Never yields. */
export function sweep(
	context: ContextRecord,
	state: RunState,
	spare?: (cleanup: Cleanup) => boolean,
): Array<PlacedFault> {
	const { board, agent } = context;
	const found = new Array<{ cleanup: Cleanup; slot: number }>();
	for (const slot of $range(Slot.FirstFree, state[Slot.Program].slots)) {
		const cleanup = state[slot];
		if (isCleanup(cleanup) && !spare?.(cleanup)) found.push({ cleanup, slot });
	}
	found.sort((a, b) => innermostFirst(a.cleanup, b.cleanup));

	const faults = new Array<PlacedFault>();
	let finished = false;
	const releaseAll = (slot: number): void => {
		while (isCleanup(state[slot])) {
			const { release, position } = state[slot] as Cleanup;
			const [ok, thrown] = xpcall(release, capture, board, agent, state, slot);
			if (ok) continue;
			const placed = { fault: capture(thrown), position };
			if (finished) deliver(context, [placed]);
			else faults.push(placed);
		}
	};
	for (const { slot, cleanup } of found) {
		// A thread each, so that a hook which yields holds up neither the others nor the caller.
		const thread = coroutine.create(releaseAll);
		coroutine.resume(thread, slot);
		if (coroutine.status(thread) !== "dead") warnOfYield(context, cleanup.position, "halt");
	}
	finished = true;
	return faults;
}

/** Releases what a stopped tick would release as it unwinds, if that tick has yielded or has been cancelled. */
export function sweepStalled(context: ContextRecord, state: RunState, thread: thread): Array<PlacedFault> {
	const status = coroutine.status(thread);
	if (status === "dead") return sweep(context, state);
	return status === "suspended" ? sweep(context, state, (cleanup) => cleanup.entering) : [];
}

/**
 * Stops a state whose tick is still under way on `thread`. What that tick has yet to settle is left for it
 * to sweep when it unwinds. Returns the errors that it will not be there to report.
 */
export function interrupt(context: ContextRecord, state: InterruptedState, thread: thread): Array<PlacedFault> {
	const currentNode = state[Slot.CurrentNode];
	const faults = new Array<PlacedFault>();
	state.interruption = { currentNode, faults };
	state[Slot.AfterTick] = [];
	rawset(state, Slot.CurrentNode, undefined);
	setmetatable(state, TRAP);

	if (coroutine.status(thread) === "suspended") return sweepStalled(context, state, thread);

	// The calling action may still finish by itself, and the branches around it must end after it.
	const isAroundCaller = ({ position }: Cleanup): boolean => position.id <= currentNode && currentNode <= position.last;
	for (const fault of sweep(context, state, isAroundCaller)) faults.push(fault);
	return [];
}

/** What halts threw when the state was stopped in mid-tick. */
export function faultsOfInterruption(state: InterruptedState): ReadonlyArray<PlacedFault> {
	return state.interruption?.faults ?? [];
}

/** The position whose callback the state's tick is in, or was in when it was stopped. */
export function currentNodeOf(state: InterruptedState): Position {
	const id = state.interruption?.currentNode ?? state[Slot.CurrentNode];
	return state[Slot.Program].positions[math.max(id, 1) - 1];
}
