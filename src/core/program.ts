// The forms that a tree passes through: a definition, a position in one tree, and a program.
import type { SnapshotEntry } from "../types";
import type { Compiled, Halt, Test, Tick, UserFunction } from "./compiled";
import type { Shape } from "./shape";
import type { State } from "./state";

export type Kind = SnapshotEntry["kind"];

/** A kind's own fields in a snapshot. `active` is for a node that is active without running. */
export type Report<K extends Kind> = Omit<SnapshotEntry & { kind: K }, "kind" | "tag" | "depth" | "active"> & {
	readonly active?: boolean;
};

/** `base` is given only while the node is running. */
export type Reporter<Fields> = (state: State, base: number | undefined, now: number) => Fields;

/** The base of child `index` (from 1), if it is running. */
export type Locate = (state: State, base: number, index: number) => number | undefined;

/** Where the time at which running child `index` was entered is kept, from the base. */
export type EntryOffset = (index: number) => number | undefined;

/** The line at which a running node has yielded. */
export type WaitingAt = (state: State, base: number) => string | undefined;

/** For memory that `setTree` hands to the new tree. */
export interface CarryOver {
	/** It also goes to another node of this kind that is directly under the same tag. */
	readonly byName: boolean;
	/** Values that another node of this kind would keep in further slots. */
	readonly implied?: ReadonlyArray<defined>;
}

export interface MemorySlots {
	readonly first: number;
	readonly count: number;
	readonly carryOver?: CarryOver;
}

/** What a node may ask of the compiler, and tell it, while it is being built. */
export interface NodeBuilder {
	readonly treeNode: TreeNode;
	/** Slots that outlive halts and are shared by every position of this node, or of all that give `key`. Returns the first. */
	allocateShared(count: number, carryOver?: CarryOver, key?: object): number;
	/** Slots that outlive halts and belong to this position alone. Returns the first. */
	allocate(count?: number): number;
	clearOnError(slot: number): void;
	/** Whether this node stands at more than one position. */
	isReused(): boolean;
	useClock(): void;
	/** Has `begin` called before the first tick of each run, whichever branch that takes, and again after an error. */
	onFirstTick(begin: Halt): void;
	/** A value that the nodes of one compilation share, made by the first that asks for `key`. */
	share<T extends defined>(key: object, create: () => T): T;
	/** By default, a child runs whenever its parent does. */
	locateChildren(locate: Locate): void;
	/** By default, a running child was entered when its parent was. */
	timeChildren(entryOffset: EntryOffset): void;
	reportWaiting(waitingAt: WaitingAt): void;
	offerShape(shape: Shape): void;
	/** For a node that adds to the shape that it offers: wraps its tick, fused or not. */
	wrapTick(around: (tick: Tick) => Tick): void;
}

export interface NodeBuilderOf<K extends Kind> extends NodeBuilder {
	/** A field that the kind's snapshot entry lacks is a type error. */
	report<Fields extends Report<K>>(
		reporter: Reporter<Fields & Record<Exclude<keyof Fields, keyof Report<K>>, never>>,
	): void;
}

export interface Comparison {
	readonly test: Test;
	readonly fields: Report<"when">;
	/** With the entry's value, if a board is given. */
	readonly describe: (board?: unknown) => string;
}

export interface NodeSpec<K extends Kind = Kind> {
	readonly kind: K;
	readonly tag?: string;
	/** The user's function, whose name helps to tell nodes apart in messages. */
	readonly callback?: UserFunction;
	/** The user's functions, for a node that has several. */
	readonly hooks?: ReadonlyArray<readonly [name: string, hook: UserFunction]>;
	/** Its settings, for `explain` and traces, if its report does not give them. */
	readonly detail?: string;
	readonly children?: ReadonlyArray<Definition>;
	/** One tick of this node can tick its child many times. */
	readonly repeats?: boolean;
	/** It halts its running child before another acts. */
	readonly preempts?: boolean;
	/** A condition that can be read from outside: see nodes/comparison.ts. */
	readonly comparison?: Comparison;
	readonly build: (builder: NodeBuilderOf<K>, children: ReadonlyArray<Compiled>) => Compiled;
}

/** Changes the closures of each position, as tracing does. */
export type Instrument = (compiled: Compiled, treeNode: TreeNode) => Compiled;

export interface Definition extends NodeSpec {
	readonly children: ReadonlyArray<Definition>;
	readonly levels: number;
	readonly nodeCount: number;
	/** Kept here because a weak map would never let go: Luau has no ephemerons, and a program reaches its root. */
	programs?: Map<Instrument | false, Program>;
}

export interface TreeNode {
	/** Pre-order, from 1. */
	readonly id: number;
	readonly definition: Definition;
	readonly parent?: TreeNode;
	/** Among its siblings, from 1. */
	readonly index: number;
	readonly depth: number;
	readonly children: Array<TreeNode>;
	/** The id of its last descendant. */
	last: number;
	compiled: Compiled;
	shape?: Shape;
	around?: (tick: Tick) => Tick;
	locate?: Locate;
	entryOffset?: EntryOffset;
	waitingAt?: WaitingAt;
	report?: Reporter<{ readonly active?: boolean }>;
}

export interface Program {
	readonly tick: Tick;
	readonly usesClock: boolean;
	/** The first progress slot. */
	readonly base: number;
	readonly slots: number;
	readonly treeNodes: ReadonlyArray<TreeNode>;
	readonly clearedOnError: ReadonlyArray<number>;
	readonly memory: ReadonlyMap<object, MemorySlots>;
}
