// BTrees' Task: `start` and `run` on arrival, `run` on each later tick, and `finish` at its end or its halt. While a
// hook has yielded, the node is running.
import { define } from "../../core/definition";
import { describeThrown, describeValue } from "../../core/naming";
import type { NodeSpec, Definition } from "../../core/program";
import { buildPending, isSettled, workAt } from "../../nodes/leaves/pending";
import { Activation, TaskModule } from "./activation";
import { Boards, attachBoards } from "./boards";

/** The names of a task's hooks, and the capitalised names that a fork of BTrees uses. */
const HOOKS = { start: "Start", run: "Run", finish: "Finish" } as const;

/** Requires a task's module and returns its hooks. It throws a message if the module is wrong. */
export function readModule(module: ModuleScript): TaskModule {
	const name = module.GetFullName();
	const [ok, given] = pcall(require, module);
	if (!ok) error(`its module ${name} failed to load: ${describeThrown(given).split("\n")[0]}`, 0);
	if (!typeIs(given, "table"))
		error(`its module ${name} returned ${describeValue(given)}; expected a table with run`, 0);
	const hooks: Partial<Record<keyof typeof HOOKS, Callback>> = {};
	for (const [key, capitalised] of pairs(HOOKS)) {
		const hook = (given as Record<string, unknown>)[key] ?? (given as Record<string, unknown>)[capitalised];
		if (typeIs(hook, "function")) hooks[key] = hook;
		else if (hook !== undefined)
			error(`${key} in its module ${name} is ${describeValue(hook)}; expected a function`, 0);
	}
	let hasWarned = false;
	return {
		...hooks,
		run: hooks.run ?? error(`its module ${name} has no run function`, 0),
		warnOfNil: () => {
			if (!hasWarned) warn(`[Canopy] run in ${name} returned nothing, which counts as failure. Return 1, 2 or 3.`);
			hasWarned = true;
		},
	};
}

function listHooks(module: TaskModule): NodeSpec["hooks"] {
	const names = ["run", "start", "finish"] as const;
	return names.filter((name) => module[name] !== undefined).map((name) => [name, module[name]!]);
}

export function moduleTask(module: TaskModule, boards: Boards): Definition {
	return define({
		kind: "task",
		canRun: true,
		acts: true,
		hooks: listHooks(module),
		build: (builder) => {
			const { treeNode } = builder;
			attachBoards(builder, boards);
			builder.reportWaiting((state, slot) => workAt<Activation>(state, slot)?.waitingAt());
			builder.report((state, slot) => {
				const work = workAt<Activation>(state, slot);
				return { hasHalt: module.finish !== undefined, settled: work && isSettled(work) };
			});
			return buildPending<Activation>(builder, {
				begin: (_board, _agent, state) => new Activation(module, treeNode, state),
				cancel: (work) => work.halt(),
				followPause: (work) => work.followPause(),
				inspect: (work, dt) => work.step(dt),
				inspectsOnEntry: true,
				finishedAt: (work) => work.finishedAt,
			});
		},
	});
}
