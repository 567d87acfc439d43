// task: runs its body on a thread of its own, from the end of the tick that entered it. The tick after the body
// returns gives its result. A halt or a pause cancels a body that has not returned.
import type { Compiled } from "../../../core/compiled";
import { define } from "../../../core/definition";
import type { Definition, NodeBuilder, NodeBuilderOf } from "../../../core/program";
import { afterTick, Slot } from "../../../core/state";
import { checkFunction, checkOptional, refuse } from "../../../core/validate";
import type { Scope } from "../../../types";
import { buildPending, isSettled, workAt } from "../pending";
import { TaskRun, TaskKind } from "./task-run";

export function buildTask(builder: NodeBuilder, run: TaskKind["run"], onHalt?: TaskKind["onHalt"]): Compiled {
	const kind = { treeNode: builder.treeNode, run, onHalt };
	builder.reportWaiting((state, slot) => workAt<TaskRun>(state, slot)?.waitingAt());
	return buildPending<TaskRun>(builder, {
		begin: (_board, _agent, state) => {
			const taskRun = new TaskRun(kind, state);
			afterTick(state, () => taskRun.allowStart());
			return taskRun;
		},
		cancel: (taskRun) => taskRun.halt(),
		followPause: (taskRun) => taskRun.followPause(),
		inspect: (taskRun) => taskRun.failIfCancelled(),
		finishedAt: (taskRun) => taskRun.finishedAt,
	});
}

type Body = (board: unknown, agent: unknown, scope: Scope) => unknown;

function build(builder: NodeBuilderOf<"task">, body: Body, onHalt: TaskKind["onHalt"]): Compiled {
	builder.report((state, slot) => {
		const taskRun = workAt<TaskRun>(state, slot);
		return { hasHalt: onHalt !== undefined, settled: taskRun && isSettled(taskRun) };
	});
	const run: TaskKind["run"] = (state, scope) => body(state[Slot.Owner].board, state[Slot.Owner].agent, scope);
	return buildTask(builder, run, onHalt);
}

/** An async function of roblox-ts is a wrapper from its RuntimeLib. It runs on a thread that nobody can cancel. */
function isAsync(body: Callback): boolean {
	const [source, parameters, isVariadic] = debug.info(body, "sa");
	const [scriptName] = source.gsub("%.luau?$", "")[0].match("[^./\\]*$");
	return scriptName === "RuntimeLib" && parameters === 0 && isVariadic;
}

export function taskNode(body: Body, onHalt?: TaskKind["onHalt"]): Definition {
	const where = "bt.task";
	checkFunction(where, "the body", body);
	checkOptional(where, "halt", onHalt, "function");
	if (isAsync(body)) {
		refuse(
			where,
			"the body is async, and an async function cannot be cancelled. Remove async: a body may yield, and waits for a Promise with scope.wait(promise)",
		);
	}
	return define({
		kind: "task",
		canRun: true,
		acts: true,
		callback: body,
		hooks: onHalt && [
			["body", body],
			["halt", onHalt],
		],
		build: (builder) => build(builder, body, onHalt),
	});
}
