// The steps of a walker that is at a jump, a climb or a link.
import { feetOf, Neighbor } from "../avoidance/neighbors";
import { SKIN } from "../body/room";
import type { Corridor } from "../navigation/corridor";
import { Corner, walkCorner } from "../navigation/route";
import { canJump, findTakeOffLine, secondsInAir } from "../navigation/waypoints";
import { Seconds, Speed, Studs } from "../tuning";
import { distanceToSegment, flatDistance, flatten, heading, raise } from "../vectors";
import { LinkRun } from "./link";
import { Crossing, FOLLOWING, PLANNING, RESTING } from "./state";
import type { Outcome, Walker } from "./walker";

/** How near to its end a jump or a climb is over. */
const OVER_STUDS = 0.7;
/** A rig's velocity changes by 143 studs a second, each second, in the air. It counts on less, since it is steered in steps. */
const AIR_BRAKING = 90;
/** A jump has missed when it is this much overdue, or the rig is at a standstill this long after its take-off. */
const MISSED_SECONDS = 0.4;
/** A climb or a glide has missed when it has got no nearer for this long. A rig takes a moment to catch hold of a truss. */
const STALLED_SECONDS = 1.4;

/** The speed from which a rig that is in the air can stop within that distance. */
export function speedToStopInAir(studs: number): number {
	return math.min(math.sqrt(2 * AIR_BRAKING * studs), studs / Seconds.QuickStep);
}

export function isAtTakeOff(walker: Walker, from: Vector3, { action, position }: Corner): boolean {
	if (action === "walk") return false;
	const [feet, width] = [walker.feet(), 2 * walker.profile().radius];
	// A link's function needs no exact spot. Nor does one in a crowd whose jump is no longer from where it is.
	const isLoose =
		action === "link" ||
		(action === "jump" &&
			walker.state.is === "queueing" &&
			flatDistance(feet, position) <= flatDistance(from, position));
	return flatDistance(feet, from) <= Studs.TakeOff + (isLoose ? width : 0);
}

/** Two that met in the air would both fall, so one goes at a time, and not onto another. */
export function findInWay(walker: Walker, position: Vector3): Neighbor | undefined {
	const [feet, { radius }] = [walker.feet(), walker.profile()];
	const direction = heading(feet, position);
	const isAhead = (point: Vector3): boolean => point.sub(feet).Dot(direction) > 0.3;
	const isInWay = (other: Neighbor): boolean => {
		const isOnLine = (point: Vector3): boolean =>
			isAhead(point) && distanceToSegment(point, feet, position) < radius + other.radius;
		const [place, takeOff] = [feetOf(other), other.peer?.takeOff];
		// A drop passes over the heads of those beneath, and comes straight down at its end.
		if (!takeOff && place.Y + other.height < feet.Y) return flatDistance(place, position) < radius + other.radius;
		// One who comes from the far side does not see this jump before its next step, and may be at the landing by then.
		const far = takeOff ?? (isAhead(place) ? place.add(new Vector3(other.vx, 0, other.vz).mul(Seconds.Step)) : place);
		const count = math.ceil(flatDistance(far, place) / other.radius);
		for (const index of $range(1, count)) if (isOnLine(place.Lerp(far, index / count))) return true;
		return isOnLine(place);
	};
	return walker.avoidance.around(position).find(isInWay) ?? walker.avoidance.around(feet).find(isInWay);
}

/** As `findInWay`, but it also looks for bystanders that no walker has seen yet. */
function lookInWay(walker: Walker, position: Vector3): Neighbor | undefined {
	const [{ avoidance }, feet] = [walker, walker.feet()];
	avoidance.survey(feet, heading(feet, position), walker.profile().speed);
	const known = findInWay(walker, position);
	if (known || !avoidance.entry || math.abs(position.Y - feet.Y) <= Studs.HighestJump) return known;
	// The survey of its way does not reach another storey.
	avoidance.surveyRound(position, Studs.Near);
	return findInWay(walker, position);
}

/** The game may have slowed it, or have weakened its jump, since its route was planned or its speed last read. */
function canStillJump({ control }: Walker, corridor: Corridor): boolean {
	control.reviewSoon();
	const speed = math.min(control.seen.speed, control.driver.readTopSpeed(), Speed.Jump);
	return canJump({ ...control.profile(), speed }, corridor.from(), corridor.corner().position);
}

function takeOff(walker: Walker, to: Corner): Crossing {
	const [feet, profile, since] = [walker.feet(), walker.profile(), time()];
	if (to.action === "climb" || !profile.hasHumanoid) return (walker.state = { is: "crossing", to, since });
	walker.control.driver.jump();
	// It may come down short, and walk or swim the rest. With no gravity it would never come down.
	const seconds = secondsInAir(profile, to.position.Y - feet.Y) + flatDistance(feet, to.position) / profile.speed;
	return (walker.state = { is: "crossing", to, since, dueAt: since + math.min(seconds, Seconds.GiveUp) });
}

/** Begins the corridor's jump, climb or link. Returns the one that it must wait for instead, if there is one. */
export function beginCrossing(walker: Walker, corridor: Corridor): Neighbor | undefined {
	const to = corridor.corner();
	if (to.action === "link") {
		const link = LinkRun.create(walker.node, walker.settings, corridor.from(), to);
		walker.stand(link ? { is: "at a link", link } : RESTING);
		walker.nextStep = 0;
		if (link) link.start();
		else walker.planAgain();
		return undefined;
	}
	const other = lookInWay(walker, to.position);
	// A rig that is told to jump before it has landed does not.
	if (other || walker.control.seen.isAirborne) {
		walker.stand(FOLLOWING);
		walker.peer.wish = heading(walker.feet(), to.position);
		walker.stepWithin(Seconds.QuickStep);
		return other;
	}
	if (to.action === "jump" && !canStillJump(walker, corridor)) {
		walker.stand(PLANNING);
		walker.planAgain();
		return undefined;
	}
	stepCrossing(walker, takeOff(walker, to));
}

/** Jumps over what is just ahead. Returns the one that it would land on instead, if there is one. */
export function hop(walker: Walker, direction: Vector3): Neighbor | undefined {
	const { radius, speed } = walker.profile();
	const to = walkCorner(walker.feet().add(direction.mul(2 * radius + 1)));
	const other = lookInWay(walker, to.position);
	if (other) return other;
	takeOff(walker, to);
	walker.control.move(direction.mul(speed), 2 * radius + 1);
	walker.stepWithin(Seconds.QuickStep);
}

/** The length of a way that goes only level, or straight up and down, as a climb and a glide do. */
function measureLegs(line: Vector3): number {
	return flatten(line).Magnitude + math.abs(line.Y);
}

/** A corner whose action is "walk" is the end of a hop, which is not on its route, and whose height is not known. */
export function stepCrossing(walker: Walker, { to, since, dueAt }: Crossing): void {
	const { control, progress, router } = walker;
	const { feet, lift, moved, dt, speed, isAirborne, footing } = control.seen;
	const [line, seconds] = [raise(to.position.sub(feet), -lift), time() - since];
	const studs = flatDistance(feet, to.position);
	const hasLanded = !isAirborne && (dueAt === undefined || seconds >= Seconds.Step);
	const isOver =
		studs <= OVER_STUDS && (to.action === "climb" ? line.Y < 0.5 : hasLanded && math.abs(line.Y) <= Studs.Landed);
	if (dueAt === undefined) progress.add(measureLegs(line.add(moved)) - measureLegs(line));
	const isStopped = moved.Magnitude < 0.2 * control.order.Magnitude * dt + 1e-3;
	const isShort = footing !== "swimming" && line.Y > Studs.Landed;
	const hasMissed =
		dueAt === undefined
			? time() - math.max(since, progress.movedAt) > STALLED_SECONDS
			: time() > dueAt + MISSED_SECONDS || (seconds > MISSED_SECONDS && hasLanded && (isStopped || isShort));

	if (isOver || hasMissed || (to.action === "walk" && hasLanded)) {
		[walker.state, walker.nextStep, walker.peer.takeOff] = [FOLLOWING, 0, undefined];
		// A glide may end level, over a floor that is lower than the one that it left.
		control.seen.isInDoubt ||= !control.body.hasHumanoid;
		if (isOver) {
			progress.advance();
			// A hop is not on its route, and may be one that it makes over and over.
			if (to.action === "walk") walker.noteSetback();
			else if (router.corridor?.corner() === to) router.advance();
			return;
		}
		if (to.action === "walk") return;
		// Among others it may only have been jostled, so it then avoids a place after the second miss there.
		const from = router.corridor?.from();
		const isSecond = walker.missedAt !== undefined && flatDistance(walker.missedAt, to.position) < 4;
		if (from && (isSecond || walker.avoidance.near.isEmpty()))
			router.barriers.add(findTakeOffLine(walker.profile(), from, to.position));
		[walker.missedAt, walker.obstacle] = [to.position, `it cannot make the ${to.action}`];
		return walker.planAgain();
	}
	// On its way down it has caught hold of a truss.
	if (to.action === "jump" && footing === "climbing" && line.Y < 0) return walker.stand(walker.state);
	if (control.body.hasHumanoid) {
		const braking = math.min(walker.profile().speed, speedToStopInAir(studs));
		control.move(heading(feet, to.position).mul(to.action === "climb" ? speed : braking), line.Magnitude);
	} else {
		// The straight line would cut through the ledge, so it goes up, then across, then down.
		const leg = line.Y > SKIN ? new Vector3(0, line.Y, 0) : studs > SKIN ? flatten(line) : line;
		control.move(leg.Unit.mul(speed), leg.Magnitude);
	}
	// The take-off is set first, or a slip would end at the update, which puts the walker at its landing.
	[walker.peer.wish, walker.peer.takeOff] = [heading(feet, to.position), walker.peer.takeOff ?? feet];
	walker.avoidance.update(to.position);
	walker.avoidance.announce(Vector3.zero);
	walker.stepWithin(Seconds.QuickStep * (isAirborne || studs < 2 ? 0.5 : 1));
}

export function stepLink(walker: Walker, link: LinkRun): Outcome {
	const result = link.poll();
	walker.stepWithin(result === undefined ? Seconds.QuickStep : 0);
	if (result === undefined) return undefined;
	walker.state = RESTING;
	if (result === "failure") return `the link "${link.label}" failed`;
	// A function that has done nothing brings the walker back to its link, which must not go on for ever.
	walker.progress.advance();
	walker.noteSetback();
	const { corridor } = walker.router;
	if (corridor) walker.router.divert([walkCorner(corridor.corner().position)], corridor.index + 1);
}
