//!native
//!optimize 2
// For decorators that must hear of each end of their child, also one by a halt, a throw or a stop.
import { Cleanup, haltByCleanup } from "../core/cleanup";
import type { Compiled, PeekResult, Result } from "../core/compiled";
import type { NodeBuilder } from "../core/program";
import { isStopped, Slot, State } from "../core/state";
import type { Outcome } from "../types";

export type OnEnd = (board: unknown, agent: unknown, outcome: Outcome, state: State, base: number) => void;

/** The child's `peekResult`, as changed by a parent. */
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
	/** For a decorator that has something to end before its child's first tick. */
	readonly open: (state: State, base: number) => void;
}

/** Adds a slot after the child's. A child that is halted with a result in hand has ended with that result. */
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
		// Known by its trait, since it may be from another compilation of the tree.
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
			// A stopped tick must unwind before it opens a branch.
			state[Slot.CurrentNode] = id;
			const pendingResult = peekResult && findPendingResult(state, base);
			// Should the tick throw, the teardown then has the result, although the task's slots may be gone.
			state[base + size] = pendingResult === undefined ? running : ended[pendingResult];
			const status = tick(board, agent, dt, state, base);
			if (status === "running") {
				if (pendingResult !== undefined && state[base + size] !== false) state[base + size] = running;
				return status;
			}
			// A condition that fails over a task which had succeeded does not undo that success.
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
