// Takes a walker one step towards a goal, by the step of the state that it is in. The nodes that walk each decide on the goal, and on
// what an arrival or a failure means.
import { isStanding } from "../avoidance/neighbors";
import type { Location } from "../body/body";
import type { Demand } from "../navigation/router";
import { Seconds, Studs } from "../tuning";
import { hasArrived, nearestOf } from "./arrival";
import { stepCrossing, stepLink } from "./crossing";
import { stepFollowing } from "./following";
import { stepGivingWay } from "./giving-way";
import { stepSearching } from "./searching";
import { comeToRest, isAtOtherSeat } from "./seats";
import { hasDeadline, isCrossing, RESTING } from "./state";
import type { Outcome, Walker } from "./walker";

/** A goal whose height has changed this recently is in mid-jump, and is not given up. */
const SETTLE_SECONDS = 0.3;

/** Walks until it has arrived. It does not stop on a seat, nor in or on another, if it can get any nearer. */
export function goTo(walker: Walker, goal: Location, demand: Demand): Outcome {
	walker.goal = goal;
	const isThere = !walker.isCommitted() && hasArrived(walker.control.seen.location, goal, walker.settings);
	const goesOn =
		isThere &&
		walker.state !== RESTING &&
		(walker.isEntangled() || (walker.progress.ownStalledSeconds < Seconds.Retry && isAtOtherSeat(walker))) &&
		walker.gapTo(goal) > nearestOf(walker.control.body, goal) + Studs.Margin;
	const outcome = isThere && !goesOn ? "arrived" : approach(walker, goal, demand);
	if (!isThere || outcome === undefined) return outcome;
	return comeToRest(walker) ? undefined : "arrived";
}

/** Whether it is at a link, in a jump of its route, or climbing on. That counts as getting nearer, for it and for those who wait. */
function isGettingAcross({ state, progress }: Walker): boolean {
	if (state.is === "jumping") return state.to.action === "jump";
	return isCrossing(state) ? progress.isMoving() : state.is === "at a link";
}

function waitsForWalker({ state }: Walker): boolean {
	return state.is === "giving way" || (state.is === "queueing" && !isStanding(state.behind));
}

function describeFailure({ obstacle, progress, state }: Walker): string {
	if (obstacle !== undefined) return obstacle;
	if (progress.isRepeating()) return "it keeps being turned back";
	return state.is === "planning" ? "no path came in time" : "stuck";
}

/** Takes the step of the state that it is in. */
export function approach(walker: Walker, goal: Location, demand: Demand): Outcome {
	const { state, progress, goalWatch } = walker;
	walker.watch(goal);
	if (!hasDeadline(state)) progress.restart();
	const doubtsUntil = math.max(demand.doubtsUntil ?? 0, goalWatch.roseAt + SETTLE_SECONDS);
	let outcome: Outcome;
	if (state.is === "held" || state.is === "falling") walker.stand(state);
	else if (state.is === "at a link") outcome = stepLink(walker, state.link);
	else if (isCrossing(state)) stepCrossing(walker, state);
	else if (state.is === "searching") outcome = stepSearching(walker, state);
	else if (state.is !== "giving way" || !stepGivingWay(walker, state))
		outcome = stepFollowing(walker, goal, { ...demand, doubtsUntil });
	if (!waitsForWalker(walker)) progress.noteUnqueued();
	const isUnderWay = isGettingAcross(walker);
	walker.peer.progressAt = isUnderWay ? time() : progress.advancedAt;
	if (outcome === undefined && !isUnderWay && progress.hasRunOut()) outcome = describeFailure(walker);
	// Others who are in the way may soon have gone.
	if (outcome !== undefined && walker.state.is !== "queueing") walker.noteWay(goal, false);
	return outcome;
}
