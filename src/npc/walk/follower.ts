// Keeps a walker with its goal. From afar it walks as walkTo does. Near the goal it matches the goal's velocity, and corrects
// towards its place in the ring, so that it never has to stop and start.
import type { Location } from "../body/body";
import { isWallBetween } from "../goal";
import { canWalkStraight, floorUnder } from "../navigation/ground";
import { Seconds, Studs } from "../tuning";
import { flatten, heading, rotate } from "../vectors";
import { nearestOf, wantsToTouch, withinOf } from "./arrival";
import { describeWalk } from "./describe";
import { stepGivingWay } from "./giving-way";
import { RingPlace } from "./ring";
import { Settling } from "./settling";
import { approach } from "./step";
import type { Walker } from "./walker";

/** The speed with which it corrects each stud of error. */
const GAIN = 4;
/** It aims this far inside its limits, or this part of `within` if that is more. */
const [MARGIN_STUDS, MARGIN_PART] = [0.6, 0.15];
/** The room between two followers. */
const ELBOW_STUDS = 0.5;
/** It stands rather than go slower than this. */
const LEAST_SPEED = 1;
/** A follower heads for its goal if its way has more than this cosine with the line to that. */
const TOWARDS = 0.5;
/** While it waits for a goal that it cannot reach, it tries again once that has moved this far. */
const MOVED_STUDS = 3;
/** A follower whose direction from its goal has more than this cosine with the goal's way is beside or before that. */
const BESIDE = -0.3;
/** A follower that stands turns to its goal when that is further aside than this. */
const IN_FRONT = math.cos(math.rad(12));

export class Follower {
	readonly place = new RingPlace();
	private readonly settling = new Settling();
	/** Whether nothing was between it and the goal, and until when that is trusted. */
	private way = { isOpen: false, endsAt: 0 };
	private unreached?: { readonly problem: string; readonly position: Vector3; readonly retryAt: number };
	/** Where and when it last got anywhere, or was content to stand. */
	private moved = { to: Vector3.zero, at: -math.huge };

	constructor(private readonly atLeast: number) {}

	/** Whether it stands, because it has no way to its goal. */
	isWaiting({ state, peer }: Walker): boolean {
		return (
			this.unreached !== undefined && state.is !== "held" && (state.is === "planning" || peer.wish === Vector3.zero)
		);
	}

	describe(walker: Walker): string {
		return this.isWaiting(walker) ? `waiting: ${this.unreached!.problem}` : describeWalk(walker);
	}

	step(walker: Walker, goal: Location): void {
		const { control, settings, state } = walker;
		const { coreRadius } = control.body.dimensions();
		const [within, spacing] = [withinOf(control.body, goal, settings.within), 2 * coreRadius + ELBOW_STUDS];
		const touching =
			withinOf(control.body, goal, wantsToTouch(settings) ? 0 : nearestOf(control.body, goal)) - Studs.Margin / 2;
		const inside = math.max(
			within - math.max(MARGIN_STUDS, MARGIN_PART * within),
			(within + this.atLeast) / 2,
			touching,
		);
		const radius = wantsToTouch(settings) && this.atLeast === 0 ? math.min(inside, MARGIN_STUDS) : inside;
		this.place.join(goal, radius, spacing);

		// A follower that went by the height of its goal's jumps would walk under that.
		const landed = walker.goalWatch.lowerTowards(goal, control.seen.location.position.Y);
		const gap = walker.gapTo(landed);
		const isClose = gap <= radius + this.place.lastRing() * spacing + coreRadius + control.seen.speed / GAIN;
		const isBusy = state.is === "held" || state.is === "falling" || walker.isCommitted();
		// One that is done with looking for a place rests if it is near enough or has to wait, and otherwise walks straight in.
		const hasTried = this.settling.update(walker, goal, math.abs(gap - this.atLeast), this.place.countFollowers());
		const isDone = hasTried && !isBusy && !walker.isEntangled();
		const mustWait =
			isDone && ((isClose && this.place.ring > 0) || this.settling.findAhead(walker, goal)?.peer?.isInRing);
		const isNear = isDone ? gap <= within : isClose && !isBusy;
		if (mustWait || (isNear && this.isWayOpen(walker, landed, gap <= within))) {
			this.unreached = undefined;
			walker.watch(goal);
			if (state.is !== "giving way" || !stepGivingWay(walker, state))
				this.keepPlace(walker, goal, radius, spacing, gap > within, isDone);
			return walker.stepWithin(Seconds.QuickStep);
		}
		this.place.vacate();
		const { unreached } = this;
		const hasMoved = unreached && unreached.position.sub(goal.position).Magnitude >= MOVED_STUDS;
		if (unreached && time() < unreached.retryAt && !hasMoved) return this.wait(walker, goal);
		const isRetry = unreached !== undefined;
		// One that waits behind others is as near as it can get, and sets off again only for a way that gets there.
		const needsWhole = isRetry && !hasMoved && this.settling.findAhead(walker, goal) !== undefined;
		const outcome = approach(walker, goal, { isRetry, needsWhole });
		if (hasMoved) this.unreached = undefined;
		if (outcome === undefined) return;
		walker.reset();
		this.unreached = { problem: outcome, position: goal.position, retryAt: time() + Seconds.Retry };
		this.wait(walker, goal);
	}

	private wait(walker: Walker, goal: Location): void {
		walker.rest();
		this.face(walker, goal);
	}

	/** AutoRotate turns a rig only while it walks. If the game has turned that off, the turning is the game's. */
	private face({ control, settings, state }: Walker, { position }: Location): void {
		const { feet, look } = control.seen;
		const isAside = flatten(look).Unit.Dot(heading(feet, position)) < IN_FRONT;
		if (isAside && settings.facing === undefined && state.is !== "held" && control.driver.turnsItself())
			control.body.turnTo(position);
	}

	private isWayOpen(walker: Walker, goal: Location, isWithin: boolean): boolean {
		const { location, feet, wasDisplaced } = walker.control.seen;
		if (time() < this.way.endsAt && !wasDisplaced) return this.way.isOpen;
		const canWalk = (): boolean => {
			const profile = walker.profile();
			return canWalkStraight(
				{ ...profile, clearance: profile.radius },
				feet,
				floorUnder(profile, goal),
				goal.body?.instance,
			);
		};
		const isOpen = !walker.settings.path || (isWithin ? !isWallBetween(location, goal) : canWalk());
		this.way = { isOpen, endsAt: time() + Seconds.Replan };
		return isOpen;
	}

	private findVelocity(
		offset: Vector3,
		goalVelocity: Vector3,
		radius: number,
		spacing: number,
		least: number,
	): Vector3 {
		const { place } = this;
		const studs = offset.Magnitude;
		const [outward, level] = [studs > 0.01 ? offset.Unit : Vector3.xAxis, heading(Vector3.zero, offset)];
		const sideways = rotate(level, math.pi / 2);
		const arc = (place.turn ?? 0) * math.max(studs, radius);
		// A place that is not its neighbour's is reached round the outside of the ring.
		const furthest = radius + (place.ring + (math.abs(arc) > 1.5 * spacing ? 1 : 0)) * spacing;
		// A follower in an outer ring makes room for the inner ones.
		const inner = furthest > radius ? furthest - ELBOW_STUDS : 0;
		const nearest = math.min(math.max(least, inner), furthest);
		const towards = goalVelocity.Dot(outward);
		const backing = math.max(nearest > 0 ? towards + GAIN * (nearest - studs) : 0, 0);
		// One that flies backs away level, and not down into the floor.
		const radial = outward
			.mul(math.min(towards + GAIN * (furthest - studs), 0))
			.add((outward.Y < 0 ? level : outward).mul(backing));
		return radial.add(sideways.mul(place.turn === undefined ? 0 : goalVelocity.Dot(sideways) + GAIN * arc));
	}

	private keepPlace(
		walker: Walker,
		goal: Location,
		radius: number,
		spacing: number,
		isShort: boolean,
		isDone: boolean,
	): void {
		const { place } = this;
		const { control, peer, goalWatch } = walker;
		const { location, feet, speed, drift } = control.seen;
		const level = control.flies ? (vector: Vector3) => vector : flatten;
		const [offset, goalVelocity] = [level(location.position.sub(goal.position)), level(goalWatch.velocity)];
		const isNew = walker.state.is !== "keeping up";
		if (isNew) walker.router.reset();
		// One that was held up on its way here would else count as having waited for too long to give way.
		walker.progress.restart();
		place.choose(offset, goalVelocity.sub(drift));
		// One that has come down on a head steps off it.
		const least = walker.isEntangled() ? radius : this.atLeast > 0 ? this.atLeast + MARGIN_STUDS : 0;
		let wanted = this.findVelocity(offset, goalVelocity.sub(drift), radius, spacing, least);
		// It faces the way that it goes, and would lose sight of a goal that it ran ahead of.
		const isAhead = offset.Unit.Dot(goalVelocity.sub(drift)) > LEAST_SPEED;
		// A goal that is a walker steers round its followers, and would be herded along by one that kept beside it.
		const wish = walker.avoidance.findWish(goal.body);
		const isBeside = wish !== Vector3.zero && offset.Unit.Dot(wish) > BESIDE;
		// It lets the goal come by, and at most backs away.
		if (isAhead || isBeside) wanted = offset.Unit.mul(this.atLeast > 0 ? math.max(wanted.Dot(offset.Unit), 0) : 0);
		const pace = isDone ? 0 : math.min(wanted.Magnitude, speed);
		const state = { is: "keeping up", isBehind: place.ring > 0 || (isDone && isShort) } as const;
		const isContent = pace < math.min(LEAST_SPEED, speed / 4);
		if (isContent) {
			walker.stand(state);
		} else if (control.flies) {
			control.move(wanted.Unit.mul(pace), pace * Seconds.Step);
		} else {
			const intent = {
				direction: wanted.Unit,
				speed: pace,
				studs: pace * Seconds.Step,
				// On its way round the ring, a step aside from another follower could otherwise push the goal.
				target: wanted.Unit.Dot(offset.Unit) < -TOWARDS ? goal.body : undefined,
				clear: walker.settings.path ? undefined : ("all" as const),
			};
			walker.steer(intent, undefined, Vector3.zero);
		}
		walker.state = state;
		[peer.rank, peer.isInRing, walker.node.path] = [math.huge, true, undefined];
		peer.progressAt = goalVelocity.Magnitude > LEAST_SPEED ? time() : -math.huge;
		if (control.order.Magnitude < LEAST_SPEED / 2) this.face(walker, goal);

		const isMoving =
			isContent || isNew || feet.sub(this.moved.to).Magnitude > math.min(pace * Seconds.Step, Studs.Progress);
		if (!isMoving && time() - this.moved.at < Seconds.Replan) return;
		this.moved = { to: feet, at: time() };
		// What keeps it from the first ring may be a step, a fence or a stranger, which a walk knows how to get past.
		if (!isMoving && isShort && place.ring === 0) this.way = { isOpen: false, endsAt: time() + 2 * Seconds.Review };
	}
}
