// The step of a walker that is planning, following its route or queueing on it.
import type { Intent } from "../avoidance/avoidance";
import { isInSameQueue, isStanding } from "../avoidance/neighbors";
import type { Location } from "../body/body";
import type { Corridor } from "../navigation/corridor";
import { lastOf } from "../navigation/route";
import type { Demand } from "../navigation/router";
import { Seconds, Speed, Studs } from "../tuning";
import { distanceToSegment, flatDistance, fractionAlong, heading } from "../vectors";
import { wantsToTouch, withinOf } from "./arrival";
import { speedToStopInAir } from "./crossing";
import { isOncoming } from "./giving-way";
import { tryRemedy } from "./recovery";
import { searchFurniture } from "./searching";
import { covers, findWallAhead, Stall } from "./stall";
import { FOLLOWING, PLANNING } from "./state";
import { beginCrossing, isAtTakeOff } from "./take-off";
import type { Outcome, Walker } from "./walker";

/** With no paths there is nothing to wait for, so a walker gives up at a wall after this long. */
const WALL_SECONDS = 3;
/** It waits this long behind one who has the same goal, before it asks that to give way. */
const SAME_GOAL_SECONDS = 1.5;
/** A walker that cannot see its corner heads for a point of its leg, this far beyond the nearest. */
const REJOIN_STUDS = [4, 1.5, 0];
/** On a slippery floor it nears a corner no faster than this many studs a second for each that is left. */
const SLIPPERY_APPROACH = 2.5;
/** Positions are rounded, so a body that is this near to a corner is on it. */
const EXACT_STUDS = 0.01;

/** A straight line ends where its goal now is. */
function targetOf(corridor: Corridor, goal: Location): Vector3 {
	const { position, action } = corridor.corner();
	if (action !== "walk") return corridor.from();
	return !corridor.route.isLine || !corridor.isTrusted
		? position
		: new Vector3(goal.position.X, position.Y, goal.position.Z);
}

/** Passes the corners that it has reached. Returns false if there is no way. */
function updateRoute(walker: Walker, goal: Location, demand: Demand): boolean {
	const { router, control, settings } = walker;
	const { feet, speed, stoppedAt } = control.seen;
	const lead = control.body.hasHumanoid ? 0.05 + 0.6 * speed * Seconds.Frame : EXACT_STUDS;
	if (!settings.path) {
		router.aimAt(goal, feet.Y);
		return flatDistance(feet, goal.position) > lead || time() < demand.doubtsUntil!;
	}
	for (let { corridor } = router; corridor?.corner().action === "walk"; { corridor } = router) {
		const following = corridor.following();
		// The scenery may stop the front of a body before its middle is at a corner.
		const isStopped = stoppedAt === time() && !walker.progress.isMoving() && !corridor.leadsToTakeOff();
		// Its goal may be in reach only from the very end of its route.
		const studs = isStopped ? walker.profile().radius + Studs.Margin : following ? lead : EXACT_STUDS;
		const hasReached = !corridor.route.isLine
			? corridor.hasReached(feet, studs) ||
				(following !== undefined && isAtTakeOff(walker, corridor.corner().position, following))
			: flatDistance(feet, targetOf(corridor, goal)) <= lead;
		if (!hasReached) break;
		router.advance();
	}
	return router.update(goal, demand, speed * 1.5 * Seconds.Review);
}

/** Returns the point to head for: the target, or else a point of its leg if a wall that it knows of hides that. */
function findAim({ avoidance, router, control }: Walker, corridor: Corridor, target: Vector3): Vector3 {
	const { feet } = control.seen;
	const [from, to] = [corridor.from(), corridor.corner().position];
	const isHidden = (point: Vector3): boolean =>
		avoidance.isShut(feet, heading(feet, point), math.min(flatDistance(feet, point), Studs.Near) - Studs.OnLine);
	if (!isHidden(target)) return target;
	if (corridor.route.isLine) router.checkSoon();
	if (corridor.corner().action !== "walk" || distanceToSegment(feet, from, to) <= Studs.OnLine)
		return corridor.route.isLine ? to : target;
	const [length, fraction] = [math.max(flatDistance(from, to), 0.01), fractionAlong(feet, from, to)];
	const points = REJOIN_STUDS.map((studs) => from.Lerp(to, math.min(fraction + studs / length, 1)));
	return points.find((point) => !isHidden(point)) ?? points[points.size() - 1];
}

function fly(walker: Walker, goal: Location): Outcome {
	const { control, progress } = walker;
	const { feet, speed, moved } = control.seen;
	const line = goal.position.sub(feet);
	progress.add(line.add(moved).Magnitude - line.Magnitude);
	walker.state = FOLLOWING;
	const studs = line.Magnitude - withinOf(control.body, goal, walker.settings.within);
	control.move(line.Unit.mul(speed), studs > 0 && walker.settings.within > 0 ? studs + 0.01 : line.Magnitude);
	walker.avoidance.announce(control.order);
	if (time() - walker.goalWatch.movedAt < Seconds.Review) walker.stepWithin(Seconds.QuickStep);
	if (progress.stalledSeconds < WALL_SECONDS) return undefined;
	const { filter, radius, height } = walker.profile();
	return `stuck at ${filter.panel(feet, 2 * radius, height, line)?.Instance.Name ?? "something"}`;
}

/** Whether it has come up behind one who waits for the same goal, near the end of a route that does not get there. */
function isAsNearAsOthers({ walker, goal, blocker }: Stall): boolean {
	const { corridor } = walker.router;
	if (!corridor || !blocker || !isInSameQueue(walker.peer, blocker.peer) || !isStanding(blocker)) return false;
	const last = lastOf(corridor.route);
	const fallsShort = last.sub(corridor.route.goal).Magnitude > Studs.Displaced;
	return fallsShort && corridor.remaining(walker.feet()) < Studs.Near && !walker.wouldArrive(last, goal);
}

/** Notes what is in its way, and tries the next remedy. Returns why it gives up, if there is nothing more to try. */
function recover(stall: Stall): Outcome {
	const { walker, blocker } = stall;
	const { stalledSeconds } = walker.progress;
	if (stalledSeconds > Seconds.QuickReview && isAsNearAsOthers(stall)) return "no path";
	tryRemedy(stall);
	if (stalledSeconds < Seconds.Review) return undefined;
	// With no path to lead round it, a wall is what holds it up, even if somebody stands just behind that.
	const wall = blocker && walker.settings.path ? undefined : findWallAhead(stall)?.Instance;
	if (wall) walker.obstacle = `stuck at ${wall.Name}`;
	else if (blocker) walker.obstacle = `blocked by ${blocker.body.instance.Name}`;
	const isHopeless = wall && stalledSeconds >= WALL_SECONDS && !walker.settings.path;
	return isHopeless ? walker.obstacle : undefined;
}

export function stepFollowing(walker: Walker, goal: Location, demand: Demand): Outcome {
	const { control, router, progress, peer, settings, goalWatch } = walker;
	const { feet, moved, dt, speed, drift, isSlippery, isAirborne, isPerched } = control.seen;
	if (control.flies) return fly(walker, goal);
	if (!updateRoute(walker, goal, demand)) return searchFurniture(walker, goal, demand) ? undefined : "no path";
	const { corridor } = router;
	if (!corridor) {
		progress.addPlanning();
		walker.stand(PLANNING);
		// It will soon move on, so others do not look for a way round it. But those who have a route go first.
		[peer.wish, peer.rank] = [heading(feet, goal.position), math.huge];
		return undefined;
	}
	walker.node.path = corridor.route.isLine ? undefined : corridor.route.points;

	const [corner, target] = [corridor.corner(), targetOf(corridor, goal)];
	const before = feet.sub(moved).add(drift.sub(walker.findDrift()).mul(dt));
	if (control.order !== Vector3.zero || walker.state.is === "queueing" || walker.state === FOLLOWING)
		progress.add(flatDistance(before, target) - flatDistance(feet, target));
	const { precedence } = walker;
	// One that stands on an edge has no room to give way.
	const rank = math.min(
		isPerched ? -1 : corridor.remaining(feet),
		precedence && time() < precedence.endsAt ? precedence.rank : math.huge,
	);
	[peer.rank, peer.otherEnd, peer.isInRing, peer.isGivingWay] = [rank, undefined, false, false];

	// One that cannot get round to a goal on which another stands waits there, and does not circle that.
	const { state } = walker;
	if (
		state.is === "queueing" &&
		!corridor.following() &&
		!progress.isMoving() &&
		isStanding(state.behind) &&
		covers(walker, state.behind, target) &&
		walker.avoidance.around(target).includes(state.behind)
	) {
		walker.stand(state);
		return recover({ walker, goal, direction: heading(feet, target), blocker: state.behind });
	}
	const isCrossingDue = corner.action !== "walk" && isAtTakeOff(walker, target, corner);
	const aim = isCrossingDue ? corner.position : findAim(walker, corridor, target);
	const direction = heading(feet, aim);
	let blocker = isCrossingDue ? beginCrossing(walker, corridor, goal) : undefined;
	if (isCrossingDue && !blocker) return undefined;
	if (!isCrossingDue) {
		const toGoal = walker.gapTo(goal) - withinOf(control.body, goal, settings.within);
		const studs = math.min(flatDistance(feet, aim), toGoal > 0 && settings.within > 0 ? toGoal + 0.01 : math.huge);
		const isNearJump =
			(corner.action === "jump" || corridor.following()?.action === "jump") && studs < speed * Seconds.Step;
		const fastest = isSlippery ? 2 + SLIPPERY_APPROACH * studs : isNearJump ? Speed.Jump : speed;
		const isPressed = progress.stalledSeconds > Seconds.QuickReview;
		// One that is held up with nobody in its way has met something that its route does not know of, and looks round once.
		const isLost = isPressed && walker.state === FOLLOWING && progress.stalledSeconds < Seconds.Review;
		const isClear = corridor.isTrusted && corner.action === "walk" && !isLost;
		const clear: Intent["clear"] =
			!settings.path || isAirborne ? "all" : isClear ? [corridor.from(), corner.position] : undefined;
		const intent = {
			direction,
			speed: math.min(speed, fastest, isAirborne ? speedToStopInAir(studs) : speed),
			studs,
			clear,
			isPressed,
			target: wantsToTouch(settings) ? goal.body : undefined,
		};
		const steering = walker.steer(intent, aim);
		if (control.body.hasHumanoid) walker.stepWithin(control.secondsFor(studs));
		if (time() - goalWatch.movedAt < Seconds.Review)
			walker.stepWithin(math.max(Seconds.QuickStep, flatDistance(feet, goal.position) / (5 * speed)));
		blocker = steering.blocker;
	}
	walker.state = blocker ? { is: "queueing", behind: blocker } : FOLLOWING;
	if (blocker?.peer) {
		// One that is told to go, and does not, is held up by more than those who pass it.
		if (control.order.Dot(direction) < 0.6 * speed) progress.inherit(blocker.peer.progressAt);
		// One who goes its own way usually moves on unasked. So does one with the same goal, who seems oncoming round a corner.
		const isDue =
			blocker.peer.goal === peer.goal
				? progress.stalledSeconds > SAME_GOAL_SECONDS
				: (isOncoming(blocker, direction) && !corridor.route.isLine) || progress.stalledSeconds > Seconds.Replan;
		if (isDue) blocker.peer.askToGiveWay(walker.avoidance.entry!);
	}
	return recover({ walker, goal, direction, blocker });
}
