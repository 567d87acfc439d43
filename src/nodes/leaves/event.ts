// event: connects on entry, and runs until the signal fires. The next tick gives the result.
import { capture, rejectStatus } from "../../core/errors";
import { describeValue } from "../../core/naming";
import type { Definition } from "../../core/program";
import { Slot, State } from "../../core/state";
import { checkOptional, hasMethod, refuseValue } from "../../core/validate";
import type { Connection, Signal, Status } from "../../types";
import { define } from "../../core/definition";
import { buildPending, Pending, workAt } from "./pending";

type Source = Signal | ((board: unknown, agent: unknown) => Signal);
type OnFire = (board: unknown, agent: unknown, ...payload: Array<unknown>) => Status;

interface Listener extends Pending {
	connection?: Connection;
}

function isOver({ dropped, result, fault }: Listener): boolean {
	return dropped || result !== undefined || fault !== undefined;
}

function disconnect(listener: Listener): void {
	const { connection } = listener;
	listener.connection = undefined;
	connection?.Disconnect();
}

function judge(onFire: OnFire, board: unknown, agent: unknown, ...payload: Array<unknown>): Status {
	const status = onFire(board, agent, ...payload);
	if (status !== "success" && status !== "failure" && status !== "running") rejectStatus(status);
	return status;
}

function listen(signal: Signal, onFire: OnFire | undefined, board: unknown, agent: unknown): Listener {
	const listener: Listener = {};
	listener.connection = signal.Connect((...payload: Array<unknown>) => {
		if (isOver(listener)) return;
		if (onFire) {
			const [ok, verdict] = xpcall(judge, capture, onFire, board, agent, ...payload);
			if (!ok && listener.dropped) error(capture(verdict).message, 0);
			// onFire may have yielded, or stopped the context.
			if (verdict === "running" || isOver(listener)) return;
			if (ok) listener.result = verdict as "success" | "failure";
			else listener.fault = capture(verdict);
		} else {
			listener.result = "success";
		}
		disconnect(listener);
	});
	// Some signals call a new handler from inside Connect.
	if (isOver(listener)) disconnect(listener);
	return listener;
}

export function event(source: Source, onFire?: OnFire): Definition {
	if (!typeIs(source, "function") && !hasMethod(source, "Connect")) {
		refuseValue("bt.event", "the source", "an object with Connect, or a function that returns one", source);
	}
	checkOptional("bt.event", "onFire", onFire, "function");

	const findSignal = (board: unknown, agent: unknown, state: State, id: number): Signal => {
		if (!typeIs(source, "function")) return source;
		const signal = source(board, agent);
		if (!hasMethod(signal, "Connect")) {
			error(`the source function returned ${describeValue(signal)}; expected an object with Connect`, 0);
		}
		state[Slot.CurrentNode] = id;
		return signal;
	};

	return define({
		kind: "event",
		callback: typeIs(source, "function") ? source : onFire,
		build: (site) => {
			const { position } = site;
			site.report((state, slot) => {
				const listener = workAt<Listener>(state, slot);
				return { fired: listener && isOver(listener) };
			});
			return buildPending<Listener>(position, {
				begin: (board, agent, state) => listen(findSignal(board, agent, state, position.id), onFire, board, agent),
				cancel: disconnect,
			});
		},
	});
}
