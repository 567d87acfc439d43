// Of two walkers that are in each other's way, the one that has further to go steps aside, or backs out. It asks those behind
// it to do the same, and then stands clear for as long as others come by.
import { isInSameQueue, Neighbor } from "../avoidance/neighbors";
import { Seconds } from "../tuning";
import { flatDistance } from "../vectors";
import { hasWaitedLong } from "./slipping";
import { FOLLOWING, GivingWay } from "./state";
import type { Walker } from "./walker";

/** It gives way for this long after it was last asked, and to others that have made progress within the second time. */
const [ASKED_SECONDS, MOVING_SECONDS] = [0.5, 2];
/** It leaves a lane that is this much wider on each side than another needs, and this long, which is further than a jump. */
const [LANE_MARGIN, LANE_STUDS] = [2, 7];
/** One that has found no room to move for the first of these times goes first instead, for the second. */
const [NO_ROOM_SECONDS, PRECEDENCE_SECONDS] = [1, 3];

export function isOncoming({ peer }: Neighbor, direction: Vector3): boolean {
	return peer !== undefined && !peer.isGivingWay && peer.wish.Dot(direction) < -0.2;
}

export function considerGivingWay(walker: Walker, asker: Neighbor): void {
	const { state, peer } = walker;
	const endsAt = time() + ASKED_SECONDS;
	const isFree = state.is === "following" || state.is === "queueing" || state.is === "planning";
	const goesFirst = asker.peer!.rank < peer.rank && !hasWaitedLong(walker);
	// A follower keeps its place against those who want that, but not against one who must make room for their goal.
	const makesRoom = state.is === "keeping up" && (asker.peer!.isInRing || !isInSameQueue(asker.peer!, peer));
	if (state.is === "giving way") {
		if (goesFirst || state.to === asker) walker.state = { ...state, to: asker, endsAt };
	} else if (goesFirst && (isFree || makesRoom)) {
		walker.state = { is: "giving way", to: asker, wish: peer.wish, endsAt, movedAt: time() };
		walker.wake();
	}
}

/** Returns how far the walker is to the right of the other's way, or nil if it is not just ahead of the other. */
function measureAside(walker: Walker, { x, z, radius, peer }: Neighbor): number | undefined {
	const offset = new Vector3(walker.feet().X - x, 0, walker.feet().Z - z);
	const ahead = offset.Dot(peer!.wish);
	const isAhead = ahead > 0 && ahead < walker.avoidance.entry!.radius + radius + LANE_STUDS;
	return isAhead ? offset.Dot(peer!.wish.Cross(Vector3.yAxis)) : undefined;
}

/** Returns false if it has no need to give way any longer. */
export function stepGivingWay(walker: Walker, state: GivingWay): boolean {
	const { control, progress, peer, avoidance } = walker;
	const { feet, speed, dt, moved } = control.seen;
	const coming = [state.to, ...avoidance.around(feet)].filter((other) => {
		if (!other.peer || other.peer.rank >= peer.rank + 1 || measureAside(walker, other) === undefined) return false;
		const seconds = time() - other.peer.progressAt;
		return other === state.to
			? time() <= state.endsAt || seconds <= ASKED_SECONDS
			: isOncoming(other, state.wish) && seconds <= MOVING_SECONDS;
	});
	const halfLane = ({ radius }: Neighbor): number => avoidance.entry!.radius + radius + LANE_MARGIN;
	const hindered = coming.find((other) => math.abs(measureAside(walker, other)!) < halfLane(other));
	const to = hindered ?? coming.find((other) => isOncoming(other, state.wish));
	if (!to || hasWaitedLong(walker)) {
		walker.state = FOLLOWING;
		return false;
	}
	const { wish, rank, progressAt } = to.peer!;
	// The ground that it gives up must be won back before it makes progress, or two could take turns for ever.
	const corner = walker.router.corridor?.corner().position ?? feet;
	progress.add(math.min(flatDistance(feet.sub(moved), corner) - flatDistance(feet, corner), 0));
	progress.inherit(progressAt);
	const isMoving = !hindered || moved.Magnitude > 0.15 * speed * dt;
	const current = (walker.state = { ...state, to, movedAt: isMoving ? time() : state.movedAt });
	walker.stepWithin(Seconds.QuickStep);
	if (hindered) {
		// Two that meet head on each keep to their own right.
		const direction = wish
			.Cross(Vector3.yAxis)
			.mul(measureAside(walker, to)! > 0.1 ? 1 : -1)
			.add(wish).Unit;
		const { blocker, velocity } = walker.steer({ direction, speed, studs: halfLane(to), isPressed: true });
		peer.rank = rank + 0.01;
		if (velocity.Magnitude < speed / 2 && blocker !== to) blocker?.peer?.askToGiveWay(avoidance.entry!);
	} else {
		walker.stand(current);
		peer.wish = state.wish;
	}
	peer.isGivingWay = true;
	if (time() - current.movedAt < NO_ROOM_SECONDS) return true;
	[walker.state, walker.precedence] = [FOLLOWING, { rank: rank - 1, endsAt: time() + PRECEDENCE_SECONDS }];
	return false;
}
