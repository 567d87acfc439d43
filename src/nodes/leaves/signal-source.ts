// Where `event` and `fired` get their signal: it is given, or a function finds each agent's own.
import type { UserFunction } from "../../core/compiled";
import { describeValue } from "../../core/naming";
import type { NodeSpec } from "../../core/program";
import { Slot, State } from "../../core/state";
import { hasMethod, refuseValue } from "../../core/validate";
import type { Signal } from "../../types";

export type Source = Signal | ((board: unknown, agent: unknown) => Signal);

export function checkSource(where: string, source: unknown): void {
	if (!typeIs(source, "function") && !hasMethod(source, "Connect")) {
		refuseValue(where, "the source", "an object with Connect, or a function that returns one", source);
	}
}

export function findSignal(source: Source, board: unknown, agent: unknown, state: State, id: number): Signal {
	state[Slot.CurrentNode] = id;
	if (!typeIs(source, "function")) return source;
	const signal = source(board, agent);
	if (!hasMethod(signal, "Connect")) {
		error(`the source function returned ${describeValue(signal)}; expected an object with Connect`, 0);
	}
	// The source function may have stopped the context, and this write then unwinds the tick before it connects.
	state[Slot.CurrentNode] = id;
	return signal;
}

/** Lists the user's functions for the node's spec, so that an error can say which of them threw. */
export function nameCallbacks(
	source: Source,
	onFire?: UserFunction,
	filter?: UserFunction,
): Pick<NodeSpec, "callback" | "hooks"> {
	const hooks = new Array<[string, UserFunction]>();
	if (typeIs(source, "function")) hooks.push(["source", source]);
	if (onFire) hooks.push(["onFire", onFire]);
	if (filter) hooks.push(["filter", filter]);
	return { callback: hooks[0]?.[1], hooks: hooks.size() > 1 ? hooks : undefined };
}
