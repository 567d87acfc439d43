// Keeps a walker with its goal. From afar it walks as walkTo does. Near the goal it matches the goal's velocity, and corrects
// towards its place in the ring, so that it never has to stop and start.
import type { Location } from "../body/body";
import { isWallBetween } from "../goal";
import { followFloor, isCostly } from "../navigation/ground";
import { RETRY_SECONDS } from "../npc-task";
import { distanceToSegment, flatDistance, flatten, heading, rotate } from "../vectors";
import { RingPlace } from "./ring";
import { QUICK_STEP_SECONDS, Walker } from "./walker";

/** The speed with which it corrects each stud of error. */
const GAIN = 4;
/** It aims this far inside its limits, or this part of `within` if that is more. */
const [MARGIN_STUDS, MARGIN_PART] = [0.6, 0.15];
/** The room between two followers. */
const ELBOW_STUDS = 0.5;
/** It stands rather than go slower than this. */
const LEAST_SPEED = 1;
/** A goal that seems faster than this has been teleported. */
const HIGHEST_SPEED = 150;
const WAY_CHECK_SECONDS = 0.5;
/** While it waits for a goal that it cannot reach, it tries again once that has moved this far. */
const MOVED_STUDS = 3;
/** It turns to its goal when it stands, or moves further aside than this, so that its senses keep the goal in view. */
const IN_FRONT = math.cos(math.rad(35));

export class Follower {
	readonly place = new RingPlace();
	private goal?: Location;
	private goalVelocity = Vector3.zero;
	/** Whether nothing was between it and the goal, and until when that is trusted. */
	private hasWay = false;
	private wayCheckAt = 0;
	isNear = false;
	/** A stretch of floor that is known to be free. */
	private free?: readonly [Vector3, Vector3];
	private unreached?: { readonly problem: string; readonly position: Vector3; readonly retryAt: number };
	/** The direction in which it last turned to its goal. It is nil while it faces the way that it goes. */
	private faced?: Vector3;

	constructor(
		private readonly atLeast: number,
		private readonly within: number,
	) {}

	describe(walker: Walker): string | undefined {
		if (this.isNear && !walker.obstructions.mustWait)
			return this.place.ring > 0 ? "waiting behind the others" : "keeping up";
		return this.unreached ? `waiting: ${this.unreached.problem}` : walker.describe();
	}

	step(walker: Walker, goal: Location, dt: number): void {
		const { pilot } = walker;
		this.watchGoal(goal, dt, pilot.mover.flies);
		const { coreRadius } = pilot.body.dimensions();
		const spacing = 2 * coreRadius + ELBOW_STUDS;
		const radius = math.max(
			this.within - math.max(MARGIN_STUDS, MARGIN_PART * this.within),
			(this.within + this.atLeast) / 2,
		);
		this.place.join(goal, radius, spacing);

		const gap = walker.gapTo(goal);
		const isClose = gap <= radius + this.place.lastRing() * spacing + coreRadius + pilot.speed / GAIN;
		const wasNear = this.isNear;
		const isHeld =
			(walker.obstructions.hasStalled && pilot.isHeld()) || (pilot.heldBy !== undefined && !pilot.isAirborne());
		this.isNear =
			isClose &&
			!isHeld &&
			!walker.isAtLink() &&
			this.checkWay(walker, goal, gap) &&
			this.keepPlace(walker, goal, radius, spacing);
		if (this.isNear) {
			if (!wasNear) walker.reset();
			if (!wasNear && !pilot.isHeld()) pilot.onNewWay();
			this.unreached = undefined;
			this.keepInView(walker, goal);
			walker.nextStep = math.min(walker.nextStep, QUICK_STEP_SECONDS);
			return;
		}
		this.place.vacate();
		this.keepInView(walker, undefined);
		const { unreached } = this;
		if (unreached && pilot.time < unreached.retryAt && unreached.position.sub(goal.position).Magnitude < MOVED_STUDS)
			return;
		const outcome = walker.approach(goal);
		this.unreached = undefined;
		if (outcome === undefined || outcome === "arrived") return;
		walker.reset();
		pilot.stop();
		this.unreached = { problem: outcome, position: goal.position, retryAt: pilot.time + RETRY_SECONDS };
	}

	private keepInView({ pilot, settings }: Walker, goal: Location | undefined): void {
		if (settings.readFacing) return;
		const ahead = goal && heading(pilot.feet, goal.position);
		const mustFace = ahead !== undefined && (!pilot.isMoving() || pilot.direction.Dot(ahead) < IN_FRONT);
		pilot.mover.setAutoTurn(!mustFace);
		if (!mustFace) this.faced = undefined;
		else if ((this.faced?.Dot(ahead) ?? -1) < 0.98) pilot.body.turnTo(pilot.feet.add((this.faced = ahead)));
	}

	private watchGoal(goal: Location, dt: number, flies: boolean): void {
		if (this.goal && dt > 0) {
			const velocity = goal.position.sub(this.goal.position).div(dt);
			this.goalVelocity = velocity.Magnitude > HIGHEST_SPEED ? Vector3.zero : flies ? velocity : flatten(velocity);
		}
		this.goal = goal;
	}

	private checkWay(walker: Walker, goal: Location, gap: number): boolean {
		const { time, location, wasDisplaced } = walker.pilot;
		if (time < this.wayCheckAt && !wasDisplaced) return this.hasWay;
		this.wayCheckAt = time + WAY_CHECK_SECONDS;
		if (!walker.settings.path) this.hasWay = true;
		else this.hasWay = gap <= this.within ? !isWallBetween(location, goal) : walker.navigator.canGoStraight(goal);
		return this.hasWay;
	}

	/** Returns false if something other than the ring keeps it from coming within reach. */
	private keepPlace(walker: Walker, goal: Location, radius: number, spacing: number): boolean {
		const { place, goalVelocity } = this;
		const { pilot } = walker;
		const { hasStalled, mustWait } = walker.obstructions;
		const { position } = pilot.location;
		const offset = pilot.mover.flies ? position.sub(goal.position) : flatten(position.sub(goal.position));
		const studs = offset.Magnitude;
		const outward = studs > 0.01 ? offset.Unit : Vector3.xAxis;
		const sideways = rotate(heading(goal.position, position), math.pi / 2);
		if (hasStalled) place.close();
		place.choose(offset);
		if (mustWait) return this.drive(walker, Vector3.zero);

		const arc = (place.turn ?? 0) * math.max(studs, radius);
		// A place that is not its neighbour's is reached round the outside of the ring.
		const furthest = radius + (place.ring + (math.abs(arc) > 1.5 * spacing ? 1 : 0)) * spacing;
		const margin = this.atLeast > 0 ? this.atLeast + MARGIN_STUDS : 0;
		// A follower in an outer ring backs away from the inner ones. One in the first ring lets the goal come up to it.
		const inner = place.turn === undefined ? 0 : furthest > radius ? furthest - ELBOW_STUDS : spacing - ELBOW_STUDS;
		const nearest = math.min(math.max(margin, inner), furthest);
		const towards = goalVelocity.Dot(outward);
		const backing = nearest > 0 ? math.max(towards + GAIN * (nearest - studs), 0) : 0;
		// One that flies backs away level, and not down into the floor.
		const back = outward.Y < 0 ? heading(goal.position, position) : outward;
		const radial = outward.mul(math.min(towards + GAIN * (furthest - studs), 0)).add(back.mul(backing));
		const round = sideways.mul(place.turn === undefined ? 0 : goalVelocity.Dot(sideways) + GAIN * arc);

		const isShort = place.ring === 0 && walker.gapTo(goal) > this.within && studs > furthest + MARGIN_STUDS;
		if (!(hasStalled && isShort) && this.drive(walker, radial.add(round))) return true;
		place.close();
		if (!hasStalled && round.Magnitude > 0 && this.drive(walker, radial)) return true;
		pilot.stop();
		if (isShort) [this.hasWay, this.wayCheckAt] = [false, pilot.time + 2 * WAY_CHECK_SECONDS];
		return !isShort;
	}

	/** Returns false if there is a wall, a drop or a costly floor that way. */
	private drive({ pilot, settings }: Walker, velocity: Vector3): boolean {
		const { feet, body } = pilot;
		const speed = math.min(velocity.Magnitude, pilot.speed);
		if (speed < math.min(LEAST_SPEED, pilot.speed / 4) || speed === 0) {
			pilot.stop();
			return true;
		}
		if (settings.path) {
			const needed = 1.5 * speed * QUICK_STEP_SECONDS + body.dimensions().coreRadius;
			const point = feet.add(velocity.Unit.mul(needed));
			if (!this.free || distanceToSegment(point, this.free[0], this.free[1]) > MARGIN_STUDS || pilot.wasDisplaced) {
				this.free = [feet, followFloor(feet, velocity.Unit, 2 * needed, 0)];
			}
			const [, last] = this.free;
			if (distanceToSegment(point, this.free[0], last) > MARGIN_STUDS || isCostly(pilot.profile(), point)) return false;
			// This takes a body that has no legs up and down slopes.
			velocity = velocity.add(Vector3.yAxis.mul(((last.Y - feet.Y) / math.max(flatDistance(feet, last), 1)) * speed));
		}
		pilot.drive(velocity);
		return true;
	}
}
