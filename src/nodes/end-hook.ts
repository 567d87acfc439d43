//!native
//!optimize 2
// For decorators that must be told each time their child ends, including by a halt, a throw or a stop.
import { Cleanup, haltByCleanup } from "../core/cleanup";
import type { Compiled, PeekResult, Result } from "../core/compiled";
import type { NodeBuilder } from "../core/program";
import { isStopped, Slot, State } from "../core/state";
import type { Outcome } from "../types";

export type OnEnd = (board: unknown, agent: unknown, outcome: Outcome, state: State, base: number) => void;

/** Returns a parent's `peekResult`, which is the child's pending result passed through `change`. */
export function mapResult(
	{ peekResult }: Compiled,
	change: (result: Result, state: State, base: number) => Result | undefined,
): PeekResult | undefined {
	if (!peekResult) return undefined;
	return (state, base, deadline) => {
		const result = peekResult(state, base, deadline);
		return result === undefined ? undefined : change(result, state, base);
	};
}

export interface WithEndHook extends Compiled {
	/** Arms the hook before the child's first tick, for a decorator that has already acquired something. */
	readonly open: (state: State, base: number) => void;
}

/**
 * Wraps `child` so that `onEnd` is called once for each of its ends, and adds one slot. A child that is halted with a
 * pending result counts as having ended with that result.
 */
export function withEndHook(builder: NodeBuilder, child: Compiled, onEnd: OnEnd): WithEndHook {
	const { treeNode } = builder;
	const { id } = treeNode;
	const { tick, halt, size, resetsWhenIdle, peekResult } = child;
	const haltSelf = haltByCleanup(treeNode);
	const endWith =
		(outcome: Outcome) =>
		(board: unknown, agent: unknown, state: State, slot: number): void => {
			state[slot] = false;
			onEnd(board, agent, outcome, state, slot - size);
		};
	const ended = {
		success: new Cleanup(treeNode, endWith("success")),
		failure: new Cleanup(treeNode, endWith("failure")),
	};
	const findPendingResult = (state: State, base: number): Result | undefined => {
		// The `running` cleanup is recognised by its `prepare`, since the one in the slot may come from the traced program.
		const cleanup = state[base + size] as Cleanup | false;
		return cleanup && cleanup.traits.prepare ? peekResult?.(state, base, math.huge) : undefined;
	};
	const prepare = (state: State, slot: number): void => {
		const result = findPendingResult(state, slot - size);
		if (result !== undefined) state[slot] = ended[result];
	};
	const running = new Cleanup(treeNode, endWith("halted"), { prepare });

	return {
		resetsWhenIdle,
		peekResult,
		size: size + 1,
		open: (state, base) => {
			state[base + size] = running;
		},
		tick: (board, agent, dt, state, base) => {
			// If the context has been stopped, this write unwinds the tick before the hook is armed.
			state[Slot.CurrentNode] = id;
			const pendingResult = peekResult && findPendingResult(state, base);
			// The pending result is stored now, since after a throw the task's slots may be free by the time of the teardown.
			state[base + size] = pendingResult === undefined ? running : ended[pendingResult];
			const status = tick(board, agent, dt, state, base);
			if (status === "running") {
				if (pendingResult !== undefined && state[base + size] !== false) state[base + size] = running;
				return status;
			}
			// If a task has succeeded and a guard above it now fails, the outcome is still that success.
			const outcome = pendingResult === "success" ? pendingResult : status;
			// If the child's last step stopped the context, its result must still reach the decorators above. So the tick
			// unwinds here only if the teardown has already ended this branch.
			if (!isStopped(state) || state[base + size] === false) state[Slot.CurrentNode] = id;
			state[base + size] = false;
			onEnd(board, agent, outcome, state, base);
			return status;
		},
		halt: (board, agent, state, base) => {
			prepare(state, base + size);
			halt(board, agent, state, base);
			haltSelf(board, agent, state, base + size);
		},
	};
}
