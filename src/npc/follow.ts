// follow: stays with its goal until that is gone. From afar it walks as walkTo does. Near the goal it matches the goal's
// velocity, and corrects towards its place in the ring, so that it never has to stop and start.
import type { Result } from "../core/compiled";
import { define } from "../core/definition";
import type { Definition } from "../core/program";
import { refuse } from "../core/validate";
import type { FollowOptions, Goal } from "../types";
import type { Location } from "./body/body";
import { goalReader, isWallBetween } from "./goal";
import { withinOf } from "./movement/arrival";
import { RingPlace } from "./movement/ring";
import { createWalk } from "./movement/walk";
import { DEFAULT_WITHIN, walkOptionsReader } from "./movement/walk-options";
import { QUICK_STEP_SECONDS, Walker } from "./movement/walker";
import { followFloor } from "./navigation/ground";
import { buildNpcTask, NpcTaskKind, RETRY_SECONDS } from "./npc-task";
import { AMOUNT, describeFixed, optionalReader } from "./per-npc";
import { distanceToSegment, flatDistance, flatten, heading, rotate } from "./vectors";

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
/** While it stands, it turns to the goal once that is this far to the side, so that its senses keep it in view. */
const IN_FRONT = math.cos(math.rad(20));

class Follower {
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
	private faced = Vector3.zero;

	constructor(
		private readonly atLeast: number,
		private readonly within: number,
	) {}

	describe(walker: Walker): string | undefined {
		if (this.isNear) return this.place.ring > 0 ? "waiting behind the others" : "keeping up";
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
		this.isNear =
			isClose &&
			!walker.isAtLink() &&
			this.checkWay(walker, goal, gap) &&
			this.keepPlace(walker, goal, radius, spacing);
		if (this.isNear) {
			if (!wasNear) walker.reset();
			if (!wasNear && !pilot.isHeld()) pilot.onNewWay();
			this.unreached = undefined;
			walker.nextStep = math.min(walker.nextStep, QUICK_STEP_SECONDS);
			return;
		}
		this.place.vacate();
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
		const { position } = pilot.location;
		const offset = pilot.mover.flies ? position.sub(goal.position) : flatten(position.sub(goal.position));
		const studs = offset.Magnitude;
		const outward = studs > 0.01 ? offset.Unit : Vector3.xAxis;
		const sideways = rotate(heading(goal.position, position), math.pi / 2);
		if (walker.hasStalled) place.close();
		place.choose(offset);

		const arc = (place.turn ?? 0) * math.max(studs, radius);
		// A place that is not its neighbour's is reached round the outside of the ring.
		const furthest = radius + (place.ring + (math.abs(arc) > 1.5 * spacing ? 1 : 0)) * spacing;
		const margin = this.atLeast > 0 ? this.atLeast + MARGIN_STUDS : 0;
		const nearest = math.min(place.turn === undefined ? margin : math.max(margin, furthest - ELBOW_STUDS), furthest);
		const towards = goalVelocity.Dot(outward);
		const backing = nearest > 0 ? math.max(towards + GAIN * (nearest - studs), 0) : 0;
		const radial = outward.mul(math.min(towards + GAIN * (furthest - studs), 0) + backing);
		const round = sideways.mul(place.turn === undefined ? 0 : goalVelocity.Dot(sideways) + GAIN * arc);

		const isShort = place.ring === 0 && walker.gapTo(goal) > this.within && studs > furthest + MARGIN_STUDS;
		if (!(walker.hasStalled && isShort) && this.drive(walker, radial.add(round), goal)) return true;
		place.close();
		if (!walker.hasStalled && round.Magnitude > 0 && this.drive(walker, radial, goal)) return true;
		pilot.stop();
		if (isShort) [this.hasWay, this.wayCheckAt] = [false, pilot.time + 2 * WAY_CHECK_SECONDS];
		return !isShort;
	}

	/** Returns false if there is a wall or a drop that way. */
	private drive({ pilot, settings }: Walker, velocity: Vector3, goal: Location): boolean {
		const { feet, body } = pilot;
		const speed = math.min(velocity.Magnitude, pilot.speed);
		if (speed < math.min(LEAST_SPEED, pilot.speed / 4) || speed === 0) {
			pilot.stop();
			const ahead = heading(feet, goal.position);
			if (!settings.readFacing && ahead.Dot(this.faced) < IN_FRONT) body.turnTo(goal.position);
			if (ahead.Dot(this.faced) < IN_FRONT) this.faced = ahead;
			return true;
		}
		if (settings.path) {
			const needed = 1.5 * speed * QUICK_STEP_SECONDS + body.dimensions().coreRadius;
			const point = feet.add(velocity.Unit.mul(needed));
			if (!this.free || distanceToSegment(point, this.free[0], this.free[1]) > MARGIN_STUDS || pilot.wasDisplaced) {
				this.free = [feet, followFloor(feet, velocity.Unit, 2 * needed, 0)];
			}
			const [, last] = this.free;
			if (distanceToSegment(point, this.free[0], last) > MARGIN_STUDS) return false;
			// This takes a body that has no legs up and down slopes.
			velocity = velocity.add(Vector3.yAxis.mul(((last.Y - feet.Y) / math.max(flatDistance(feet, last), 1)) * speed));
		}
		this.faced = Vector3.zero;
		pilot.drive(velocity);
		return true;
	}
}

export function follow(goal: Goal, options: FollowOptions = {}): Definition {
	const where = "bt.npc.follow";
	const readGoal = goalReader(where, goal);
	const readSettings = walkOptionsReader(where, options, ["within", "atLeast"]);
	const readAtLeast = optionalReader(where, "atLeast", options.atLeast, AMOUNT);
	const describeOverlap = (atLeast: number, within: number): string =>
		`atLeast is ${atLeast}, which is more than within, ${within}`;
	if (typeIs(options.atLeast, "number") && !typeIs(options.within, "function")) {
		const within = options.within ?? DEFAULT_WITHIN;
		if (options.atLeast > within) refuse(where, describeOverlap(options.atLeast, within));
	}
	const kind: NpcTaskKind<undefined> = {
		createMemory: () => undefined,
		begin: (npcTask) => {
			const { board, agent, body } = npcTask;
			if (!readGoal(board, agent)) return npcTask.fail("no goal");
			const [settings, atLeast] = [readSettings(board, agent), readAtLeast(board, agent) ?? 0];
			if (atLeast > settings.within) error(describeOverlap(atLeast, settings.within), 0);
			const follower = new Follower(atLeast, withinOf(body, settings));
			const step = (walker: Walker, dt: number): Result | undefined => {
				const location = readGoal(board, agent);
				if (!location) return npcTask.fail("no goal");
				follower.step(walker, location, dt);
				if (follower.isNear) [npcTask.goal, npcTask.path] = [location.position, undefined];
			};
			const walk = createWalk(npcTask, settings, step, (walker) => follower.describe(walker));
			const release = (isPause: boolean): void => {
				follower.place.leave();
				walk.release(isPause);
			};
			return { ...walk, release };
		},
	};
	return define({
		kind: "follow",
		canRun: true,
		acts: true,
		detail: describeFixed(goal),
		build: (builder) => buildNpcTask(builder, kind),
	});
}
