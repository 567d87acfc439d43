// Tells when a body that has been told to walk is not getting anywhere.
import { flatDistance } from "../vectors";

const CHECK_SECONDS = 0.5;
/** A body has stalled if it covers less than this fraction of the distance that its speed should give. */
const LEAST_SPEED_FRACTION = 0.2;
/** Once the body is this far from where it last stalled, the count of stalls starts over. */
const CLEAR_STUDS = 6;

export class StallDetector {
	private seconds = 0;
	private studs = 0;
	private expectedStuds = 0;
	private stalledAt?: Vector3;
	private readonly counts = new Map<string, number>();

	/** Adds one step's movement. Returns whether the body has stalled, or nil if it is too soon to say. */
	add(studs: number, expectedStuds: number, dt: number): boolean | undefined {
		[this.seconds, this.studs, this.expectedStuds] = [
			this.seconds + dt,
			this.studs + studs,
			this.expectedStuds + expectedStuds,
		];
		if (this.seconds < CHECK_SECONDS && expectedStuds > 0) return undefined;
		const hasStalled = expectedStuds > 0 && this.studs < this.expectedStuds * LEAST_SPEED_FRACTION;
		this.seconds = this.studs = this.expectedStuds = 0;
		return hasStalled;
	}

	/** Counts a stall, and returns how many with that cause there have been near this position. */
	count(cause: string, position: Vector3): number {
		if (!this.stalledAt || flatDistance(position, this.stalledAt) > CLEAR_STUDS) {
			this.stalledAt = position;
			this.counts.clear();
		}
		this.counts.set(cause, (this.counts.get(cause) ?? 0) + 1);
		return this.counts.get(cause)!;
	}
}
