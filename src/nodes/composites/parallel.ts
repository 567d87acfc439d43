//!native
//!optimize 2
// parallel: ticks each unfinished child in order. As soon as enough have succeeded or failed, or all have
// finished, it halts the rest and returns.
import type { Compiled, Halt, PeekResult, Result, Tick } from "../../core/compiled";
import type { Definition, NodeBuilderOf } from "../../core/program";
import { checkCount, refuse } from "../../core/validate";
import { define, definitionsOf } from "../../core/definition";
import type { AnyNode } from "../../types";

interface ParallelChild {
	readonly tick: Tick;
	readonly halt: Halt;
	/**
	 * Where the child's slots start, counted from the base. `finished` is the slot that is true once the child has
	 * finished.
	 */
	readonly offset: number;
	readonly finished: number;
}

function build(
	builder: NodeBuilderOf<"parallel">,
	children: ReadonlyArray<Compiled>,
	succeed: number,
	fail: number,
): Compiled {
	const count = children.size();
	let taken = 0;
	const childSlots = new Array<ParallelChild>();
	// Not `map`: some builds of Luau's native code miscompile a callback that adds to an outer local.
	for (const { tick, halt, size } of children) {
		childSlots.push({ tick, halt, offset: taken, finished: taken + size });
		taken += size + 1;
	}
	const successesOffset = taken;
	const failuresOffset = taken + 1;

	const verdict = (successes: number, failures: number): Result | undefined => {
		if (successes >= succeed) return "success";
		return failures >= fail || successes + failures === count ? "failure" : undefined;
	};

	const halt: Halt = (board, agent, state, base) => {
		if (state[base + successesOffset] === false) return;
		state[base + successesOffset] = false;
		state[base + failuresOffset] = false;
		for (const child of childSlots) {
			if (state[base + child.finished] as boolean) state[base + child.finished] = false;
			else child.halt(board, agent, state, base + child.offset);
		}
	};

	const tick: Tick = (board, agent, dt, state, base) => {
		if (state[base + successesOffset] === false) {
			state[base + successesOffset] = 0;
			state[base + failuresOffset] = 0;
		}
		for (const child of childSlots) {
			if (state[base + child.finished] as boolean) continue;
			const status = child.tick(board, agent, dt, state, base + child.offset);
			if (status === "running") continue;
			state[base + child.finished] = true;
			(state[base + (status === "success" ? successesOffset : failuresOffset)] as number) += 1;

			const successes = state[base + successesOffset] as number;
			const failures = state[base + failuresOffset] as number;
			const result = verdict(successes, failures);
			if (result === undefined) continue;
			halt(board, agent, state, base);
			return result;
		}
		return "running";
	};

	builder.report((state, base) => {
		if (base === undefined || state[base + successesOffset] === false) return { succeed, fail };
		const successes = state[base + successesOffset] as number;
		const failures = state[base + failuresOffset] as number;
		return { succeed, fail, successes, failures, running: count - successes - failures };
	});
	builder.locateChildren((state, base, index) => {
		const { offset, finished } = childSlots[index - 1];
		return state[base + successesOffset] === false || state[base + finished] === true ? undefined : base + offset;
	});
	const peekResult: PeekResult = (state, base, deadline) => {
		let successes = state[base + successesOffset] as number | false;
		let failures = state[base + failuresOffset] as number;
		if (successes === false) return undefined;
		for (const [index, { offset, finished }] of ipairs(childSlots)) {
			if (state[base + finished] === true) continue;
			const pendingResult = children[index - 1].peekResult?.(state, base + offset, deadline);
			if (pendingResult === "success") successes += 1;
			else if (pendingResult === "failure") failures += 1;
			const result = verdict(successes, failures);
			if (result !== undefined) return result;
		}
	};
	const hasTask = children.some((child) => child.peekResult !== undefined);
	return { tick, halt, size: taken + 2, resetsWhenIdle: false, peekResult: hasTask ? peekResult : undefined };
}

export function parallel(succeed: number, fail?: number): (nodes: ReadonlyArray<AnyNode>) => Definition {
	const where = "bt.parallel";
	if (typeIs(succeed, "table")) {
		refuse(where, "it takes the number of children that must succeed first. The form is bt.parallel(count)({ ... })");
	}
	checkCount(where, "the succeed threshold", succeed, 1);
	if (fail !== undefined) checkCount(where, "the fail threshold", fail, 1);
	return (nodes) => {
		const children = definitionsOf(`${where}(${succeed})`, nodes, 1);
		const count = children.size();
		if (succeed > count) refuse(where, `the succeed threshold ${succeed} exceeds child count ${count}`);
		if ((fail ?? count) > count) refuse(where, `the fail threshold ${fail} exceeds child count ${count}`);
		return define({
			kind: "parallel",
			canRun: false,
			acts: false,
			children,
			build: (builder, compiled) => build(builder, compiled, succeed, fail ?? count),
		});
	};
}
