// What a node tells fusion about itself, so that a parent can spare calls (see compile/fusion).
import type { Status } from "../types";
import type { OneBased } from "./column";
import type { Act, Compiled, Test, Tick } from "./compiled";
import type { State } from "./state";

/** The slots of a composite in which any child may take over from the running one. */
export interface ReactiveSlots {
	/** From the base: the running child's index, then that child's base, and then when it was entered. */
	readonly runningOffset: number;
	/** Where each child's slots are, from the base. */
	readonly offsets: OneBased<number>;
	/** What a child adds to its base if the running child has that one. */
	readonly shift: number;
	/** Ends the tick with child `index`'s status, and halts any other child that was running. */
	readonly recordStatus: (
		board: unknown,
		agent: unknown,
		state: State,
		base: number,
		index: number,
		childBase: number,
		status: Status,
	) => Status;
}

/** It ticks its children from the running one, until one does not succeed. */
export interface SequenceShape {
	readonly is: "sequence";
	/** Where the running child's index is kept, from the base. */
	readonly indexOffset: number;
	/** Where the time of its entry is kept, unless only one child can run. */
	readonly entryOffset: number | false;
}

export type Shape =
	/** It is its child, under another name. */
	| { readonly is: "alias" }
	/** It is its child, with success and failure swapped. */
	| { readonly is: "inverse" }
	/** It succeeds if `test` passes, and else fails. */
	| { readonly is: "condition"; readonly test: Test }
	/** It returns what `run` does, and keeps nothing. */
	| { readonly is: "action"; readonly run: Act }
	/** It ticks `body` while `test` passes, and else halts and fails. */
	| { readonly is: "guard"; readonly test: Test; readonly body: Compiled }
	| SequenceShape
	/** It ticks its children from the first, until one does not succeed. */
	| { readonly is: "reactiveSequence"; readonly tickFrom: (first: number) => Tick }
	/** It ticks its children from the first, until one does not fail. */
	| { readonly is: "select"; readonly slots: ReactiveSlots }
	/** It does nothing but succeed until the clock reaches `dueAt`. */
	| { readonly is: "timer"; readonly dueAt: (state: State) => number }
	/** It ticks its other children, and then gives the status of the first. */
	| { readonly is: "serve" };
