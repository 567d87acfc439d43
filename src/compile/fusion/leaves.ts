// Finds the callbacks that a parent can call in place of a child's tick. `id` is the position to blame for one.
import type { Act, Test } from "../../core/compiled";
import type { Position } from "../../core/program";

export interface DirectTest {
	readonly test: Test;
	readonly id: number;
}

export interface DirectAction {
	readonly run: Act;
	readonly id: number;
}

export function withoutAliases(position: Position): Position {
	return position.shape?.is === "alias" ? withoutAliases(position.children[0]) : position;
}

export function asCondition(position: Position | undefined): DirectTest | undefined {
	if (!position) return undefined;
	const { shape, id } = withoutAliases(position);
	return shape?.is === "condition" ? { test: shape.test, id } : undefined;
}

export function asAction(position: Position): DirectAction | undefined {
	const { shape, id } = withoutAliases(position);
	return shape?.is === "action" ? { run: shape.run, id } : undefined;
}

/** The condition whose failure is this node's success. */
export function asInvertedCondition(position: Position): DirectTest | undefined {
	const { shape, children } = withoutAliases(position);
	return shape?.is === "inverse" ? asCondition(children[0]) : undefined;
}
