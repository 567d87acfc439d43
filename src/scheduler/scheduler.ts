// The scheduler that users hold.
import { runContext } from "../agent/context";
import { checkColon, checkKeys, checkOptional, entryPoint, hasMethod, refuseValue } from "../core/validate";
import type { Context, ContextOptions, Node, Scheduler, SchedulerOptions, SchedulerStats } from "../types";
import { findHeartbeat, FrameScheduler } from "./frame-scheduler";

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

	const frameScheduler = new FrameScheduler(() => signal ?? findHeartbeat(), budget, spread ?? true);
	const frameSchedulerOf = (receiver: unknown, method: keyof Scheduler): FrameScheduler => {
		checkColon("scheduler", method, receiver === handle);
		return frameScheduler;
	};
	const handle: Scheduler = {
		run<B, A>(root: Node<B, A>, board: B, agent?: A, rate?: number, options?: ContextOptions<B, A>): Context<B, A> {
			const { defaults } = frameSchedulerOf(this, "run");
			return runContext("scheduler:run", defaults, root, board, agent, rate, options as ContextOptions) as Context<
				B,
				A
			>;
		},
		step(dt: number): void {
			frameSchedulerOf(this, "step").step(dt);
		},
		stats(): SchedulerStats {
			return frameSchedulerOf(this, "stats").stats();
		},
		destroy(): void {
			frameSchedulerOf(this, "destroy").destroy();
		},
	};
	for (const [, method] of pairs(handle)) entryPoint(method);
	return handle;
}
