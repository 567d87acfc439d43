// One walker's place on a path. It only ever moves forward, and can be mended when the walker has been moved off it.
import { onOwnThread } from "../../core/own-thread";
import { distanceToSegment, flatDistance, heading } from "../vectors";
import type { ComputedPath, Waypoint } from "./find-path";
import { canWalkStraight } from "./ground";
import type { Profile } from "./profile";

/** A walker joins a path at a waypoint that is no further away than this. */
const JOIN_STUDS = 12;
/** A walker that is no further than this from where its own path was asked for is on that path. */
const START_STUDS = 3;
/** How near a waypoint's height the walker's feet must be, at the end of a jump and of a climb. */
const [LANDED_STUDS, CLIMBED_STUDS] = [2, 1];

/** Returns the index, from `first` on, of a waypoint near the walker that it can walk straight to. */
function findWayOn(
	profile: Profile,
	waypoints: ReadonlyArray<Waypoint>,
	first: number,
	feet: Vector3,
): number | undefined {
	let [nearest, furthestOn, least] = [-1, -1, JOIN_STUDS];
	for (const index of $range(first, waypoints.size() - 1)) {
		const studs = waypoints[index].position.sub(feet).Magnitude;
		if (studs <= JOIN_STUDS) furthestOn = index;
		if (studs <= least) [nearest, least] = [index, studs];
	}
	if (nearest < 0) return undefined;
	// A shortcut might cross a floor that the path avoids.
	const candidates = profile.hasCosts ? [nearest] : [furthestOn, math.min(nearest + 1, furthestOn), nearest];
	return candidates.find(
		(index, place) => index !== candidates[place - 1] && canWalkStraight(profile, feet, waypoints[index].position),
	);
}

export class Corridor {
	/** The index, from 0, of the next waypoint. It is the count of waypoints once the last has been reached. */
	index = 0;
	/** Whether the jump or the link to the next waypoint has been made, or is not needed. */
	isActionDone = false;
	/** The index of the first waypoint ahead that the engine has reported as blocked. */
	blockedAt = math.huge;
	/** Where the walker was when it set out for the next corner. */
	private from!: Vector3;
	/** The waypoint at which the walker last joined the path. It is a corner for this walker. */
	private joinedAt = -1;
	private connection?: RBXScriptConnection;

	constructor(
		private readonly profile: Profile,
		readonly path: ComputedPath,
	) {}

	/** Puts the walker on a path that is new to it. Returns false if it cannot get onto it. */
	enter(feet: Vector3): boolean {
		const { start, waypoints } = this.path;
		if (start.sub(feet).Magnitude > START_STUDS || flatDistance(start, feet) > this.profile.clearance) {
			return this.rejoin(feet);
		}
		// The first waypoint is where the navmesh comes nearest to the start. It is skipped if that is the start itself.
		const isAtFirst = flatDistance(start, waypoints[0].position) < 1;
		[this.index, this.from, this.isActionDone] = [isAtFirst ? 1 : 0, feet, !isAtFirst];
		return true;
	}

	/** Finds a way back onto the path, at the next waypoint or a later one. Returns false if there is none. */
	rejoin(feet: Vector3): boolean {
		const index = findWayOn(this.profile, this.path.waypoints, this.index, feet);
		if (index === undefined) return false;
		[this.index, this.from, this.isActionDone] = [index, feet, true];
		this.joinedAt = index;
		return true;
	}

	watch(onBlocked: () => void): void {
		this.connection ??= onOwnThread(() =>
			this.path.path.Blocked.Connect((number) => {
				this.path.isBlocked = true;
				if (number <= this.index) return;
				this.blockedAt = math.min(this.blockedAt, number - 1);
				onBlocked();
			}),
		);
	}

	close(): void {
		this.connection?.Disconnect();
		this.connection = undefined;
	}

	upcoming(): Waypoint | undefined {
		return this.path.waypoints[this.index];
	}

	/** Whether it is in a jump, or will be within that many studs. */
	isJumpWithin(feet: Vector3, studs: number): boolean {
		const { waypoints } = this.path;
		for (const index of $range(this.index, waypoints.size() - 1)) {
			if (waypoints[index].action === "jump") return true;
			if (flatDistance(feet, waypoints[index].position) > studs) break;
		}
		return false;
	}

	/** Returns the point to head for. There must be a waypoint left. */
	corner(feet: Vector3): Vector3 {
		const { waypoints } = this.path;
		let { index } = this;
		while (!waypoints[index].isCorner && index !== this.joinedAt) index += 1;
		// The waypoints of a climb are above each other, so the walker presses towards the first that is not.
		while (
			waypoints[index].action === "climb" &&
			index < waypoints.size() - 1 &&
			flatDistance(feet, waypoints[index].position) < 1.5
		) {
			index += 1;
		}
		return waypoints[index].position;
	}

	/** Whether the walker can go on. It cannot if it is blocked, has fallen, or is further to one side than the path keeps clear. */
	isOnCourse(feet: Vector3): boolean {
		const { clearance, height } = this.profile;
		const { action, position } = this.upcoming()!;
		if (this.blockedAt <= this.index + 1) return false;
		if (feet.Y < math.min(this.from.Y, position.Y) - math.max(0.7 * height, LANDED_STUDS)) return false;
		return distanceToSegment(feet, this.from, this.corner(feet)) <= clearance * (action === "walk" ? 1 : 4);
	}

	/** Passes each waypoint whose plane the walker has crossed, and each corner that it is within `lead` of. */
	advance(feet: Vector3, lead: number): void {
		for (let waypoint = this.upcoming(); waypoint && this.hasPassed(waypoint, feet, lead); waypoint = this.upcoming()) {
			if (waypoint.isCorner || this.index === this.joinedAt) this.from = feet;
			this.index += 1;
			this.isActionDone = false;
		}
	}

	private hasPassed({ position, action, isCorner }: Waypoint, feet: Vector3, lead: number): boolean {
		const rise = position.Y - feet.Y;
		if (action === "link" && !this.isActionDone) return false;
		if (action === "jump" ? math.abs(rise) > LANDED_STUDS : action === "climb" && math.abs(rise) > CLIMBED_STUDS)
			return false;
		if (math.abs(rise) > math.max(this.profile.height, 3)) return false;
		// A link's handler needs no exact spot, and another character may be standing on that.
		const isBeforeLink = this.path.waypoints[this.index + 1]?.action === "link";
		if (flatDistance(feet, position) <= lead + (isBeforeLink ? this.profile.clearance : 0)) return true;
		const [offset, direction] = [position.sub(feet), heading(this.from, position)];
		const ahead = offset.Dot(direction);
		const aside = math.abs(offset.X * direction.Z - offset.Z * direction.X);
		return ahead <= (isCorner ? lead : 0) && aside <= 2 * this.profile.clearance;
	}
}
