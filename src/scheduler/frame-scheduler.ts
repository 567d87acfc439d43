// A scheduler: it keeps started contexts, and steps them on its signal. A step advances each rate's wheel, which puts
// the cohorts that are due in the queue. The worker's thread then ticks the contexts in that queue. Before and after
// that, the stepper steps the jobs that nodes have left with it.
import { destroy } from "../agent/life-cycle";
import type { ContextRecord, ContextScheduler, Settings } from "../agent/record";
import { startedContexts } from "../agent/registry";
import type { Job } from "../core/job";
import { onOwnThread } from "../core/own-thread";
import { checkAmount, refuse } from "../core/validate";
import type { Connection, SchedulerStats, Signal } from "../types";
import { CohortHandle } from "./cohort";
import { Phases } from "./phases";
import { Stepper } from "./stepper";
import { TickQueue } from "./tick-queue";
import { SavedProgress, CohortTable } from "./cohort-table";
import { Worker } from "./worker";

export class FrameScheduler implements ContextScheduler {
	/** The settings of this scheduler's contexts that were given no options. */
	readonly defaults: Settings = { scheduler: this };
	isDestroyed = false;
	private readonly cohortTable: CohortTable;
	private readonly queue = new TickQueue((context) => this.moveToOwnRate(context));
	private readonly paused = new Map<ContextRecord, SavedProgress>();
	private readonly phases = new Phases();
	private readonly stepper = new Stepper();
	private agents = 0;
	private connection?: Connection;
	private worker?: Worker;
	/** The latest context in this step that set its rate from inside its own tick. */
	private setOwnRate?: ContextRecord;
	private stepBegan = 0;
	private stepTime = 0;

	constructor(
		private readonly findSignal: () => Signal | false,
		private readonly budget: number | undefined,
		spread: boolean,
	) {
		this.cohortTable = new CohortTable(spread);
	}

	add(context: ContextRecord): void {
		this.connect();
		context.handle = [false, 0] satisfies CohortHandle;
		this.cohortTable.join(context, this.phases.take());
		this.agents += 1;
	}

	remove(context: ContextRecord): void {
		this.paused.delete(context);
		this.cohortTable.leave(context);
		context.handle = undefined;
		this.agents -= 1;
		if (this.agents > 0) return;
		this.disconnectIfIdle();
		this.phases.reset();
		if (!this.worker?.isBusy()) this.releaseWorker();
	}

	addJob(job: Job, seconds: number): void {
		this.connect();
		this.stepper.add(job, seconds);
	}

	removeJob(job: Job): void {
		this.stepper.remove(job);
		this.disconnectIfIdle();
	}

	pause(context: ContextRecord): void {
		this.paused.set(context, this.cohortTable.saveProgress(context));
		this.cohortTable.leave(context);
	}

	resume(context: ContextRecord): void {
		this.cohortTable.rejoin(context, this.paused.get(context)!, false);
		this.paused.delete(context);
	}

	followRate(context: ContextRecord): void {
		// A context that is in its tick may set its rate again, so the queue moves it when that tick is over.
		if (this.worker?.context() === context) this.setOwnRate = context;
		else this.moveToOwnRate(context);
	}

	step(dt: number): void {
		checkAmount("scheduler:step", "dt", dt);
		// The worker's thread is asked, since a flag would stay set if the engine aborted a step.
		if (this.worker?.isBusy()) refuse("scheduler:step", "called from one of the ticks of a step that is under way");
		// The profiler's functions are absent outside Roblox, where users' own tests may step a scheduler by hand.
		const profiler: Partial<typeof debug> = debug;
		profiler.profilebegin?.("Canopy");
		this.stepBegan = os.clock();
		const { budget, stepper } = this;
		// Jobs go first, so that this frame's ticks find their results. They get half of a budget, and then what the ticks leave.
		stepper.advance(dt);
		stepper.run(budget !== undefined && this.stepBegan + budget / 2, true);
		this.phases.reset();
		this.queue.beginFrame();
		this.cohortTable.advance(dt, this.queue);
		let goesOn = !this.queue.isEmpty();
		while (goesOn) goesOn = this.readyWorker().runFrame();
		this.setOwnRate = undefined;
		stepper.run(budget !== undefined && this.stepBegan + budget, false);
		if (this.agents === 0) this.releaseWorker();
		this.stepTime = os.clock() - this.stepBegan;
		profiler.profileend?.();
	}

	stats(): SchedulerStats {
		const lateness = this.stepper.lateness();
		for (const context of this.queue.waiting()) lateness.push(this.cohortTable.saveProgress(context).pendingDt);
		return {
			agents: this.agents,
			ticks: this.queue.ticks,
			time: this.stepTime,
			waiting: lateness.size(),
			behind: lateness.reduce((most, seconds) => math.max(most, seconds), 0),
		};
	}

	destroy(): void {
		this.isDestroyed = true;
		for (const context of startedContexts()) if (context.settings.scheduler === this) destroy(context);
	}

	private connect(): void {
		const signal = !this.connection && this.findSignal();
		if (!signal) return;
		// The dt is a signal's last argument, as in Stepped. Rest parameters would make a table on every frame.
		const onFrame = (first: unknown, second: unknown, third: unknown, fourth: unknown): void =>
			this.step((fourth ?? third ?? second ?? first) as number);
		this.connection = onOwnThread(() => signal.Connect(onFrame));
	}

	private disconnectIfIdle(): void {
		if (this.agents > 0 || !this.stepper.isEmpty()) return;
		this.connection?.Disconnect();
		this.connection = undefined;
	}

	/**
	 * Moves a context to a cohort of its new rate. One that is waiting for a tick keeps its place in the queue, and moves
	 * after that tick.
	 */
	private moveToOwnRate(context: ContextRecord): void {
		const handle = context.handle as CohortHandle | undefined;
		const cohort = handle?.[0];
		if (!cohort || cohort.timing.rate === context.rate || this.queue.isWaiting(handle)) return;
		const saved = this.cohortTable.saveProgress(context);
		this.cohortTable.leave(context);
		this.cohortTable.rejoin(context, saved, context === this.setOwnRate);
	}

	private readyWorker(): Worker {
		return this.worker?.isAlive() ? this.worker : this.createWorker();
	}

	private createWorker(): Worker {
		return (this.worker = new Worker(
			(worker) => this.queue.tickDue(worker, this.stepBegan, this.budget !== undefined && this.stepBegan + this.budget),
			(context) => this.moveToOwnRate(context),
		));
	}

	/** Closes the worker's thread and empties the queue, once no context is started. */
	private releaseWorker(): void {
		this.queue.clear();
		if (this.worker?.isAlive()) coroutine.close(this.worker.thread);
		this.worker = undefined;
	}
}

export function findHeartbeat(): Signal {
	return game.GetService("RunService").Heartbeat;
}

export const defaultScheduler = new FrameScheduler(findHeartbeat, undefined, true);
