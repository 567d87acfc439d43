// When a walker may begin a jump, a climb or a link, and who it must wait for.
import { feetOf, Neighbor } from "../avoidance/neighbors";
import type { Location } from "../body/body";
import type { Corridor } from "../navigation/corridor";
import { findFurthest } from "../navigation/ground";
import { Corner, walkCorner } from "../navigation/route";
import { canJump, secondsInAir } from "../navigation/waypoints";
import { Seconds, Speed, Studs } from "../tuning";
import { distanceToSegment, flatDistance, heading } from "../vectors";
import { withinOf } from "./arrival";
import { stepCrossing } from "./crossing";
import { LinkRun } from "./link";
import { Crossing, FOLLOWING, PLANNING, RESTING } from "./state";
import type { Walker } from "./walker";

/** The width of a truss. */
const TRUSS_STUDS = 2;
/** A path takes off no further than this before what it jumps. */
const ON_FOOT_STUDS = 5;
/** A rig can step up this many times the `step` of its profile, and no more. A trace of the floor may lead a little higher. */
const HIGHEST_STEPS = 1.1;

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
		const [place, otherEnd] = [feetOf(other), other.peer?.otherEnd];
		// A drop passes over the heads of those beneath, and comes straight down at its end.
		if (!otherEnd && place.Y + other.height < feet.Y) return flatDistance(place, position) < radius + other.radius;
		// One who comes from the far side does not see this jump before its next step, and may be at the landing by then.
		const far = otherEnd ?? (isAhead(place) ? place.add(new Vector3(other.vx, 0, other.vz).mul(Seconds.Step)) : place);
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
	const [from, profile, since] = [walker.feet(), walker.profile(), time()];
	if (!profile.hasHumanoid) return (walker.state = { is: "gliding", from, to, since });
	if (to.action === "climb") return (walker.state = { is: "climbing", from, to, since });
	walker.control.driver.jump();
	// It may come down short, and walk or swim the rest. With no gravity it would never come down.
	const seconds = secondsInAir(profile, to.position.Y - from.Y) + flatDistance(from, to.position) / profile.speed;
	return (walker.state = { is: "jumping", from, to, since, dueAt: since + math.min(seconds, Seconds.GiveUp) });
}

/** A path knows nothing of `within`, and may lead over a counter that the walker need only go up to. Returns the place to go up to. */
function findArrivalOnFoot(walker: Walker, goal: Location): Vector3 | undefined {
	const [{ control, settings, progress }, feet, profile] = [walker, walker.feet(), walker.profile()];
	const isNear = walker.gapTo(goal) - withinOf(control.body, goal, settings.within) < ON_FOOT_STUDS;
	// One that has been held up may have tried that already.
	if (!isNear || progress.ownStalledSeconds >= Seconds.Retry) return undefined;
	const studs = math.min(flatDistance(feet, goal.position), ON_FOOT_STUDS);
	const point = findFurthest(profile, feet, heading(feet, goal.position), studs, profile.radius);
	return point.Y - feet.Y <= HIGHEST_STEPS * profile.step && walker.wouldArrive(point, goal) ? point : undefined;
}

/** Begins the corridor's jump, climb or link, unless it has no need to. Returns the one that it must wait for instead, if there is one. */
export function beginCrossing(walker: Walker, corridor: Corridor, goal: Location): Neighbor | undefined {
	const [to, arrival] = [corridor.corner(), findArrivalOnFoot(walker, goal)];
	if (arrival) {
		walker.router.divert([walkCorner(arrival)], math.huge);
		walker.nextStep = 0;
		return undefined;
	}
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

/** A rig that is jostled onto the truss of its route goes on up. If it waited its turn there, it would hang in the way of the rest. */
export function climbIfCaught(walker: Walker): void {
	const { corridor } = walker.router;
	if (walker.control.seen.footing !== "climbing" || walker.isCommitted() || !corridor) return;
	const to = corridor.corner().action === "walk" ? corridor.following() : corridor.corner();
	if (to?.action !== "climb" || flatDistance(walker.feet(), to.position) > TRUSS_STUDS + walker.profile().radius + 0.5)
		return;
	if (to !== corridor.corner()) walker.router.advance();
	takeOff(walker, to);
}

/** A crowd may have driven it off its route and up to an edge. So it hops only to a floor that is no lower than the leg that it follows. */
function hasFloorToHopTo(walker: Walker, point: Vector3): boolean {
	const [{ corridor }, { filter, jumpHeight, step }] = [walker.router, walker.profile()];
	const lowest = corridor ? math.min(corridor.from().Y, corridor.corner().position.Y) : point.Y;
	return !walker.settings.path || !!filter.floor(point, jumpHeight + step, math.max(point.Y - lowest, 0) + step);
}

/** Jumps over what is just ahead, if that is safe. Returns the one that it would land on instead, if there is one. */
export function hop(walker: Walker, direction: Vector3): Neighbor | undefined {
	const { radius, speed } = walker.profile();
	const to = walkCorner(walker.feet().add(direction.mul(2 * radius + 1)));
	if (!hasFloorToHopTo(walker, to.position)) return undefined;
	const other = lookInWay(walker, to.position);
	if (other) return other;
	takeOff(walker, to);
	walker.control.move(direction.mul(speed), 2 * radius + 1);
	walker.stepWithin(Seconds.QuickStep);
}
