// When a follower stops looking for a better place by a goal that stands. Walls, furniture and other followers take many places of a
// ring, and it could go from one of those to the next for ever.
import { feetOf, isInSameQueue, isStanding, Neighbor } from "../avoidance/neighbors";
import type { Location } from "../body/body";
import { Studs } from "../tuning";
import { flatDistance, raise } from "../vectors";
import type { Walker } from "./walker";

/** That is enough to go round to the far side of a ring. */
const TRYING_SECONDS = 3;
/** It waits behind another follower if the room between them is less than this. */
const BEHIND_STUDS = 1.5;

export class Settling {
	/** The nearest that it has come to its distance from the goal at that position, and for how long it has tried since. */
	private gap = math.huge;
	private position = Vector3.zero;
	private seconds = 0;
	private followers = 0;
	private ahead?: Neighbor;

	/** Returns whether it has tried for long enough. It tries again when it has been moved, or another has left, whose place may be free. */
	update({ state, control }: Walker, { position }: Location, gap: number, followers: number): boolean {
		// A way round a wall leads no nearer for a while, and does not count.
		const isTrying = state.is === "queueing" || (state.is === "keeping up" && control.order !== Vector3.zero);
		const hasChanged =
			control.seen.wasDisplaced || followers < this.followers || flatDistance(position, this.position) > Studs.Progress;
		if (hasChanged || gap < this.gap - Studs.Progress) [this.gap, this.position, this.seconds] = [gap, position, 0];
		else if (isTrying) this.seconds += control.seen.dt;
		this.followers = followers;
		return this.seconds >= TRYING_SECONDS;
	}

	/** Returns the one who stands just before it, and waits for the same goal. */
	findAhead(walker: Walker, { position }: Location): Neighbor | undefined {
		const [feet, { avoidance, peer }] = [walker.feet(), walker];
		const isAhead = (other: Neighbor): boolean =>
			isInSameQueue(peer, other.peer) &&
			isStanding(other) &&
			flatDistance(feetOf(other), position) < flatDistance(feet, position) &&
			flatDistance(feetOf(other), feet) < other.radius + avoidance.entry!.radius + BEHIND_STUDS;
		const isInSight = (other: Neighbor): boolean => {
			const { filter, height } = walker.profile();
			return !filter.ray(raise(feet, height - 1), feetOf(other).sub(feet));
		};
		if (!this.ahead || !isAhead(this.ahead))
			this.ahead = avoidance.near.find((other) => isAhead(other) && isInSight(other));
		return this.ahead;
	}
}
