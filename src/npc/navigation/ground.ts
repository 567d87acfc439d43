// Asks the scenery whether a walker can go somewhere in a straight line, with no path. All points are on the floor.
import { castPanel, castRay, currentFilter, findFloor, isPartOf } from "../scenery";
import { flatDistance, raise } from "../vectors";
import type { Profile } from "./profile";

/** The floor is probed this often. A rig runs over a gap that is narrower. */
export const STRIDE = 2;
/** The most that `followFloor` rises or falls in one stride. It is enough for stairs. */
const STRIDE_RISE = 2.25;
/** The engine refuses to sweep a shape much further. */
const LONGEST_LINE = 1000;

/** Whether the line is gentle enough to walk, and no wall stands on it. The parts of `goal` are no wall. */
export function isClear(profile: Profile, from: Vector3, to: Vector3, goal?: Instance): boolean {
	const { clearance, height, step } = profile;
	const [line, studs] = [to.sub(from), flatDistance(from, to)];
	if (math.abs(line.Y) > studs + step || studs > LONGEST_LINE) return false;
	if (studs < 0.1) return true;
	const isWall = (hit: RaycastResult | undefined): boolean => hit !== undefined && !isPartOf(hit.Instance, goal);
	// A swept shape misses a wall that it touches from the start, so a ray goes down the middle too.
	if (isWall(castRay(raise(from, step), line))) return false;
	// The panel stops short, since the goal itself may stand against a wall.
	const [sweep, panelHeight] = [line.mul(1 - clearance / studs), math.max(height - step - 0.2, 0.1)];
	return (
		studs <= clearance + 0.1 ||
		!isWall(castPanel(raise(from, step + panelHeight / 2), 2 * clearance, panelHeight, sweep))
	);
}

/** Returns the floor at that fraction of the line, or nil if there is none within a step of the line's height. */
export function floorOnLine({ step }: Profile, from: Vector3, to: Vector3, fraction: number): Vector3 | undefined {
	return findFloor(from.Lerp(to, fraction), step, step);
}

/** Whether there is a floor at each stride of the line, or at `most` points that are spread over a longer one. */
export function hasFloor(profile: Profile, from: Vector3, to: Vector3, most = math.huge): boolean {
	const count = math.min(math.ceil(flatDistance(from, to) / STRIDE) - 1, most);
	for (const index of $range(1, count)) if (!floorOnLine(profile, from, to, index / (count + 1))) return false;
	return true;
}

export function canWalkStraight(profile: Profile, from: Vector3, to: Vector3): boolean {
	return isClear(profile, from, to) && hasFloor(profile, from, to);
}

/** Whether there is a floor within `studs` above or below the point. */
export function hasFloorAt(point: Vector3, studs: number): boolean {
	return findFloor(point, studs, studs) !== undefined;
}

/** Whether something stands just ahead that is too high to step onto, and low enough to jump onto. */
export function isLedgeAhead({ jumpSpeed, clearance, step }: Profile, feet: Vector3, direction: Vector3): boolean {
	const isHitAt = (height: number): boolean =>
		castPanel(raise(feet, height), clearance, 0.1, direction.mul(1.5 * clearance)) !== undefined;
	return (
		jumpSpeed > 0 &&
		jumpSpeed < math.huge &&
		isHitAt(step) &&
		!isHitAt(jumpSpeed ** 2 / (2 * game.GetService("Workspace").Gravity))
	);
}

/** Whether a path would avoid the point, for its material or for the label of a PathfindingModifier there. */
export function isCostly({ hasCosts, parameters, step }: Profile, point: Vector3): boolean {
	if (!hasCosts) return false;
	const isDear = (name: string | undefined): boolean => name !== undefined && (parameters.Costs![name] ?? 1) > 1;
	if (isDear(castRay(raise(point, step), new Vector3(0, -2 * step, 0))?.Material.Name)) return true;
	const parts = currentFilter().workspace.GetPartBoundsInRadius(point, 0.5);
	return parts.some((part) => isDear(part.FindFirstChildOfClass("PathfindingModifier")?.Label));
}

/**
 * Follows the floor in one direction, up and down stairs and slopes. Returns where that ends: after `studs`, or sooner if
 * that is needed to stay `margin` short of a wall or a drop.
 */
export function followFloor(from: Vector3, direction: Vector3, studs: number, margin: number): Vector3 {
	const points = [from];
	let free = 0;
	while (free < studs + margin) {
		const [last, stride] = [points[points.size() - 1], math.min(STRIDE, studs + margin - free)];
		const wall = castRay(raise(last, STRIDE_RISE), direction.mul(stride));
		const floor = wall ? undefined : findFloor(last.add(direction.mul(stride)), STRIDE_RISE, STRIDE_RISE);
		free += floor ? stride : (wall?.Distance ?? 0);
		if (!floor) break;
		points.push(floor);
	}
	const usable = math.max(free - margin, 0);
	const index = math.min(math.round(usable / STRIDE), points.size() - 1);
	return raise(from.add(direction.mul(usable)), points[index].Y - from.Y);
}
