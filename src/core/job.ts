// Work that a node does between ticks, such as steering a walk. It has no thread: the context's scheduler steps it.

export interface Job {
	/** The scheduler's time at which the next step is due. Setting it to 0 brings that step forward. */
	dueAt: number;
	/**
	 * `dt` is the time since the job's last step. Returns the seconds until its next, or 0 for the next frame. It must
	 * not throw.
	 */
	step(dt: number): number;
}

export interface JobScheduler {
	/** The job's first step comes after `seconds`. Adding a job that is already there does nothing. */
	addJob(job: Job, seconds: number): void;
	removeJob(job: Job): void;
}
