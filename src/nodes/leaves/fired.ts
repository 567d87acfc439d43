//!native
//!optimize 2
// fired: listens from the context's first tick until it stops. Each tick takes the oldest firing that has not been
// seen, and succeeds. With none, it fails.
import { Cleanup } from "../../core/cleanup";
import { Compiled, doNothing } from "../../core/compiled";
import { define } from "../../core/definition";
import type { Definition, NodeBuilderOf } from "../../core/program";
import { Slot } from "../../core/state";
import { callWith, gathering, Values } from "../../core/values";
import { checkOptional } from "../../core/validate";
import type { Connection } from "../../types";
import { checkSource, findSignal, nameCallbacks, Source } from "./signal-source";

const MAX_UNSEEN = 64;

type OnFire = (board: unknown, agent: unknown, ...payload: Array<unknown>) => void;

interface FiringQueue {
	readonly unseen: Array<Values>;
	connection?: Connection;
}

/** Its memory: the cleanup, and the inbox. Positions of one node share them, so a firing is taken once. */
function build(builder: NodeBuilderOf<"fired">, source: Source, onFire: OnFire | undefined): Compiled {
	const { treeNode } = builder;
	const { id } = treeNode;
	const slot = builder.allocateShared(2, { byName: false });
	const listening = new Cleanup(treeNode, (_board, _agent, state, ownSlot) => {
		state[ownSlot] = false;
		(state[ownSlot + 1] as FiringQueue).connection?.Disconnect();
	});

	builder.onFirstTick((board, agent, state) => {
		if (state[slot] !== false) return;
		const signal = findSignal(source, board, agent, state, id);
		const queue: FiringQueue = { unseen: [] };
		state[slot + 1] = queue;
		queue.connection = signal.Connect(
			gathering((payload) => {
				if (queue.unseen.push(payload) > MAX_UNSEEN) queue.unseen.shift();
			}),
		);
		state[slot] = listening;
	});
	builder.report((state) => ({ unseen: state[slot] === false ? 0 : (state[slot + 1] as FiringQueue).unseen.size() }));

	return {
		tick: (board, agent, _dt, state) => {
			state[Slot.CurrentNode] = id;
			const firing = (state[slot + 1] as FiringQueue).unseen.shift();
			if (!firing) return "failure";
			if (onFire) callWith(onFire, firing, board, agent);
			return "success";
		},
		halt: doNothing,
		size: 0,
		instant: true,
	};
}

export function fired(source: Source, onFire?: OnFire): Definition {
	checkSource("bt.fired", source);
	checkOptional("bt.fired", "onFire", onFire, "function");
	return define({
		kind: "fired",
		...nameCallbacks(source, onFire),
		build: (builder) => build(builder, source, onFire),
	});
}
