// A Shape is what a node tells fusion about itself, so that its parent can do its work without calling it. See
// compile/fusion.
import type { Status } from "../types";
import type { OneBased } from "./column";
import type { Act, Compiled, Test, Tick, TickChallenger } from "./compiled";
import type { State } from "./state";

/** The slots of a reactive composite: one in which any child may take over from the running one. */
export interface ReactiveSlots {
	/** Where three slots start, counted from the base: the running child's index, its base, and when it was entered. */
	readonly indexOffset: number;
	/** Where each child's slots start, counted from the composite's base. */
	readonly offsets: OneBased<number>;
	/** What a child adds to its base if the running child is using that base. */
	readonly shift: number;
	/** Records the status that child `index` has returned, and halts any other child that was running. Returns `status`. */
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

/** A node that ticks its children from the first, until one does not fail. */
export interface SelectShape {
	readonly is: "select";
	readonly slots: ReactiveSlots;
	/** Present if the node is a `priority`. */
	readonly tickChallenger: TickChallenger | undefined;
}

/** A node that ticks its children from the running one, until one does not succeed. */
export interface SequenceShape {
	readonly is: "sequence";
	/** The slot that holds the running child's index, counted from the base. */
	readonly indexOffset: number;
	/** The slot that holds the time at which that child was entered, or false if only one child can run. */
	readonly entryOffset: number | false;
}

export type Shape =
	/** The node is its child, under another name. */
	| { readonly is: "alias" }
	/** The node is its child, with success and failure swapped. */
	| { readonly is: "inverse" }
	/** The node succeeds if `test` passes, and else fails. */
	| { readonly is: "condition"; readonly test: Test }
	/** The node returns what `run` does, and keeps nothing. */
	| { readonly is: "action"; readonly run: Act }
	/** The node ticks `body` while `test` passes, and else halts and fails. */
	| { readonly is: "guard"; readonly test: Test; readonly body: Compiled }
	| SequenceShape
	/** The node ticks its children from the first, until one does not succeed. */
	| { readonly is: "reactiveSequence"; readonly tickFrom: (first: number) => Tick }
	| SelectShape
	/** The node does nothing but succeed until the clock reaches `dueAt`. */
	| { readonly is: "timer"; readonly dueAt: (state: State) => number }
	/** The node ticks its other children, and then gives the status of the first. */
	| { readonly is: "serve" };
