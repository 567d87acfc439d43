// Asks the scenery whether a body can take one short step or jump of a search.
import { isCostly, isWater, measureToWall, sweep } from "../navigation/ground";
import type { Profile } from "../navigation/profile";
import { canJump } from "../navigation/waypoints";
import { Radii, Studs } from "../tuning";
import { flatDistance, flatten, heading, raise } from "../vectors";

/** A rig's root is a block, whose corners are this many times its radius from its middle. */
const DIAGONAL = 1.15;
/** A body with no Humanoid goes over nothing higher than this. */
const LEVEL_STUDS = 0.2;

export class StepChecker {
	/** One that is in water, or on a floor that it shuns, must cross that to get off. */
	private readonly startsOnShunned: boolean;

	/** `start` is where the walker stands, and `stride` the length of a step. */
	constructor(
		private readonly profile: Profile,
		private readonly start: Vector3,
		private readonly stride: number,
	) {
		const floor = profile.filter.floor(start, 1, 1);
		this.startsOnShunned = floor !== undefined && this.isShunned(floor);
	}

	/** Whether no wall is on the line, nor within the body's radius of its end. */
	isClear(from: Vector3, to: Vector3): boolean {
		const { start, profile: given } = this;
		// A body with no Humanoid lifts its whole width over a step, and may have no headroom for that. So it goes round.
		const profile = given.hasHumanoid ? given : { ...given, step: LEVEL_STUDS };
		const room = given.radius * (given.hasHumanoid ? DIAGONAL : 1);
		const ahead = to.sub(from).add(heading(from, to).mul(room));
		const line = given.hasHumanoid || ahead.Y > 0 ? ahead : flatten(ahead);
		// A sweep misses a wall that it touches at its start, so narrower ones are made from near where the walker is stuck.
		const widths = flatDistance(from, start) < room ? [0.8 * room, 0.4 * room] : [];
		const isOpen = measureToWall(profile, from, line, room) === undefined;
		return isOpen && widths.every((width) => !sweep(profile, from, line, width));
	}

	private canJumpTo(from: Vector3, to: Vector3): boolean {
		const { profile } = this;
		const { filter, radius, step, height } = profile;
		const top = math.max(from.Y, to.Y);
		if (math.abs(to.Y - from.Y) <= step) return false;
		// It takes off near the point, and not on it, and must not hit its head there.
		const frame = CFrame.lookAt(raise(from, step), raise(from, step).add(heading(from, to)));
		const size = new Vector3(1.5 * radius, 0.1, 2 * (radius + Studs.TakeOff));
		if (filter.box(frame, size, new Vector3(0, top - from.Y + height - step, 0))) return false;
		return this.isClear(raise(from, top - from.Y), raise(to, top - to.Y)) && canJump(profile, from, to);
	}

	/** Whether it is water, or a floor that a path would avoid. */
	private isShunned(hit: RaycastResult): boolean {
		const { profile } = this;
		return isWater(hit) || (profile.hasCosts && isCostly(profile, hit));
	}

	/** Returns the floor at `to`, if the body can get there and has room to stand. */
	findFloor(from: Vector3, to: Vector3, isJump: boolean): Vector3 | undefined {
		const { filter, radius, step, jumpHeight, hasCosts } = this.profile;
		const [jump, stride] = [math.min(jumpHeight, Studs.HighestJump), math.max(step, this.stride)];
		const reach = isJump ? jump : stride;
		const isUsable = (hit: RaycastResult | undefined): hit is RaycastResult =>
			hit !== undefined && (this.startsOnShunned || !this.isShunned(hit));
		const hit = filter.floor(to, reach, reach);
		if (!isUsable(hit)) return undefined;
		const [floor, direction] = [hit.Position, heading(from, to)];
		// Only a slope may rise by more than a step.
		if (!isJump && math.abs(floor.Y - from.Y) > step && hit.Normal.Y > 0.95) return undefined;
		if (!(isJump ? this.canJumpTo(from, floor) : this.isClear(from, floor))) return undefined;
		if (!hasCosts && filter.blocks.measureFloor(hit, direction, Radii.FromDrop * radius, true) > 0) return floor;
		// The edge of a table is no danger to one that can jump back up.
		const across = direction.Cross(Vector3.yAxis).mul(Radii.FromDrop * radius);
		const isSafe = [1, -1].every((side) =>
			isUsable(filter.floor(floor.add(across.mul(side)), reach, math.max(jump, stride))),
		);
		return isSafe ? floor : undefined;
	}
}
