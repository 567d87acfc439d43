// A walk straight at a goal, which may move. The walker is only ever sent as far as the floor has been probed.
import { findFloor } from "../scenery";
import { distanceToSegment, flatDistance } from "../vectors";
import type { Location } from "../body/body";
import { floorOnLine, isClear, STRIDE } from "./ground";
import type { Profile } from "./profile";

/** Walls are looked for again this often, and whenever the line has shifted. */
const WALL_SECONDS = 1;
/** The floor that was probed still counts for a line that passes this near. */
const SAME_LINE_STUDS = 0.75;
const HIGHEST_GOAL = 100;

/** Returns the floor beneath a goal. A character in mid-jump is looked for where it will land. */
export function floorUnder({ position, drop }: Location): Vector3 {
	return findFloor(position, 1, drop + HIGHEST_GOAL) ?? position;
}

export class StraightLine {
	/** The furthest point at which a floor has been found. */
	private probed: Vector3;
	/** Whether the last `advance` failed for want of a floor. */
	hasGap = false;

	/** The caller has just found no wall between `from` and `to`, which is the floor under the goal. */
	constructor(
		private readonly profile: Profile,
		private from: Vector3,
		private to: Vector3,
		private clearedAt: number,
	) {
		this.probed = from;
	}

	/** Whether the walker is still on the stretch that it was last sent along. */
	isOnCourse(feet: Vector3): boolean {
		return distanceToSegment(feet, this.from, this.probed) <= SAME_LINE_STUDS;
	}

	/** Returns the point to head for, which is at least `studs` ahead or else at the goal. Returns nil if the way has closed. */
	advance(feet: Vector3, goal: Location, studs: number, now: number): Vector3 | undefined {
		const { profile } = this;
		let to = new Vector3(goal.position.X, this.to.Y, goal.position.Z);
		const isSameLine = this.isOnCourse(feet) && distanceToSegment(this.probed, feet, to) <= SAME_LINE_STUDS;
		if (!isSameLine || !profile.isSolid || now - this.clearedAt >= WALL_SECONDS) {
			if (flatDistance(to, this.to) > 0.1) to = floorUnder(goal);
			if (!isClear(profile, feet, to, goal.body?.instance)) return undefined;
			[this.to, this.clearedAt] = [to, now];
		}
		const distance = flatDistance(feet, to);
		let known = isSameLine ? flatDistance(feet, this.probed) : 0;
		// Probing twice what is needed lets every other call keep the order that it has.
		const wanted = known >= studs ? 0 : math.min(2 * studs, distance);
		let probed = isSameLine ? this.probed : feet;
		while (known < wanted - 0.01) {
			known = math.min(known + STRIDE, distance);
			const floor = floorOnLine(profile, feet, to, known / distance);
			this.hasGap = !floor;
			if (!floor) return undefined;
			probed = floor;
		}
		[this.from, this.probed] = [feet, probed];
		return probed;
	}
}
