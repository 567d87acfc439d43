// task: runs its body on a thread of its own, from the end of the tick that entered it. The tick after the body
// returns gives its result. A halt or a pause cancels a body that has not returned.
import type { Compiled } from "../../../core/compiled";
import { define } from "../../../core/definition";
import type { Definition, Site, SiteOf } from "../../../core/program";
import { afterTick, Slot } from "../../../core/state";
import { checkFunction, checkOptional, refuse } from "../../../core/validate";
import type { Scope } from "../../../types";
import { declareActing } from "../../acting";
import { buildPending, isSettled, workAt } from "../pending";
import { Job, TaskKind } from "./job";

export function buildTask(site: Site, run: TaskKind["run"], onHalt?: TaskKind["onHalt"]): Compiled {
	const kind = { position: site.position, run, onHalt };
	site.reportWaiting((state, slot) => workAt<Job>(state, slot)?.waitingAt());
	return buildPending<Job>(site, {
		begin: (_board, _agent, state) => {
			const job = new Job(kind, state);
			afterTick(state, () => job.release());
			return job;
		},
		cancel: (job) => job.halt(),
		followPause: (job) => job.followPause(),
		inspect: (job) => job.failIfCancelled(),
		finishedAt: (job) => job.finishedAt,
	});
}

type Body = (board: unknown, agent: unknown, scope: Scope) => unknown;

function build(site: SiteOf<"task">, body: Body, onHalt: TaskKind["onHalt"]): Compiled {
	declareActing(site);
	site.report((state, slot) => {
		const job = workAt<Job>(state, slot);
		return { hasHalt: onHalt !== undefined, settled: job && isSettled(job) };
	});
	const run: TaskKind["run"] = (state, scope) => body(state[Slot.Owner].board, state[Slot.Owner].agent, scope);
	return buildTask(site, run, onHalt);
}

/** roblox-ts runs an async function on a thread that it hands to nobody, not even to its Promise. */
function isAsync(body: Callback): boolean {
	return debug.info(body, "s")[0].find("RuntimeLib", 1, true)[0] !== undefined;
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
		callback: body,
		hooks: onHalt && [
			["body", body],
			["halt", onHalt],
		],
		build: (site) => build(site, body, onHalt),
	});
}
