// What a walker does when somebody stands where its jump to another level would land. That is often its goal, or the goal's followers.
import { isStanding } from "../avoidance/neighbors";
import { canWalkStraight } from "../navigation/ground";
import { canJump, findTakeOffLine } from "../navigation/waypoints";
import { Seconds, Studs } from "../tuning";
import { heading, raise, rotate, TURNS } from "../vectors";
import { findInWay } from "./crossing";
import type { Stall } from "./stall";
import type { Walker } from "./walker";

/** How far from the landing it looks for another. */
const BESIDE_STUDS = [3.5, 7];

export function isLandingTaken({ walker, blocker }: Stall): boolean {
	const isOnOtherLevel = blocker && isStanding(blocker) && math.abs(blocker.y - walker.feet().Y) > Studs.Landed;
	return isOnOtherLevel === true && walker.router.corridor?.corner().action === "jump";
}

/** Whether it can jump to that point in place of `planned`. */
function canLand(walker: Walker, point: Vector3, planned: Vector3): boolean {
	const [feet, profile] = [walker.feet(), walker.profile()];
	const { filter, radius, height, step } = profile;
	const top = math.max(feet.Y, point.Y) + height - 0.5;
	const [from, above] = [feet, point].map(({ X, Z }) => new Vector3(X, top, Z));
	return (
		!findInWay(walker, point) &&
		!filter.box(new CFrame(above), new Vector3(2 * radius + 1, 0.1, 2 * radius + 1), raise(point, step).sub(above)) &&
		!filter.ray(from, above.sub(from)) &&
		canWalkStraight(profile, planned, point) &&
		canJump(profile, feet, point)
	);
}

/** Ends its route with a jump to a free place near the landing. With none, once it has been held up for a second, it asks for a path without that jump. */
export function landElsewhere(walker: Walker): void {
	const { router, progress } = walker;
	const [from, to] = [router.corridor!.from(), router.corridor!.corner()];
	for (const studs of BESIDE_STUDS) {
		for (const degrees of TURNS) {
			const position = to.position.add(rotate(heading(walker.feet(), to.position), math.rad(degrees)).mul(studs));
			if (canLand(walker, position, to.position)) return router.divert([{ ...to, position }], math.huge);
		}
	}
	if (progress.ownStalledSeconds < Seconds.Review) return;
	router.barriers.add(findTakeOffLine(walker.profile(), from, to.position));
	walker.planAgain(true);
	// Each look takes many casts, so it gives the navmesh time to learn of the marker before the next.
	walker.remedies.triedAt = time() + Seconds.NavmeshLag;
}
