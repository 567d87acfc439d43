// Keeps seats from taking a Humanoid, by disabling its Seated state. All the walks of a body share one.
import type { Job, JobScheduler } from "../../core/job";

/** A rig that has been halted comes to rest within this time, and then touches nothing new. */
const SETTLE_SECONDS = 0.25;

export class SeatRefusal implements Job {
	dueAt = 0;
	/** While it refuses, whether the state was enabled before. */
	private wasEnabled?: boolean;
	private scheduler?: JobScheduler;

	constructor(private readonly humanoid: Humanoid) {}

	set(refuses: boolean): void {
		const [{ Seated }, { wasEnabled }] = [Enum.HumanoidStateType, this];
		this.scheduler?.removeJob(this);
		this.scheduler = undefined;
		if (refuses === (wasEnabled !== undefined)) return;
		this.wasEnabled = refuses ? this.humanoid.GetStateEnabled(Seated) : undefined;
		if (wasEnabled ?? this.wasEnabled) this.humanoid.SetStateEnabled(Seated, !refuses);
	}

	endOnceAtRest(scheduler: JobScheduler): void {
		if (this.wasEnabled !== undefined && !this.scheduler) (this.scheduler = scheduler).addJob(this, SETTLE_SECONDS);
	}

	step(): number {
		this.set(false);
		return 0;
	}
}
