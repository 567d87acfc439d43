// What `bt.snapshot` returns. A duration that is per agent is absent until its timer has started.
import type { Operator } from "./node";

interface Entry<Kind extends string> {
	/** The name of the constructor or method that made the node. */
	readonly kind: Kind;
	/** The name, on a node of kind `tag`. */
	readonly tag?: string;
	/** The root is at 0. */
	readonly depth: number;
	/** It is running, or is a cooldown, throttle or poll whose interval is still open. */
	readonly active: boolean;
}

interface ActionEntry extends Entry<"action"> {
	/** Made from a function, or from hooks. */
	readonly form: "simple" | "phased";
	/** Present while a phased action is running. */
	readonly phase?: "tick";
	/** A phased action has an `enter` hook. */
	readonly hasEnter?: boolean;
	/** A phased action has a `tick` hook. */
	readonly hasTick?: boolean;
	/** A phased action has a `halt` hook. */
	readonly hasHalt?: boolean;
	/** A phased action has a `state` hook. */
	readonly hasState?: boolean;
	/** A phased action has an `exit` hook. */
	readonly hasExit?: boolean;
}

interface TimedEntry<Kind extends string> extends Entry<Kind> {
	/** The duration. */
	readonly seconds?: number;
	/** Seconds left on the timer. */
	readonly remaining?: number;
}

interface WaitEntry extends TimedEntry<"wait"> {
	/** The dt summed so far. */
	readonly elapsed: number;
	/** From 0 to 1. */
	readonly progress: number;
}

interface TimeoutEntry extends TimedEntry<"timeout"> {
	/** Seconds since entry, while it is running. */
	readonly elapsed?: number;
}

interface CooldownEntry extends TimedEntry<"cooldown"> {
	/** It would fail without ticking its child. */
	readonly blocked: boolean;
	/** Seconds until it is no longer blocked. */
	readonly remaining: number;
	/** What starts it, unless that is success. */
	readonly after?: "failure" | "end";
}

interface ThrottleEntry extends TimedEntry<"throttle"> {
	/** The child's last result. */
	readonly cached?: "success" | "failure";
	/** The next tick would repeat that result. */
	readonly fresh?: boolean;
	/** True while the child is running. */
	readonly childRunning?: boolean;
}

interface PollEntry extends Entry<"poll"> {
	/** Seconds between calls. */
	readonly interval?: number;
	/** Seconds since the last call. */
	readonly lastFired?: number;
	/** Seconds until the next call is due. */
	readonly nextIn?: number;
}

interface EventEntry extends Entry<"event"> {
	/** Present while it is running: whether its result is waiting for the next tick. */
	readonly fired?: boolean;
}

interface TaskEntry extends Entry<"task"> {
	/** It has a `halt` callback. */
	readonly hasHalt: boolean;
	/** Present while it is running: whether its result is waiting for the next tick. */
	readonly settled?: boolean;
}

interface CompositeEntry<Kind extends string> extends Entry<Kind> {
	/** Counted from 1. */
	readonly runningChild?: number;
}

interface DrawEntry<Kind extends string> extends CompositeEntry<Kind> {
	/** The weights, if they were given and all are fixed. */
	readonly weights?: ReadonlyArray<number>;
}

interface SwitchEntry extends CompositeEntry<"switch"> {
	/** The keys as text, in the order of the children. */
	readonly cases: ReadonlyArray<string>;
	/** Its last child is the fallback. */
	readonly hasFallback: boolean;
}

interface ParallelEntry extends Entry<"parallel"> {
	/** Successes that make it succeed. */
	readonly succeed: number;
	/** Failures that make it fail. */
	readonly fail: number;
	/** Children that have succeeded, while it is running. */
	readonly successes?: number;
	/** Children that have failed, while it is running. */
	readonly failures?: number;
	/** Children that have not finished, while it is running. */
	readonly running?: number;
}

interface CountedEntry<Kind extends string> extends Entry<Kind> {
	/** The count, if it has one. */
	readonly times?: number;
}

interface LoopEntry extends CountedEntry<"loop"> {
	/** Passes that a counted loop has completed. */
	readonly iteration?: number;
}

interface WhileEntry extends CountedEntry<"while">, Pick<CompositeEntry<"while">, "runningChild"> {
	/** Rounds that it has completed. */
	readonly iteration: number;
}

interface RetryEntry extends CountedEntry<"retry"> {
	/** Attempts that have failed. */
	readonly attempt: number;
}

interface LimitEntry extends CountedEntry<"limit"> {
	/** Times that the child has finished. */
	readonly used: number;
}

interface AlwaysEntry extends Entry<"always"> {
	/** The status that it returns. */
	readonly forced: "success" | "failure";
}

interface ComparisonFields {
	/** The entry of the board that it reads. */
	readonly key: string | number;
	/** The comparison, if it makes one. */
	readonly op?: Operator;
	/** What it compares the entry with. */
	readonly value?: unknown;
}

interface WhenEntry extends Entry<"when">, ComparisonFields {}

interface FiredEntry extends Entry<"fired"> {
	/** Firings that no tick has taken yet. */
	readonly unseen: number;
}

interface StepsEntry extends CompositeEntry<"steps"> {
	/** The child that it will go on from, after a halt. */
	readonly resumesAt?: number;
}

interface HoldingEntry extends Entry<"holding"> {
	/** It has a value that it has yet to release. */
	readonly held: boolean;
}

interface RestartOnEntry extends Entry<"restartOn"> {
	/** The entry of the board that it reads, unless it has a function. */
	readonly key?: string | number;
}

interface GuardEntry extends Entry<"guard">, Partial<ComparisonFields> {
	/** Its condition held, and its child is running. */
	readonly passing: boolean;
}

interface CustomEntry extends Entry<"node"> {
	/** The name that its definition gave. */
	readonly name: string;
}

interface NpcEntry<Kind extends string> extends Entry<Kind> {
	/** What it is doing, or why it has just failed. */
	readonly note?: string;
}

/** One node of a snapshot. Test `kind` to reach the fields of that kind. */
export type SnapshotEntry =
	| Entry<"check">
	| WhenEntry
	| FiredEntry
	| Entry<"call">
	| ActionEntry
	| WaitEntry
	| PollEntry
	| EventEntry
	| TaskEntry
	| CompositeEntry<"select">
	| CompositeEntry<"priority">
	| CompositeEntry<"utility">
	| StepsEntry
	| CompositeEntry<"memorySelect">
	| CompositeEntry<"sequence">
	| CompositeEntry<"reactiveSequence">
	| DrawEntry<"random">
	| DrawEntry<"shuffle">
	| SwitchEntry
	| ParallelEntry
	| CustomEntry
	| Entry<"invert">
	| Entry<"tag">
	| Entry<"serve">
	| Entry<"finally">
	| HoldingEntry
	| RestartOnEntry
	| AlwaysEntry
	| GuardEntry
	| LoopEntry
	| WhileEntry
	| RetryEntry
	| LimitEntry
	| CooldownEntry
	| TimeoutEntry
	| ThrottleEntry
	| NpcEntry<"walkTo">
	| NpcEntry<"follow">
	| NpcEntry<"patrol">
	| NpcEntry<"wander">
	| NpcEntry<"flee">
	| NpcEntry<"face">
	| NpcEntry<"animate">
	| NpcEntry<"locomotion">
	| NpcEntry<"sense">
	| NpcEntry<"whileAlive">;
