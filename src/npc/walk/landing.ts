// What a walker does when somebody stands where its jump or its climb would end. That is often its goal, or the goal's followers.
import { isStanding, Neighbor } from "../avoidance/neighbors";
import { canWalkStraight } from "../navigation/ground";
import { canJump, findTakeOffLine } from "../navigation/waypoints";
import { Seconds } from "../tuning";
import { flatDistance, heading, raise, rotate, TURNS } from "../vectors";
import { Stall, standsAtGoal } from "./stall";
import { findInWay, isAtTakeOff } from "./take-off";
import type { Walker } from "./walker";

/** How far from the landing it looks for another. */
const BESIDE_STUDS = [3.5, 7];

/** Whether it can jump to that point in place of `planned`. */
function canLand(walker: Walker, point: Vector3, planned: Vector3): boolean {
	const [feet, profile] = [walker.feet(), walker.profile()];
	const { filter, radius, height, step } = profile;
	const top = math.max(feet.Y, point.Y) + height - 0.5;
	const [from, above] = [feet, point].map(({ X, Z }) => new Vector3(X, top, Z));
	return (
		// A point on its own side of what it is to jump would have it jump on the spot.
		point.sub(feet).Magnitude > flatDistance(feet, planned) / 2 &&
		!findInWay(walker, point) &&
		!filter.box(new CFrame(above), new Vector3(2 * radius + 1, 0.1, 2 * radius + 1), raise(point, step).sub(above)) &&
		!filter.ray(from, above.sub(from)) &&
		canWalkStraight(profile, planned, point) &&
		canJump(profile, feet, point)
	);
}

/** Ends its route with a jump to a free place near the landing. With none, once it has been held up for a second, it asks for another path. */
export function landElsewhere(stall: Stall, blocker: Neighbor): void {
	const { walker } = stall;
	const { router, progress } = walker;
	const [from, to] = [router.corridor!.from(), router.corridor!.corner()];
	if (!isStanding(blocker) || to.action === "link" || !isAtTakeOff(walker, from, to)) return;
	for (const studs of to.action === "jump" ? BESIDE_STUDS : []) {
		for (const degrees of TURNS) {
			const position = to.position.add(rotate(heading(walker.feet(), to.position), math.rad(degrees)).mul(studs));
			if (canLand(walker, position, to.position)) return router.divert([{ ...to, position }], math.huge);
		}
	}
	// The line of a jump may be as long as a whole ledge, and would hide which of its places are free. But one at the goal gets no marker.
	if ((to.action === "jump" && !standsAtGoal(stall, blocker)) || progress.ownStalledSeconds < Seconds.Review) return;
	router.barriers.add(findTakeOffLine(walker.profile(), from, to.position));
	walker.planAgain(true);
}
