// Copies memory slots, such as a cooldown's, to the state that follows an error or a change of tree.
import { isCleanup } from "../core/cleanup";
import type { MemorySlots, TreeNode, Program } from "../core/program";
import { Slot } from "../core/state";
import type { RunState } from "./record";

/**
 * A cleanup, such as that of a `fired`, is moved rather than copied, so that the old state's teardown does not release
 * it.
 */
function carryOverSlot(from: RunState, fromSlot: number, to: RunState, toSlot: number): void {
	if (isCleanup(to[toSlot])) return;
	to[toSlot] = from[fromSlot];
	if (isCleanup(from[fromSlot])) from[fromSlot] = false;
}

/** Returns the name that matches a node with one in another tree: its kind, and the tag that it is directly under. */
function nameOf({ definition, parent }: TreeNode): string | undefined {
	const tag = parent?.definition.tag;
	return tag === undefined ? undefined : `${definition.kind} ${tag}`;
}

/** Returns the memory slots of the nodes that `program` has and `other` lacks, by name, in the order of the tree. */
function unmatchedByName(program: Program, other: Program): Map<string, Array<MemorySlots>> {
	const byName = new Map<string, Array<MemorySlots>>();
	for (const treeNode of program.treeNodes) {
		const memory = program.memory.get(treeNode.definition);
		const name = memory?.carryOver?.byName ? nameOf(treeNode) : undefined;
		if (name === undefined || other.memory.has(treeNode.definition)) continue;
		const sameName = byName.get(name) ?? [];
		if (!sameName.includes(memory!)) sameName.push(memory!);
		byName.set(name, sameName);
	}
	return byName;
}

function carryOverToNewTree(from: RunState, to: RunState): void {
	const [old, fresh] = [from[Slot.Program], to[Slot.Program]];
	const carry = (source: MemorySlots, target: MemorySlots): void => {
		for (const index of $range(0, target.count - 1)) {
			if (index < source.count) carryOverSlot(from, source.first + index, to, target.first + index);
			else to[target.first + index] = source.carryOver!.implied![index - source.count];
		}
	};
	for (const [key, target] of fresh.memory) {
		const source = old.memory.get(key);
		if (source?.carryOver) carry(source, target);
	}
	const sources = unmatchedByName(old, fresh);
	for (const [name, targets] of unmatchedByName(fresh, old)) {
		sources.get(name)?.forEach((source, index) => targets[index] && carry(source, targets[index]));
	}
}

/** It is called twice for one change of state, since the halts of the old state's teardown may start a cooldown. */
export function carryOverMemory(from: RunState, to: RunState): void {
	const program = from[Slot.Program];
	if (program.treeNodes[0].definition !== to[Slot.Program].treeNodes[0].definition) return carryOverToNewTree(from, to);
	for (const slot of $range(Slot.FirstFree, program.base - 1)) carryOverSlot(from, slot, to, slot);
	for (const slot of program.clearedOnError) to[slot] = false;
}
