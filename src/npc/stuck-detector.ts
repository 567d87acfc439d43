// Tells when a rig that should be walking is not getting anywhere.
import { flatDistance } from "./rig";

const CHECK_SECONDS = 1;
/** A rig is stuck if it covers less than this fraction of the distance that its speed should give. */
const LEAST_SPEED_FRACTION = 0.15;
const MAX_TRIES = 2;
/** Once the rig is this far from where it last stuck, the count of tries starts over. */
const CLEAR_STUDS = 6;

export class StuckDetector {
	private seconds = 0;
	private expectedStuds = 0;
	private tries = 0;
	private stuckAt?: Vector3;

	constructor(private from: Vector3) {}

	/** Called on each frame in which the rig was told to walk. A rig whose speed the game has set to 0 is not stuck. */
	check(position: Vector3, speed: number, dt: number): "try again" | "give up" | undefined {
		this.seconds += dt;
		this.expectedStuds += speed * dt;
		if (this.seconds < CHECK_SECONDS) return undefined;
		const isStuck = position.sub(this.from).Magnitude < this.expectedStuds * LEAST_SPEED_FRACTION;
		this.restart(position);
		if (!isStuck) return undefined;
		if (!this.stuckAt || flatDistance(position, this.stuckAt) > CLEAR_STUDS) [this.stuckAt, this.tries] = [position, 0];
		return ++this.tries > MAX_TRIES ? "give up" : "try again";
	}

	/** Starts a new measurement, after the rig has had a reason to stand still or to turn back. */
	restart(position: Vector3): void {
		[this.from, this.seconds, this.expectedStuds] = [position, 0, 0];
	}
}
