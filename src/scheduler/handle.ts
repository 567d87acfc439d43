// The scheduler that users hold.
import { runContext } from "../agent/context";
import { checkColon, checkKeys, checkOptional, entryPoint, hasMethod, refuseValue } from "../core/validate";
import type { Context, ContextOptions, Node, Scheduler, SchedulerOptions, SchedulerStats } from "../types";
import { findHeartbeat, Runner } from "./runner";

const OPTIONS: ReadonlyArray<keyof SchedulerOptions> = ["budget", "signal", "spread"];

export function scheduler(options: SchedulerOptions = {}): Scheduler {
	const where = "bt.scheduler";
	checkKeys(where, "option", options, OPTIONS);
	const { budget, signal, spread } = options;
	if (budget !== undefined && !(typeIs(budget, "number") && budget > 0)) {
		refuseValue(where, "budget", "> 0, in seconds", budget);
	}
	if (signal !== undefined && signal !== false && !hasMethod(signal, "Connect")) {
		refuseValue(where, "signal", "an object with Connect, or false", signal);
	}
	checkOptional(where, "spread", spread, "boolean");

	const runner = new Runner(() => signal ?? findHeartbeat(), budget, spread ?? true);
	const runnerOf = (receiver: unknown, method: keyof Scheduler): Runner => {
		checkColon("scheduler", method, receiver === handle);
		return runner;
	};
	const handle: Scheduler = {
		run<B, A>(root: Node<B, A>, board: B, agent?: A, rate?: number, options?: ContextOptions<B, A>): Context<B, A> {
			const { defaults } = runnerOf(this, "run");
			return runContext("scheduler:run", defaults, root, board, agent, rate, options as ContextOptions) as Context<
				B,
				A
			>;
		},
		step(dt: number): void {
			runnerOf(this, "step").step(dt);
		},
		stats(): SchedulerStats {
			return runnerOf(this, "stats").stats();
		},
		destroy(): void {
			runnerOf(this, "destroy").destroy();
		},
	};
	for (const [, method] of pairs(handle)) entryPoint(method);
	return handle;
}
