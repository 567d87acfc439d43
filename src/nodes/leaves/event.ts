// event: connects on entry, and runs until the signal fires. The next tick gives the result.
import { define } from "../../core/definition";
import { capture, rejectStatus } from "../../core/errors";
import type { Definition } from "../../core/program";
import { checkOptional } from "../../core/validate";
import { callWith, gathering, Values } from "../../core/values";
import type { Connection, Signal, Status } from "../../types";
import { declareActing } from "../acting";
import { buildPending, isSettled, Pending, workAt } from "./pending";
import { checkSource, findSignal, nameCallbacks, Source } from "./signal-source";

type OnFire = (board: unknown, agent: unknown, ...payload: Array<unknown>) => Status;

interface Listener extends Pending {
	connection?: Connection;
}

function isOver(listener: Listener): boolean {
	return listener.dropped || isSettled(listener);
}

function disconnect(listener: Listener): void {
	const { connection } = listener;
	listener.connection = undefined;
	connection?.Disconnect();
}

function judge(onFire: OnFire, board: unknown, agent: unknown, payload: Values): Status {
	const status = callWith(onFire, payload, board, agent);
	if (status !== "success" && status !== "failure" && status !== "running") rejectStatus(status);
	return status;
}

function listen(signal: Signal, onFire: OnFire | undefined, board: unknown, agent: unknown): Listener {
	const listener: Listener = {};
	listener.connection = signal.Connect(
		gathering((payload) => {
			if (isOver(listener)) return;
			if (onFire) {
				const [ok, verdict] = xpcall(judge, capture, onFire, board, agent, payload);
				if (!ok && listener.dropped) error(capture(verdict).message, 0);
				// onFire may have yielded, or stopped the context.
				if (verdict === "running" || isOver(listener)) return;
				if (ok) listener.result = verdict as "success" | "failure";
				else listener.fault = capture(verdict);
			} else {
				listener.result = "success";
			}
			disconnect(listener);
		}),
	);
	// Some signals call a new handler from inside Connect.
	if (isOver(listener)) disconnect(listener);
	return listener;
}

export function event(source: Source, onFire?: OnFire): Definition {
	checkSource("bt.event", source);
	checkOptional("bt.event", "onFire", onFire, "function");
	return define({
		kind: "event",
		...nameCallbacks(source, onFire),
		build: (site) => {
			const { position } = site;
			declareActing(site);
			site.report((state, slot) => {
				const listener = workAt<Listener>(state, slot);
				return { fired: listener && isOver(listener) };
			});
			return buildPending<Listener>(site, {
				begin: (board, agent, state) =>
					listen(findSignal(source, board, agent, state, position.id), onFire, board, agent),
				cancel: disconnect,
			});
		},
	});
}
