// Hands what outlives a halt, such as a cooldown, to the state that follows.
import { Slot } from "../core/state";
import type { RunState } from "./record";

export function handOverMemory(from: RunState, to: RunState): void {
	const program = from[Slot.Program];
	for (const slot of $range(Slot.FirstFree, program.base - 1)) to[slot] = from[slot];
	for (const slot of program.forgottenOnError) to[slot] = false;
}
