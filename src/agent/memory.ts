// Hands what outlives a halt, such as a cooldown, to the state that follows an error or a change of tree.
import { isCleanup } from "../core/cleanup";
import type { Memory, Position, Program } from "../core/program";
import { Slot } from "../core/state";
import type { RunState } from "./record";

/** A cleanup, such as a listener's, is moved, so that the old state's teardown leaves it alone. */
function handOverSlot(from: RunState, fromSlot: number, to: RunState, toSlot: number): void {
	if (isCleanup(to[toSlot])) return;
	to[toSlot] = from[fromSlot];
	if (isCleanup(from[fromSlot])) from[fromSlot] = false;
}

/** What a node is known by in another tree: its kind, and the tag that it is directly under. */
function nameOf({ definition, parent }: Position): string | undefined {
	const tag = parent?.definition.tag;
	return tag === undefined ? undefined : `${definition.kind} ${tag}`;
}

/** The memory that `program` has and `other` has no node for, by name, in the order of the tree. */
function unmatchedByName(program: Program, other: Program): Map<string, Array<Memory>> {
	const byName = new Map<string, Array<Memory>>();
	for (const position of program.positions) {
		const memory = program.memory.get(position.definition);
		const name = memory?.carried?.byName ? nameOf(position) : undefined;
		if (name === undefined || other.memory.has(position.definition)) continue;
		const namesakes = byName.get(name) ?? [];
		if (!namesakes.includes(memory!)) namesakes.push(memory!);
		byName.set(name, namesakes);
	}
	return byName;
}

function handOverToNewTree(from: RunState, to: RunState): void {
	const [old, fresh] = [from[Slot.Program], to[Slot.Program]];
	const carry = (source: Memory, target: Memory): void => {
		for (const index of $range(0, target.count - 1)) {
			if (index < source.count) handOverSlot(from, source.first + index, to, target.first + index);
			else to[target.first + index] = source.carried!.implied![index - source.count];
		}
	};
	for (const [key, target] of fresh.memory) {
		const source = old.memory.get(key);
		if (source?.carried) carry(source, target);
	}
	const sources = unmatchedByName(old, fresh);
	for (const [name, targets] of unmatchedByName(fresh, old)) {
		sources.get(name)?.forEach((source, index) => targets[index] && carry(source, targets[index]));
	}
}

/** It may be called again, for what the old state's teardown has added. */
export function handOverMemory(from: RunState, to: RunState): void {
	const program = from[Slot.Program];
	if (program.positions[0].definition !== to[Slot.Program].positions[0].definition) return handOverToNewTree(from, to);
	for (const slot of $range(Slot.FirstFree, program.base - 1)) handOverSlot(from, slot, to, slot);
	for (const slot of program.forgottenOnError) to[slot] = false;
}
