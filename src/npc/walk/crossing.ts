// The steps of a walker that is jumping, climbing, gliding or at a link.
import { SKIN } from "../body/room";
import { Corner, walkCorner } from "../navigation/route";
import { findTakeOffLine } from "../navigation/waypoints";
import { Seconds, Studs } from "../tuning";
import { flatDistance, flatten, heading, raise } from "../vectors";
import type { LinkRun } from "./link";
import { Crossing, FOLLOWING, Jumping, RESTING } from "./state";
import type { Outcome, Walker } from "./walker";

/** How near to its end a jump or a climb is over, seen from above, and how far beneath its end a climb may be by then. */
const [OVER_STUDS, UP_STUDS] = [0.7, 0.5];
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

/** Returns the line from the lowest point of its body to that point. */
function lineTo({ control: { seen } }: Walker, point: Vector3): Vector3 {
	return raise(point.sub(seen.feet), -seen.lift);
}

/** Goes back to its route. A corner whose action is "walk" is the end of a hop, which is not on that. */
function finish(walker: Walker, to: Corner, isMade: boolean): void {
	const { router } = walker;
	[walker.state, walker.nextStep, walker.peer.otherEnd] = [FOLLOWING, 0, undefined];
	if (isMade) {
		walker.progress.advance();
		// It may make the same hop over and over.
		if (to.action === "walk") walker.noteSetback();
		else if (router.corridor?.corner() === to) router.advance();
	} else if (to.action !== "walk") {
		// Among others it may only have been jostled, so it then avoids a place after the second miss there.
		const from = router.corridor?.from();
		const isSecond = walker.missedAt !== undefined && flatDistance(walker.missedAt, to.position) < 4;
		if (from && (isSecond || walker.avoidance.near.isEmpty()))
			router.barriers.add(findTakeOffLine(walker.profile(), from, to.position));
		[walker.missedAt, walker.obstacle] = [to.position, `it cannot make the ${to.action}`];
		walker.planAgain();
	}
}

/** Gives the order, and tells the others which way to keep clear of. */
function goOn(walker: Walker, { from, to: { position, action } }: Crossing, velocity: Vector3, studs: number): void {
	const { control, peer, avoidance } = walker;
	const { feet, isAirborne } = control.seen;
	control.move(velocity, studs);
	// A climber is in the way of those at the foot until it is over their heads.
	const isAtFoot = action === "climb" && lineTo(walker, from).Y > -walker.profile().height;
	// The other end is set first, or a slip would end at the update, which may put the walker at its landing.
	[peer.wish, peer.otherEnd] = [heading(feet, position), isAtFoot ? position : from];
	avoidance.update(isAtFoot ? feet : position);
	avoidance.announce(Vector3.zero);
	walker.stepWithin(Seconds.QuickStep * (isAirborne || flatDistance(feet, position) < 2 ? 0.5 : 1));
}

function stepJumping(walker: Walker, state: Jumping): void {
	const [{ to, since, dueAt }, { seen, order }] = [state, walker.control];
	const { feet, moved, dt, isAirborne, footing } = seen;
	const [line, seconds] = [lineTo(walker, to.position), time() - since];
	const hasLanded = !isAirborne && seconds >= Seconds.Step;
	if (hasLanded && flatten(line).Magnitude <= OVER_STUDS && math.abs(line.Y) <= Studs.Landed)
		return finish(walker, to, true);
	const isStopped = moved.Magnitude < 0.2 * order.Magnitude * dt + 1e-3;
	const isShort = footing !== "swimming" && line.Y > Studs.Landed;
	// The height at which a hop ends is not known, so any landing ends that.
	const isDown = hasLanded && (to.action === "walk" || (seconds > MISSED_SECONDS && (isStopped || isShort)));
	if (isDown || time() > dueAt + MISSED_SECONDS) return finish(walker, to, false);
	// On its way down it has caught hold of a truss.
	if (to.action === "jump" && footing === "climbing" && line.Y < 0) return walker.stand(state);
	const speed = math.min(walker.profile().speed, speedToStopInAir(flatten(line).Magnitude));
	goOn(walker, state, heading(feet, to.position).mul(speed), line.Magnitude);
}

/** The straight line would cut through the ledge, so a glide goes up, then across, then down. Returns the next of those legs. */
function findGlideLeg(line: Vector3): Vector3 {
	return line.Y > SKIN ? new Vector3(0, line.Y, 0) : flatten(line).Magnitude > SKIN ? flatten(line) : line;
}

/** A climb and a glide go at a steady pace, so each has missed when it gets no nearer. */
function stepSteadily(walker: Walker, state: Crossing): void {
	const [{ to, since }, { progress, control }] = [state, walker];
	const [{ feet, moved, speed }, line] = [control.seen, lineTo(walker, to.position)];
	const measure = (rest: Vector3): number => flatten(rest).Magnitude + math.abs(rest.Y);
	progress.add(measure(line.add(moved)) - measure(line));
	// A glide that ended any higher would leave the body hovering. The floor may stop it a little above a path's height.
	const isStopped = time() > since && moved.Magnitude < 1e-3;
	const isDown = to.action === "climb" || line.Y > -(isStopped ? Studs.Landed : SKIN);
	if (flatten(line).Magnitude <= OVER_STUDS && line.Y < UP_STUDS && isDown) return finish(walker, to, true);
	if (time() - math.max(since, progress.movedAt) > STALLED_SECONDS) return finish(walker, to, false);
	if (state.is === "climbing") return goOn(walker, state, heading(feet, to.position).mul(speed), line.Magnitude);
	const leg = findGlideLeg(line);
	goOn(walker, state, leg.Unit.mul(speed), leg.Magnitude);
}

export function stepCrossing(walker: Walker, state: Crossing): void {
	if (state.is === "jumping") stepJumping(walker, state);
	else stepSteadily(walker, state);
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
