// The program that a context runs: its tree's, with what its options and its observer add.
import { programOf } from "../compile/compile";
import type { Tick } from "../core/compiled";
import type { Definition, Program } from "../core/program";
import { Slot } from "../core/state";
import { advanceClock } from "./clock";
import type { ContextRecord, RunState } from "./record";

/** A clock option is user code, so it is read inside the tick's protection. */
function withOwnClock(program: Program): Program {
	const tick: Tick = (board, agent, dt, state, base) => {
		state[Slot.CurrentNode] = 0;
		state[Slot.Now] = advanceClock((state as RunState)[Slot.Clock], dt);
		return program.tick(board, agent, dt, state, base);
	};
	return { ...program, tick, usesClock: false };
}

export function chooseProgram({ settings, observer }: ContextRecord, root: Definition): Program {
	const program = programOf(root, observer?.instrument);
	return settings.clock !== undefined ? withOwnClock(program) : program;
}

export function rootDefinition({ state }: ContextRecord): Definition {
	return state[Slot.Program].treeNodes[0].definition;
}
