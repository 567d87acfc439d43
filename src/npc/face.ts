// face: turns the body to its goal, about the vertical only, and succeeds. It fails with no goal.
import { Compiled, statelessLeaf } from "../core/compiled";
import { define } from "../core/definition";
import type { Definition, NodeBuilderOf } from "../core/program";
import { Slot } from "../core/state";
import { findSiblingHalt } from "../core/preemption";
import type { Goal } from "../types";
import { bodyFinder } from "./body/bodies";
import { goalReader, ReadGoal } from "./goal";
import { describeFixed } from "./per-npc";

function build(builder: NodeBuilderOf<"face">, read: ReadGoal): Compiled {
	const { id } = builder.treeNode;
	const findBody = bodyFinder(builder);
	const haltRunningSibling = findSiblingHalt(builder);
	const problemSlot = builder.allocate();
	builder.report((state) => ({ note: state[problemSlot] === false ? undefined : (state[problemSlot] as string) }));
	return statelessLeaf((board, agent, _dt, state) => {
		state[Slot.CurrentNode] = id;
		const body = findBody(state);
		const goal = body && read(board, agent);
		state[problemSlot] = !goal && (body ? "no goal" : "dead");
		if (!body || !goal) return "failure";
		haltRunningSibling?.(board, agent, state);
		state[Slot.CurrentNode] = id;
		body.turnTo(goal.position);
		return "success";
	});
}

export function face(goal: Goal): Definition {
	const read = goalReader("bt.npc.face", goal);
	return define({
		kind: "face",
		canRun: false,
		acts: true,
		detail: describeFixed(goal),
		build: (builder) => build(builder, read),
	});
}
