// The program that a context runs: its tree's, with what its options and its observer add.
import { programOf } from "../compile/compile";
import type { Tick } from "../core/compiled";
import { publishModel } from "../core/model";
import type { Definition, Program } from "../core/program";
import { Slot } from "../core/state";
import { advanceClock } from "./clock";
import type { ContextRecord, RunState } from "./record";

/** Wraps the root's tick to read the `clock` option. That is user code, so it must run inside the tick's xpcall. */
function withOwnClock(program: Program): Program {
	const tick: Tick = (board, agent, dt, state, base) => {
		state[Slot.CurrentNode] = 0;
		state[Slot.Now] = advanceClock((state as RunState)[Slot.Clock], dt);
		return program.tick(board, agent, dt, state, base);
	};
	return { ...program, tick, usesClock: false };
}

function withModel(program: Program): Program {
	const tick: Tick = (board, agent, dt, state, base) => {
		publishModel(state[Slot.Owner]);
		return program.tick(board, agent, dt, state, base);
	};
	return { ...program, tick };
}

export function chooseProgram({ settings, observer }: ContextRecord, root: Definition): Program {
	let program = programOf(root, observer?.instrument);
	if (settings.clock !== undefined) program = withOwnClock(program);
	return settings.model ? withModel(program) : program;
}

export function rootDefinition({ state }: ContextRecord): Definition {
	return state[Slot.Program].treeNodes[0].definition;
}
