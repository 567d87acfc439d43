//!native
//!optimize 2
// finally: calls its function once each time its child ends, however it ends.
import { Cleanup, haltByCleanup } from "../../core/cleanup";
import type { Compiled } from "../../core/compiled";
import type { Definition, Position } from "../../core/program";
import { Slot } from "../../core/state";
import { checkFunction } from "../../core/validate";
import type { Outcome } from "../../types";
import { define } from "../../core/definition";

type OnEnd = (board: unknown, agent: unknown, outcome: Outcome) => void;

function build(position: Position, child: Compiled, onEnd: OnEnd): Compiled {
	const { tick, halt, size } = child;
	const { id } = position;
	const haltSelf = haltByCleanup(position);
	const open = new Cleanup(position, (board, agent, state, slot) => {
		state[slot] = false;
		onEnd(board, agent, "halted");
	});

	return {
		...child,
		tick: (board, agent, dt, state, base) => {
			// A stopped tick must unwind before it opens a branch.
			state[Slot.CurrentNode] = id;
			state[base + size] = open;
			const status = tick(board, agent, dt, state, base);
			if (status === "running") return status;
			state[Slot.CurrentNode] = id;
			state[base + size] = false;
			onEnd(board, agent, status);
			return status;
		},
		halt: (board, agent, state, base) => {
			halt(board, agent, state, base);
			haltSelf(board, agent, state, base + size);
		},
		size: size + 1,
	};
}

export function withFinally(child: Definition, onEnd: OnEnd): Definition {
	checkFunction("node:finally", "the callback", onEnd);
	return define({
		kind: "finally",
		callback: onEnd,
		children: [child],
		build: ({ position }, [compiled]) => build(position, compiled, onEnd),
	});
}
