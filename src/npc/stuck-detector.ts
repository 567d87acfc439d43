// Tells when a rig that should be walking is not getting anywhere.
import { flatDistance } from "./rig";

const CHECK_SECONDS = 1;
/** The part of its speed below which it is stuck. */
const LEAST_PACE = 0.15;
const MAX_TRIES = 2;
/** Once it is this far from where it stuck, a new hold-up is a new problem. */
const CLEAR_STUDS = 6;

export class StuckDetector {
	private seconds = 0;
	private expectedStuds = 0;
	private tries = 0;
	private stuckAt?: Vector3;

	constructor(private from: Vector3) {}

	/** For each frame in which it was told to walk. One that the game has slowed to nothing is not stuck. */
	check(position: Vector3, speed: number, dt: number): "try again" | "give up" | undefined {
		this.seconds += dt;
		this.expectedStuds += speed * dt;
		if (this.seconds < CHECK_SECONDS) return undefined;
		const isStuck = position.sub(this.from).Magnitude < this.expectedStuds * LEAST_PACE;
		this.restart(position);
		if (!isStuck) return undefined;
		if (!this.stuckAt || flatDistance(position, this.stuckAt) > CLEAR_STUDS) [this.stuckAt, this.tries] = [position, 0];
		return ++this.tries > MAX_TRIES ? "give up" : "try again";
	}

	/** For when it has had reason to stand, or to turn back. */
	restart(position: Vector3): void {
		[this.from, this.seconds, this.expectedStuds] = [position, 0, 0];
	}
}
