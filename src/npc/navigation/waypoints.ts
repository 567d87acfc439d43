// Turns the engine's waypoints into a route that the walker can really follow.
import { Studs } from "../tuning";
import { flatDistance, flatten, heading, raise } from "../vectors";
import { Barrier, MARKER_COSTS } from "./barriers";
import { canWalkStraight, findFurthest, isInWater, measureToWall, sweep } from "./ground";
import type { Profile } from "./profile";
import { Corner, createRoute, measureRemaining, Route, walkCorner } from "./route";

/** How high a default rig gets, with its legs drawn up. */
const DEFAULT_JUMP_STUDS = 8;
/** A rig lands on a floor that is this far beyond its middle. */
const FOOT_STUDS = 0.4;
/** The navmesh keeps away from walls and edges, so a path's end is extended this far towards its goal. */
const LAST_LEG_STUDS = 8;
/** A waypoint that is no further than this from the line between its neighbours is no corner. */
const STRAIGHT_STUDS = 0.25;

/** Where a path had to be cut short: at the take-off of a jump that the walker cannot make, or at a link or a floor of that label. */
export type Refusal = Barrier | { readonly label: string };
export const WATER = "Water";
/** The label of a corner that is added before a jump, and is none of the path's own waypoints. */
const TAKE_OFF = "CanopyTakeOff";

/** The line along which that jump, and others like it, take off. It is as long as the face of the part that was hit. */
export function findTakeOffLine({ filter, step }: Profile, from: Vector3, to: Vector3): Barrier {
	const back = heading(to, from);
	const across = Vector3.yAxis.Cross(back);
	const wall = filter.ray(raise(from, step), flatten(to.sub(from)));
	const hit = wall && math.abs(wall.Normal.Y) < 0.9 ? wall : filter.floor(from, 1, 1);
	if (!hit) return { from: from.sub(across.mul(2)), to: from.add(across.mul(2)), back };
	const [shift, ends] = [from.sub(hit.Position), filter.blocks.measureFace(hit, hit === wall ? undefined : across)];
	return { from: ends[0].add(shift), to: ends[1].add(shift), back };
}

/** How long a jump takes to come down on a floor that is higher by `rise`. */
export function secondsInAir({ jumpHeight, step, filter }: Profile, rise: number): number {
	const fall = math.max(jumpHeight + step - rise, 0);
	return (math.sqrt(jumpHeight) + math.sqrt(fall)) * math.sqrt(2 / filter.workspace.Gravity);
}

/** Returns what is on the way, and higher than `studs`. A rail or a pier is open beneath, so all up to the walker's head counts. */
function findTooHigh(profile: Profile, from: Vector3, to: Vector3, studs: number): RaycastResult | undefined {
	const line = flatten(to.sub(from));
	return profile.filter.ray(raise(from, studs), line) ?? sweep({ ...profile, step: studs }, from, line, 0.1);
}

/** The engine's jumps are those of a default rig. A weak or a slow one would stick at the ledge, or fall into the gap. */
export function canJump(profile: Profile, from: Vector3, to: Vector3): boolean {
	const { jumpHeight, speed, step, filter } = profile;
	const [height, rise, studs] = [jumpHeight + step, to.Y - from.Y, flatDistance(from, to)];
	if (rise > height || (height < DEFAULT_JUMP_STUDS && findTooHigh(profile, from, to, height))) return false;
	// It may come down short of the waypoint, if there is a floor from there on.
	for (let along = speed * secondsInAir(profile, rise) - Studs.TakeOff + FOOT_STUDS; along < studs; along += 2) {
		const point = from.Lerp(to, along / studs);
		const above = DEFAULT_JUMP_STUDS + math.max(from.Y - point.Y, 0);
		if (!filter.floor(point, above, point.Y - math.min(from.Y, to.Y) + step)) return false;
	}
	return true;
}

/** A path takes off well before the edge, so a slow rig may make the jump from further on. */
function findTakeOff(profile: Profile, from: Vector3, to: Vector3): Vector3 | undefined {
	if (canJump(profile, from, to)) return from;
	const { filter, step, parameters } = profile;
	for (const studs of $range(Studs.TakeOff, parameters.AgentRadius!, Studs.TakeOff)) {
		const point = from.add(heading(from, to).mul(studs));
		if (!filter.floor(point, 0.5, 0.5) || filter.ray(raise(from, step), point.sub(from))) return undefined;
		if (canJump(profile, point, to)) return point;
	}
}

/** A path takes the surface of water for a floor, but a swimmer's feet are far beneath that. It gets out by a beach, or by a jump. */
function canLeaveWater(profile: Profile, from: Vector3, to: Vector3): boolean {
	const { jumpHeight, step, swimDepth, radius, filter } = profile;
	if (to.Y - from.Y <= jumpHeight + step - swimDepth) return true;
	const depth = filter.ray(raise(from, 0.1), new Vector3(0, -swimDepth, 0))?.Distance ?? swimDepth;
	// The waypoint may be on the very face of the bank.
	const bank = findTooHigh(profile, from, to.add(heading(from, to).mul(radius / 2)), jumpHeight + step - depth);
	return !bank || bank.Normal.Y > 0.5;
}

/** Adds the waypoints up to the first that the walker cannot get to. */
function addWaypoints(
	profile: Profile,
	corners: Array<Corner>,
	given: ReadonlyArray<PathWaypoint>,
): Refusal | undefined {
	for (const { Position: position, Action, Label } of given) {
		// A marker's label hides that of the floor.
		const label = Label in MARKER_COSTS ? (profile.filter.floor(position, 1, 1)?.Material.Name ?? Label) : Label;
		const { position: from, label: floor } = corners[corners.size() - 1];
		if (floor === WATER && label !== WATER && !canLeaveWater(profile, from, position))
			return isInWater(profile, corners[0].position) ? findTakeOffLine(profile, from, position) : { label: WATER };
		let action: Corner["action"] = "walk";
		if (label === "Climb") {
			action = "climb";
		} else if (Action === Enum.PathWaypointAction.Jump) {
			const takeOff = findTakeOff(profile, from, position);
			if (!takeOff) return findTakeOffLine(profile, from, position);
			if (takeOff !== from) corners.push({ position: takeOff, action, label: TAKE_OFF });
			action = "jump";
		} else if (Action === Enum.PathWaypointAction.Custom) {
			if (profile.links[label] !== undefined) action = "link";
			else if (!canWalkStraight(profile, from, position)) return { label };
		} else if (corners.size() === 1 && from.Y - position.Y > profile.step + 1) {
			// The path starts beneath a place that is too small to have a navmesh.
			action = "jump";
		}
		corners.push({ position, action, label });
	}
}

/** Getting a little nearer is not worth a swim, to one that may not get out again. */
function refuseLastSwim(profile: Profile, corners: Array<Corner>, goal: Vector3): Refusal | undefined {
	const { label, position } = corners[corners.size() - 1];
	const isRisky = profile.jumpHeight < profile.swimDepth && label === WATER && !isInWater(profile, corners[0].position);
	return isRisky && flatDistance(position, goal) > Studs.Displaced ? { label } : undefined;
}

/** The engine may end a path on top of a table or a crate that the goal is under, where it is further off than beside it. */
function stopBeside({ step }: Profile, corners: Array<Corner>, goal: Vector3): void {
	let index = corners.size() - 1;
	const isNear = (): boolean => flatDistance(corners[index].position, goal) <= LAST_LEG_STUDS;
	while (index > 0 && isNear() && corners[index].position.Y > goal.Y + step) index -= 1;
	if (isNear() && math.abs(corners[index].position.Y - goal.Y) <= step)
		while (corners.size() > index + 1) corners.pop();
}

/** Makes a route that falls short end as near to its goal as the body can stand. That may be further on, or a little further back. */
function fitEnd(profile: Profile, corners: Array<Corner>, goal: Vector3, hasPath: boolean): void {
	const [{ radius }, { position: last, action, label }] = [profile, corners[corners.size() - 1]];
	const [gap, direction] = [flatDistance(last, goal), heading(last, goal)];
	if (hasPath && gap <= 0.1) return;
	const studs = math.min(gap, LAST_LEG_STUDS * (hasPath ? 1 : 8));
	const further = !hasPath || gap <= 2 * LAST_LEG_STUDS ? findFurthest(profile, last, direction, studs, radius) : last;
	if (corners.size() === 1 || action !== "walk" || flatDistance(further, last) > 0.01) {
		corners.push({ ...walkCorner(further), label });
	} else {
		const needed = radius + Studs.Margin / 2;
		const room = measureToWall(profile, last, direction.mul(needed), 0.1) ?? needed;
		corners[corners.size() - 1] = { position: last.add(direction.mul(room - needed)), action, label };
	}
}

function dropStraightOnes(waypoints: ReadonlyArray<Corner>): Array<Corner> {
	const corners = [waypoints[0]];
	let direction: Vector3 | undefined;
	for (const index of $range(1, waypoints.size() - 2)) {
		const [waypoint, following, last] = [waypoints[index], waypoints[index + 1], corners[corners.size() - 1].position];
		const isWalk = waypoint.action === "walk" && following.action === "walk";
		// The first waypoint is where the navmesh comes nearest to the start, which is usually the start itself.
		if (waypoint.action === "walk" && index === 1 && flatDistance(last, waypoint.position) < STRAIGHT_STUDS) continue;
		direction ??= waypoint.position.sub(last).Unit;
		if (isWalk && following.position.sub(last).Cross(direction).Magnitude <= STRAIGHT_STUDS) continue;
		corners.push(waypoint);
		direction = undefined;
	}
	corners.push(waypoints[waypoints.size() - 1]);
	return corners;
}

/** With no waypoints, the route is what can be walked straight towards the goal. The first `added` are not of `path`. */
export function toRoute(
	profile: Profile,
	path: Path,
	given: ReadonlyArray<PathWaypoint>,
	added: number,
	start: Vector3,
	goal: Vector3,
): [Route, Refusal | undefined] {
	const waypoints = [walkCorner(start)];
	const refusal = addWaypoints(profile, waypoints, given) ?? refuseLastSwim(profile, waypoints, goal);
	stopBeside(profile, waypoints, goal);
	fitEnd(profile, waypoints, goal, !given.isEmpty());
	const remaining = measureRemaining(waypoints.map(({ position }) => position));
	// The start, and a way from there to the path, are not among the path's own waypoints.
	const remainingAtWaypoints = remaining.filter(
		(_studs, index) => index > added && waypoints[index].label !== TAKE_OFF,
	);
	return [{ ...createRoute(dropStraightOnes(waypoints), goal), path, remainingAtWaypoints }, refusal];
}
