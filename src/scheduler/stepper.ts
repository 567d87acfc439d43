//!native
//!optimize 2
// Steps a scheduler's jobs when they are due. It takes them in turn, so a budget makes them all a little late and
// starves none.
import type { Job } from "../core/job";

/** Keeps a job that asks for the next frame from being due again in this one. */
const LEAST_DELAY = 1e-6;

export class Stepper {
	private readonly jobs = new Array<Job>();
	/** For each of `jobs`, the time of its last step. */
	private readonly steppedAt = new Array<number>();
	private readonly indexes = new Map<Job, number>();
	/** The sum of the scheduler's dts. */
	private time = 0;
	private cursor = 0;
	/** How many jobs the run that is under way has still to visit. */
	private unvisited = 0;
	private thread?: thread;

	isEmpty(): boolean {
		return this.jobs.isEmpty();
	}

	add(job: Job, seconds: number): void {
		if (this.indexes.has(job)) return;
		job.dueAt = this.time + math.max(seconds, LEAST_DELAY);
		this.indexes.set(job, this.jobs.push(job) - 1);
		this.steppedAt.push(this.time);
	}

	remove(job: Job): void {
		const index = this.indexes.get(job);
		if (index === undefined) return;
		this.indexes.set(this.jobs[this.jobs.size() - 1], index);
		this.indexes.delete(job);
		this.jobs.unorderedRemove(index);
		this.steppedAt.unorderedRemove(index);
	}

	advance(dt: number): void {
		this.time += dt;
	}

	/** Returns the seconds by which each job that is due is late. */
	lateness(): Array<number> {
		return this.jobs.mapFiltered(({ dueAt }) => (dueAt > 0 && dueAt <= this.time ? this.time - dueAt : undefined));
	}

	/** Steps the jobs that are due, until the deadline. With `stepsOne`, it steps one even if that has passed. */
	run(deadline: number | false, stepsOne: boolean): void {
		this.unvisited = this.jobs.size();
		// A job may call a user's function that yields. Its thread is then left to it, and a new one steps the rest.
		while (this.unvisited > 0) {
			this.thread = coroutine.create(() => this.stepDue(deadline, stepsOne));
			task.spawn(this.thread);
		}
		this.thread = undefined;
	}

	private stepDue(deadline: number | false, stepsOne: boolean): void {
		const { jobs, steppedAt, time, thread } = this;
		while (this.thread === thread && this.unvisited > 0) {
			const index = this.cursor < jobs.size() ? this.cursor : 0;
			const job = jobs[index] as Job | undefined;
			const isDue = job !== undefined && job.dueAt <= time;
			if (isDue && deadline !== false && !stepsOne && os.clock() >= deadline) {
				this.unvisited = 0;
				return;
			}
			this.unvisited -= 1;
			this.cursor = index + 1;
			if (!isDue) continue;
			stepsOne = false;
			const dt = time - steppedAt[index];
			steppedAt[index] = time;
			job.dueAt = math.huge;
			job.dueAt = time + math.max(job.step(dt), LEAST_DELAY);
		}
	}
}
