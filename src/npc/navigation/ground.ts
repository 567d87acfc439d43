// Asks the scenery how far a walker can go in a straight line, with no path. All points are on the floor.
import type { Location } from "../body/body";
import { isPartOf } from "../scenery";
import { Studs } from "../tuning";
import { createRing, flatDistance, heading, raise } from "../vectors";
import type { Profile } from "./profile";

/** A floor whose shape is not known is probed this often, or more often for a rig that is slow enough to fall into such a gap. */
const STRIDE = 2;
/** A rig that has had no floor for this long has fallen too far to step onto the next. */
const FALL_SECONDS = 0.12;
/** A ray that finds no floor may have gone through the crack between two planks, so another goes this much further on. */
const CRACK_STUDS = 0.6;
/** A line that would take more rays than this is left to a path. */
const MOST_RAYS = 30;
/** The engine refuses to sweep a shape much further. */
const LONGEST_SWEEP = 1000;
/** How far a path's floor may rise in one stride. Its waypoints are too far apart to show every step. */
const PATH_RISE = 4;
/** A rig's feet are no further than this from the floor that it stands on. */
const LEVEL_STUDS = 0.25;
const HIGHEST_GOAL = 100;
/** A face whose normal rises or falls by more than this is a slope or an overhang, and no wall. */
const UPRIGHT_NORMAL = 0.5;
/** The path of a thin agent may end on the very face of a wall. A ray from there would miss that, so it starts this far back. */
const BEHIND_STUDS = 0.05;
/** A rig that is this far above the floor may be on a ledge. If it is lower, it can be reached from that floor anyway. */
const LEDGE_STUDS = 5;
/** Where that ledge is looked for, as parts of the height of the rig's root. They are just beyond the root's corners. */
const SIDES = createRing(6, 0.55);

export interface Trace {
	/** The last point that has a floor, and how far off that is. */
	readonly last: Vector3;
	readonly studs: number;
	/** How far the floor gets above or below the straight line to `last`. */
	readonly roughness: number;
	/** Whether all of the floor is known to be that of blocks, with room on each side. */
	readonly isWide: boolean;
	/** The block that it is on from end to end, if one ray or none has shown that. */
	readonly floor?: RaycastResult;
}

export interface TraceOptions {
	/** A path has been found here, so any floor will do, also water and one that is steep. */
	readonly isOnPath?: boolean;
	/** Probes every stride, and so finds stairs that stand on a larger floor. */
	readonly isThorough?: boolean;
	/** Ends at a floor that a path would avoid. */
	readonly avoidsCosts?: boolean;
	/** What a ray has just hit. If the trace starts on that block too, it needs no ray as far as that reaches. */
	readonly recent?: RaycastResult;
}

/** Returns the floor beneath a goal. A character in mid-jump is looked for where it will land. */
export function floorUnder({ filter }: Pick<Profile, "filter">, { position, drop, body }: Location): Vector3 {
	const floor = filter.floor(position, 1, drop + HIGHEST_GOAL)?.Position;
	const height = body?.hasHumanoid ? body.standingHeight() : undefined;
	if (height === undefined || (floor && position.Y - height - floor.Y < LEDGE_STUDS)) return floor ?? position;
	// A rig stays on a ledge until its whole root has left it, so the floor under its middle may be a storey down.
	// One that is further above that floor than it could have jumped may be in a jump from the ledge.
	const depth = !floor || position.Y - height - floor.Y > Studs.Storey ? Studs.Storey : 0.5;
	for (const side of SIDES) {
		const ledge = filter.floor(raise(position, -height).add(side.mul(height)), 0.5, depth);
		if (ledge) return ledge.Position;
	}
	return floor ?? position;
}

/** Whether a floor is that of furniture near the walker, which the navmesh may lack and a search of the scenery may find a way onto. */
export function isFurnitureTop(feet: Vector3, floor: Vector3): boolean {
	return flatDistance(feet, floor) <= Studs.Near && floor.Y - feet.Y >= 1 && floor.Y - feet.Y <= Studs.HighestJump;
}

export function isUpright({ Normal }: RaycastResult): boolean {
	return math.abs(Normal.Y) < UPRIGHT_NORMAL;
}

export function isWater(floor: RaycastResult | undefined): boolean {
	return floor?.Material === Enum.Material.Water;
}

export function isInWater({ filter }: Profile, feet: Vector3): boolean {
	return isWater(filter.floor(feet, 1, 1));
}

export function isCostly({ parameters, filter }: Profile, { Material, Position }: RaycastResult): boolean {
	const isDear = (name: string | undefined): boolean => name !== undefined && (parameters.Costs![name] ?? 1) > 1;
	if (isDear(Material.Name)) return true;
	const parts = filter.workspace.GetPartBoundsInRadius(Position, 0.5);
	return parts.some((part) => isDear(part.FindFirstChildOfClass("PathfindingModifier")?.Label));
}

/** How far apart probes must be to find each gap that the walker would fall into. Before a step up, a shorter fall is too much. */
function findSafeStride({ hasHumanoid, radius, speed, step }: Profile, studsUp: number): number {
	const gap = radius + FALL_SECONDS * speed * math.sqrt(math.clamp(1 - studsUp / step, 0, 1));
	return hasHumanoid ? math.max(gap - CRACK_STUDS, CRACK_STUDS) : math.huge;
}

/** Follows the floor in one direction for `length` studs, up and down stairs and slopes, or until it ends. */
export function traceFloor(
	profile: Profile,
	from: Vector3,
	direction: Vector3,
	length: number,
	{ isOnPath = false, isThorough = false, avoidsCosts = false, recent }: TraceOptions = {},
): Trace {
	const { filter, radius, jumpHeight, swimDepth } = profile;
	const [rise, fall] = isOnPath ? [PATH_RISE, Studs.Storey] : [profile.step + 0.3, profile.step + 0.3];
	// One that cannot jump well might not get out of the water again.
	const shunsWater = !isOnPath && jumpHeight < swimDepth && !isInWater(profile, from);
	const strideOnto = (studsUp: number): number => (isOnPath ? math.huge : findSafeStride(profile, studsUp));
	const stride = math.min(rise, STRIDE * math.max(radius, rise / 2.5), strideOnto(0));
	const floorAt = (studs: number, height: number): RaycastResult | undefined => {
		const hit = filter.floor(raise(from.add(direction.mul(studs)), height - from.Y), rise, fall);
		return hit && !(shunsWater && isWater(hit)) && !(avoidsCosts && isCostly(profile, hit)) ? hit : undefined;
	};
	const probe = (studs: number, height: number): RaycastResult | undefined =>
		floorAt(studs, height) ?? floorAt(studs + CRACK_STUDS, height);
	const hasGap = (first: number, last: number, height: number, { Position, Normal }: RaycastResult): boolean => {
		const closer = Normal.Y > 0.95 ? strideOnto(Position.Y - height) : stride;
		for (let at = first + closer; at < last - CRACK_STUDS; at += closer) if (!probe(at, height)) return true;
		return false;
	};
	const heights = new Array<[studs: number, height: number]>();
	const measureFrom = (hit: RaycastResult, Position: Vector3, mayRead: boolean): number =>
		isThorough || avoidsCosts
			? 0
			: filter.blocks.measureFloor(
					{ Instance: hit.Instance, Normal: hit.Normal, Position },
					direction,
					0.8 * radius,
					mayRead,
				);
	const drop = recent ? from.Y - recent.Position.Y : math.huge;
	const isKnown = math.abs(drop) < LEVEL_STUDS && measureFrom(recent!, raise(from, -drop), false) >= length;
	let [studs, height, isWide] = [isKnown ? length : 0, from.Y, true];
	let floor: RaycastResult | undefined;
	while (studs < length && heights.size() < MOST_RAYS) {
		const ahead = math.min(studs + stride, length);
		const hit = probe(ahead, height);
		if (!hit || hasGap(studs, ahead, height, hit)) break;
		// Reading a block's shape costs more than a ray, so it is left unread until it has been hit twice.
		const known = measureFrom(hit, hit.Position, hit.Instance === floor?.Instance);
		[studs, height, floor] = [math.min(ahead + known, length), hit.Position.Y, hit];
		isWide &&= known > 0;
		heights.push([ahead, height]);
	}
	let roughness = 0;
	for (const [at, y] of heights)
		roughness = math.max(roughness, math.abs(y - from.Y - ((height - from.Y) * at) / studs));
	const whole = isKnown ? recent : heights.size() === 1 && studs >= length ? floor : undefined;
	return { last: raise(from.add(direction.mul(studs)), height - from.Y), studs, roughness, isWide, floor: whole };
}

/** Returns the first wall that a body of that half width would meet on the line. The parts of `goal` are no wall. */
export function sweep(
	profile: Profile,
	from: Vector3,
	line: Vector3,
	halfWidth: number,
	goal?: Instance,
): RaycastResult | undefined {
	const { filter, height, step } = profile;
	if (flatDistance(line, Vector3.zero) < 0.05) return undefined;
	const [panelHeight, along] = [
		math.max(height - step - 0.2, 0.1),
		line.mul(math.min(LONGEST_SWEEP / line.Magnitude, 1)),
	];
	const hit = filter.panel(raise(from, step + panelHeight / 2), 2 * halfWidth, panelHeight, along);
	return hit && !isPartOf(hit.Instance, goal) ? hit : undefined;
}

/** Returns how far off the first wall on the line is. A sweep misses one that it touches from the start, so a ray goes down the middle too. */
export function measureToWall(profile: Profile, from: Vector3, line: Vector3, halfWidth: number): number | undefined {
	const back = heading(Vector3.zero, line).mul(BEHIND_STUDS);
	const hit = profile.filter.ray(raise(from.sub(back), profile.step), line.add(back));
	const swept = sweep(profile, from, line, halfWidth);
	return swept && hit ? math.min(swept.Distance, hit.Distance) : (swept ?? hit)?.Distance;
}

/** Whether no wall is on the line, and it has an even floor for `checkedStuds`. The parts of `goal` are no wall. */
export function canWalkStraight(
	profile: Profile,
	from: Vector3,
	to: Vector3,
	goal?: Instance,
	checkedStuds = math.huge,
): boolean {
	const { clearance, step, filter } = profile;
	const [line, studs] = [to.sub(from), flatDistance(from, to)];
	if (math.abs(line.Y) > studs + step) return false;
	if (studs < 0.1) return true;
	// The panel stops short, since the goal itself may stand against a wall.
	if (studs > clearance && sweep(profile, from, line.mul(1 - clearance / studs), clearance, goal)) return false;
	// A swept shape misses a wall that it touches from the start, so a ray goes down the middle too.
	const wall = filter.ray(raise(from, step), line);
	if (wall && !isPartOf(wall.Instance, goal)) return false;
	const length = math.min(studs, checkedStuds);
	const trace = traceFloor(profile, from, heading(from, to), length);
	const isOnLine = math.abs(trace.last.Y - from.Y - (line.Y * length) / studs) <= step;
	return trace.studs >= length && trace.roughness <= step && isOnLine;
}

/**
 * Follows the floor in one direction. Returns where that ends: after `studs`, or sooner if that is needed to stay `margin`
 * short of a wall or a drop.
 */
export function findFurthest(
	profile: Profile,
	from: Vector3,
	direction: Vector3,
	studs: number,
	margin: number,
): Vector3 {
	let [last, free] = [from, 0];
	// Each stretch is short, so that the straight line over it stays near a floor that bends.
	while (free < studs + margin) {
		const length = math.min(2 * STRIDE, studs + margin - free);
		const trace = traceFloor(profile, last, direction, length, { isThorough: true, avoidsCosts: profile.hasCosts });
		const wall = measureToWall(profile, last, trace.last.sub(last), 0.9 * profile.radius);
		free += wall ?? trace.studs;
		if (wall !== undefined || trace.studs < length) break;
		last = trace.last;
	}
	const point = raise(from.add(direction.mul(math.max(free - margin, 0))), last.Y - from.Y);
	return profile.filter.floor(point, profile.step + 1, profile.step + margin)?.Position ?? point;
}
