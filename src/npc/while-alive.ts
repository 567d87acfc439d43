// whileAlive: ticks its child while the body lives, and else halts it and fails. A death does not wait for the
// context's rate: it brings a tick forward.
import { Cleanup, haltByCleanup, Release } from "../core/cleanup";
import type { Compiled, Halt } from "../core/compiled";
import { define, definitionOf } from "../core/definition";
import { onOwnThread } from "../core/own-thread";
import { requestTick } from "../core/owner";
import type { Definition, NodeBuilderOf } from "../core/program";
import { Slot } from "../core/state";
import type { AnyNode } from "../types";
import { bodyFinder } from "./body/bodies";

/** While the child is running, its own slots hold a cleanup and the connection that the cleanup disconnects. */
function build(builder: NodeBuilderOf<"whileAlive">, [child]: ReadonlyArray<Compiled>): Compiled {
	const { treeNode } = builder;
	const { tick, size } = child;
	const findBody = bodyFinder(builder);
	const isDeadSlot = builder.allocate();
	builder.report((state) => ({ note: state[isDeadSlot] === true ? "dead" : undefined }));

	builder.locateChildren((state, base) => (state[base + size] === false ? undefined : base));

	const disconnect: Release = (_board, _agent, state, slot) => {
		const connection = state[slot + 1] as RBXScriptConnection;
		state[slot] = state[slot + 1] = false;
		connection.Disconnect();
	};
	const watching = new Cleanup(treeNode, disconnect, {
		whileSkipped: (board, agent, state, slot) => {
			if (!findBody(state)) halt(board, agent, state, slot - size);
		},
	});
	const stopWatching = haltByCleanup(treeNode);
	const halt: Halt = (board, agent, state, base) => {
		if (state[base + size] === false) return;
		child.halt(board, agent, state, base);
		stopWatching(board, agent, state, base + size);
	};

	return {
		peekResult: child.peekResult,
		tick: (board, agent, dt, state, base) => {
			state[Slot.CurrentNode] = treeNode.id;
			const body = findBody(state);
			state[isDeadSlot] = !body;
			if (!body) {
				halt(board, agent, state, base);
				return "failure";
			}
			const status = tick(board, agent, dt, state, base);
			if (status !== "running") {
				stopWatching(board, agent, state, base + size);
			} else if (state[base + size] === false) {
				const onHealth = (): void => {
					// In a pause the child is halted at once, and the nodes above learn of it when they next tick this one.
					if (!body.isAlive())
						requestTick(state, () => state[base + size + 1] === connection && halt(board, agent, state, base));
				};
				const connection: RBXScriptConnection = onOwnThread(() => body.watchHealth(onHealth));
				state[base + size + 1] = connection;
				state[base + size] = watching;
				onHealth();
			}
			return status;
		},
		halt,
		size: size + 2,
		resetsWhenIdle: false,
	};
}

export function whileAlive(node: AnyNode): Definition {
	return define({
		kind: "whileAlive",
		canRun: false,
		acts: false,
		children: [definitionOf("bt.npc.whileAlive", "its argument", node)],
		build,
	});
}
