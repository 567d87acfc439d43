// A path that is being followed.
import type { ComputedPath } from "./planner";
import { flatDistance, flatten } from "./rig";

function distanceToLeg(point: Vector3, from: Vector3, to: Vector3): number {
	const leg = flatten(to.sub(from));
	const along = leg.Magnitude === 0 ? 0 : math.clamp(point.sub(from).Dot(leg) / leg.Dot(leg), 0, 1);
	return flatDistance(point, from.add(leg.mul(along)));
}

/**
 * Returns the index of the waypoint to head for on a new path. The rig has walked on while the path was computed, and
 * must not go back to its start.
 */
function findNext(waypoints: ReadonlyArray<PathWaypoint>, position: Vector3): number {
	// Only the waypoints that the rig can have reached are searched, since a path may double back behind a wall.
	let studsLeft = flatDistance(position, waypoints[0].Position);
	let [best, least] = [0, math.huge];
	for (let index = 1; index < waypoints.size() && studsLeft >= 0; index++) {
		const [from, to] = [waypoints[index - 1].Position, waypoints[index].Position];
		const distance = distanceToLeg(position, from, to);
		if (distance <= least) [best, least] = [index, distance];
		studsLeft -= flatDistance(from, to);
	}
	return best;
}

export class Route {
	/** The index, from 0, of the waypoint that the rig is heading for. */
	index: number;
	isBlocked = false;
	/** Whether the rig has come to the last waypoint. */
	isFinished = false;
	private readonly blocked: RBXScriptConnection;

	constructor(
		readonly computed: ComputedPath,
		position: Vector3,
	) {
		this.index = findNext(computed.waypoints, position);
		this.blocked = computed.path.Blocked.Connect((number) => {
			if (number > this.index) this.isBlocked = true;
		});
	}

	/** Returns the waypoint to head for. It passes each one that is within `reach`, but never the last. */
	advance(position: Vector3, reach: number): PathWaypoint {
		const { waypoints } = this.computed;
		for (;;) {
			const waypoint = waypoints[this.index];
			// A waypoint above the rig's head is not reached until the rig has climbed or jumped to it.
			if (flatDistance(position, waypoint.Position) > reach || waypoint.Position.Y > position.Y + 2) return waypoint;
			this.isFinished = this.isAtLast();
			if (this.isFinished) return waypoint;
			this.index += 1;
		}
	}

	isAtLast(): boolean {
		return this.index === this.computed.waypoints.size() - 1;
	}

	close(): void {
		this.blocked.Disconnect();
		this.computed.path.Destroy();
	}
}
