// Finds out what keeps a walker from moving, and gets it past: round a character, over a low wall, or onto a new path.
import type { Location } from "../body/body";
import { isWallBetween } from "../goal";
import { canWalkStraight, hasFloorAt, isLedgeAhead } from "../navigation/ground";
import { castRay, findCharacterAt } from "../scenery";
import { flatDistance, flatten, raise, rotate } from "../vectors";
import type { Pilot } from "./pilot";
import { StallDetector } from "./stall-detector";

/** It gives up at this stall against the scenery. Until then it tries a jump and a new path, in turn. */
const MAX_STALLS = 4;
/** Behind a character it tries each side, and then waits, with another try at every so many stalls. */
const [SIDESTEPS, STALLS_PER_SIDESTEP] = [2, 4];
const SIDESTEP_RADIANS = math.rad(80);
/** After this many stalls behind characters who stand at its goal, that place counts as taken. */
const TAKEN_AFTER_STALLS = 5;
/** A character that is further to the side than this does not block it. */
const AHEAD = math.cos(math.rad(75));
/** A walker that makes less than this part of its way is pressing against something. */
const HINDERED_FRACTION = 0.7;
/** One walker jumps a gap at a time, since two that met in the air would both fall. */
const [JUMP_SECONDS, SAME_GAP_STUDS] = [0.6, 8];

let recentJumps = new Array<{ readonly landing: Vector3; readonly at: number }>();

export type Verdict = "touches its goal" | "taken" | "stuck" | "needs a new path";

export class Obstructions {
	/** Whether the latest step found that the body is not getting anywhere. */
	hasStalled = false;
	/** It is behind a character and beside a drop. It must stand, since pressing on would slide it over the edge. */
	mustWait = false;
	/** The name of the character that it is waiting behind. */
	blocker?: string;
	sidestepUntil = 0;
	private readonly stalls = new StallDetector();

	constructor(private readonly pilot: Pilot) {}

	update(dt: number, isClimbing: boolean): void {
		const { pilot } = this;
		const { moved, expectedStuds, direction, mover } = pilot;
		const studs = (isClimbing || mover.flies ? moved : flatten(moved)).Magnitude;
		const hasStalled = dt > 0 ? this.stalls.add(studs, expectedStuds, dt) : undefined;
		this.hasStalled = hasStalled === true;
		if (hasStalled === false) this.blocker = undefined;

		const wasWaiting = this.mustWait;
		const isHindered = pilot.body.hasHumanoid && moved.Dot(direction) < HINDERED_FRACTION * expectedStuds - 0.5;
		const blocker = (wasWaiting || (isHindered && this.isBesideDrop())) && this.findBlocker();
		this.mustWait = !!blocker;
		if (blocker) this.blocker = blocker.Name;
		this.hasStalled ||= this.mustWait && !wasWaiting;
	}

	/** To be called after a stall of a body that is not held. */
	recover(goal: Location): Verdict | undefined {
		const { pilot } = this;
		const { feet, direction, location } = pilot;
		const { coreRadius } = pilot.body.dimensions();
		const studsToGoal = flatDistance(feet, goal.position) - coreRadius;
		const isTouching = goal.body?.hasHumanoid === true && studsToGoal <= goal.body.dimensions().coreRadius + 0.5;
		if (
			isTouching &&
			math.abs(goal.position.Y - goal.body!.standingHeight() - feet.Y) < 3 &&
			!isWallBetween(location, goal)
		) {
			return "touches its goal";
		}
		const isLedge = isLedgeAhead(pilot.profile(), feet, direction);
		this.blocker = isLedge ? undefined : this.findBlocker()?.Name;
		if (this.blocker !== undefined) {
			const count = this.stalls.count("character", feet);
			if (count <= SIDESTEPS || count % STALLS_PER_SIDESTEP === 0) this.stepAside(count % 3 === 2 ? -1 : 1);
			return count >= TAKEN_AFTER_STALLS && studsToGoal <= 3 * coreRadius ? "taken" : undefined;
		}
		this.mustWait = false;
		const count = this.stalls.count("scenery", feet);
		if (count >= MAX_STALLS) return "stuck";
		pilot.forgetProfile();
		if (!isLedge || count % 2 === 0) return "needs a new path";
		pilot.mover.jump();
	}

	/** Returns whether it may jump now. Over a gap, it waits until nobody is in the air or where it will land. */
	takeTurnToJump(landing: Vector3): boolean {
		const { feet, body } = this.pilot;
		if (!body.hasHumanoid || hasFloorAt(feet.Lerp(landing, 0.5), math.abs(landing.Y - feet.Y) + 8)) return true;
		recentJumps = recentJumps.filter(({ at }) => math.abs(os.clock() - at) < JUMP_SECONDS);
		this.blocker = findCharacterAt(raise(landing, body.standingHeight()), 2 * body.dimensions().coreRadius, body)?.Name;
		if (this.blocker !== undefined || recentJumps.some((jump) => flatDistance(jump.landing, landing) < SAME_GAP_STUDS))
			return false;
		recentJumps.push({ landing, at: os.clock() });
		return true;
	}

	private findBlocker(): Instance | undefined {
		const { body, location, direction } = this.pilot;
		const { coreRadius } = body.dimensions();
		const isAhead = (point: Vector3): boolean => {
			const offset = point.sub(location.position);
			return flatten(offset).Unit.Dot(direction) > AHEAD && !castRay(location.position, offset);
		};
		return findCharacterAt(location.position.add(direction.mul(coreRadius)), 1.25 * coreRadius + 0.5, body, isAhead);
	}

	private isBesideDrop(): boolean {
		const { body, feet, direction } = this.pilot;
		const side = rotate(direction, math.pi / 2).mul(2.5 * body.dimensions().coreRadius);
		return !hasFloorAt(feet.add(side), body.standingHeight()) || !hasFloorAt(feet.sub(side), body.standingHeight());
	}

	/** Tries the given side first. Two walkers that meet head on both begin with their right, and so pass. */
	private stepAside(side: number): void {
		const { pilot } = this;
		const { feet, body } = pilot;
		const { coreRadius } = body.dimensions();
		const studs = 2 * coreRadius + 1;
		for (const sign of [side, -side]) {
			const direction = rotate(pilot.direction, sign * SIDESTEP_RADIANS);
			const point = feet.add(direction.mul(studs));
			const hasRoom = [0, 1.5].every((beyond) =>
				hasFloorAt(point.add(direction.mul(beyond * coreRadius)), pilot.profile().step),
			);
			if (!hasRoom || !canWalkStraight(pilot.profile(), feet, point)) continue;
			pilot.moveTo(point);
			[this.sidestepUntil, this.mustWait] = [pilot.time + studs / pilot.speed, false];
			return;
		}
	}
}
