// What a running node leaves in its slot when something must happen if it is interrupted.
import type { Halt } from "./compiled";
import type { TreeNode } from "./program";
import { Slot, State } from "./state";

/** Must free or replace `state[slot]` before it calls user code, so that it runs once even if that throws. */
export type Release = (board: unknown, agent: unknown, state: State, slot: number) => void;

export interface CleanupTraits {
	/** It belongs to an action whose first call has not returned, so its ending is not known yet. */
	readonly entering?: boolean;
	/** Called by a teardown before it releases anything, while the nodes beneath can still be asked. */
	readonly prepare?: (state: State, slot: number) => void;
	/** Called when the context has been paused or resumed. */
	readonly followPause?: Release;
}

/**
 * A throw or a stop can leave the composites half updated. A slot that says how to clean itself up
 * needs none of them, so teardown finds everything that is running by looking through the array.
 */
export class Cleanup {
	constructor(
		readonly treeNode: TreeNode,
		readonly release: Release,
		readonly traits: CleanupTraits = {},
	) {}
}

export function isCleanup(value: unknown): value is Cleanup {
	return typeIs(value, "table") && getmetatable(value) === Cleanup;
}

/** Releases the slot until it is free: one cleanup may hand over to another. */
export function haltByCleanup(treeNode: TreeNode): Halt {
	const { id } = treeNode;
	return (board, agent, state, slot) => {
		let cleanup = state[slot] as Cleanup | false;
		while (cleanup) {
			state[Slot.CurrentNode] = id;
			cleanup.release(board, agent, state, slot);
			cleanup = state[slot] as Cleanup | false;
		}
	};
}
