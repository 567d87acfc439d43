// When a walker takes the last resort, and slips through the NPC that is in its way.
import { feetOf, isStanding, Neighbor } from "../avoidance/neighbors";
import { isNpc } from "../body/body";
import { Seconds } from "../tuning";
import { flatDistance } from "../vectors";
import { covers, isInRing, Stall } from "./stall";
import type { Walker } from "./walker";

/** It slips through others when nobody near has got anywhere for the first of these times, or it has not for the second. */
const [DEADLOCK_SECONDS, STARVED_SECONDS] = [1.5 + Seconds.NavmeshLag, 12];
/** It looks this far along its route for a free stretch of the second length. A smaller hole in a crowd soon closes. */
const [BEYOND_STUDS, FREE_STUDS] = [30, 3];

/** One that has begun to slip through a crowd goes on doing so, since it would otherwise wait again inside that. */
export function hasWaitedLong({ progress, avoidance }: Walker): boolean {
	return (
		progress.stalledSeconds >= DEADLOCK_SECONDS ||
		progress.ownStalledSeconds >= STARVED_SECONDS ||
		avoidance.isSlipping()
	);
}

/** Whether its route has a free stretch past the other, or a free place to arrive at. A walk that ended inside one who stands would shove that aside. */
function hasRoomBeyond({ walker, goal }: Stall, blocker: Neighbor): boolean {
	// One who has the same goal will not move on either, and if it is slipping, it may be about to take the place.
	const takes = (other: Neighbor, point: Vector3): boolean =>
		other.peer?.goal === walker.peer.goal
			? covers(walker, other, point) || !other.passesThrough.isEmpty()
			: covers(walker, other, point) && isStanding(other);
	const { corridor } = walker.router;
	if (!corridor) return false;
	const first = { point: corridor.nearestPoint(walker.feet()), index: corridor.index };
	let [least, free] = [math.huge, 0];
	return corridor.sample(first, BEYOND_STUDS).some(({ point }) => {
		const studs = flatDistance(point, feetOf(blocker));
		least = math.min(least, studs);
		free = studs > least && !walker.avoidance.around(point).some((other) => takes(other, point)) ? free + 1 : 0;
		return free >= FREE_STUDS || (free > 0 && walker.wouldArrive(point, goal));
	});
}

export function slipIfDue(stall: Stall): void {
	const { walker, blocker, direction } = stall;
	if (!blocker || isInRing(stall, blocker)) return;
	// One who stands will not move on, whoever else does.
	if (!hasWaitedLong(walker) && !(isStanding(blocker) && walker.progress.ownStalledSeconds >= DEADLOCK_SECONDS)) return;
	// A ring is left whole, unless it is round an NPC, which must be able to get past its own followers.
	const centre = blocker.peer?.isInRing ? blocker.peer.goal : undefined;
	if (centre && (typeIs(centre, "Vector3") || !isNpc(centre))) return;
	// One who is ahead in the same queue is not what holds the queue up.
	const { peer } = blocker;
	const isInWay = isStanding(blocker) || (peer && (peer.wish.Dot(direction) < 0.5 || peer.rank > walker.peer.rank));
	if (isInWay && isNpc(blocker.body) && hasRoomBeyond(stall, blocker)) walker.avoidance.slipThrough(blocker);
}
