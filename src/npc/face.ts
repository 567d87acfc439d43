// face: turns the rig to its goal, about the vertical only, and succeeds. It fails with no goal.
import { Compiled, statelessLeaf } from "../core/compiled";
import { define } from "../core/definition";
import type { Definition, NodeBuilderOf } from "../core/program";
import { Slot } from "../core/state";
import { findSiblingHalt } from "../core/preemption";
import type { Goal } from "../types";
import { describeGoal, goalReader, positionOf, ReadGoal } from "./goal";
import { flatten, rigFinder } from "./rig";

/** Setting a root's CFrame ends its MoveTo, so one that faces nearly the right way is left alone. */
const NEARLY = math.cos(math.rad(1));

function build(builder: NodeBuilderOf<"face">, read: ReadGoal): Compiled {
	const { id } = builder.treeNode;
	const findRig = rigFinder(builder);
	const haltRunningSibling = findSiblingHalt(builder);
	const problemSlot = builder.allocate();
	builder.report((state) => ({ note: state[problemSlot] === false ? undefined : (state[problemSlot] as string) }));
	return statelessLeaf((board, agent, _dt, state) => {
		state[Slot.CurrentNode] = id;
		const root = findRig(state)?.root;
		const goal = root && positionOf(read(board, agent));
		state[problemSlot] = !goal && (root ? "no goal" : "dead");
		if (!root || !goal) return "failure";
		haltRunningSibling?.(board, agent, state);
		state[Slot.CurrentNode] = id;
		const offset = flatten(goal.sub(root.Position));
		if (offset.Magnitude > 0.01 && offset.Unit.Dot(root.CFrame.LookVector) < NEARLY) {
			root.CFrame = CFrame.lookAt(root.Position, root.Position.add(offset));
		}
		return "success";
	});
}

export function face(goal: Goal): Definition {
	const read = goalReader("bt.npc.face", goal);
	return define({
		kind: "face",
		canRun: false,
		acts: true,
		detail: describeGoal(goal),
		build: (builder) => build(builder, read),
	});
}
