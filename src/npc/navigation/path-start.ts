// A path starts at the navmesh that is nearest to the walker. Where none is under it, that may be on top of the furniture beside it,
// under the shelf that it is on, or behind the wall of an alley. These functions find that out, and find a better place to start from.
import { flatDistance, heading, raise, rotate, TURNS } from "../vectors";
import { sweep } from "./ground";
import type { Profile } from "./profile";

/** A way down from a place where no path starts is looked for this far off, and may be this deep. */
export const [EXIT_STUDS, DEEPEST_EXIT] = [4, 100];
/** A floor that is lower by more than this is not the walker's own. A path walks over less. */
const LEVEL_STUDS = 1.5;
const AROUND = [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) => rotate(Vector3.xAxis, (eighth * math.pi) / 4));

/** How a walker gets to the first waypoint of a path: by a walk, by a jump or a drop, or not at all. */
export type Entry = "walk" | "jump" | "none";

export function findEntry({ filter, radius, step, jumpHeight }: Profile, feet: Vector3, first: Vector3): Entry {
	const [studs, depth] = [flatDistance(feet, first), feet.Y - first.Y];
	if (math.abs(depth) <= math.max(depth > 0 ? LEVEL_STUDS : step + 0.5, studs / 2))
		return studs > radius && filter.ray(raise(feet, step + 0.5), first.sub(feet)) ? "none" : "walk";
	if (depth < 0) return jumpHeight > 0 && -depth <= jumpHeight + step ? "jump" : "none";
	// It cannot drop through the floor that it stands on.
	return studs >= radius || !filter.floor(feet, 1, depth - 1) ? "jump" : "none";
}

/** Returns the floor at the end of a short line, unless a wall, a piece of furniture or a drop is there. */
function findLevelFloor({ filter, height, step }: Profile, from: Vector3, line: Vector3): Vector3 | undefined {
	const floor = filter.floor(from.add(line), height, step)?.Position;
	return floor && floor.Y - from.Y <= step && !filter.ray(raise(from, step), floor.sub(from)) ? floor : undefined;
}

/** Whether nothing is so near to the point that the navmesh may be missing there. */
export function isOpen(profile: Profile, point: Vector3): boolean {
	return AROUND.every((direction) => !!findLevelFloor(profile, point, direction.mul(profile.radius + 1)));
}

/** Returns a point that is a step further from what is beside the walker. */
export function findAside(profile: Profile, feet: Vector3): Vector3 | undefined {
	const studs = profile.radius + 1;
	const shut = AROUND.filter((direction) => !findLevelFloor(profile, feet, direction.mul(studs)));
	const away = shut.reduce((sum, direction) => sum.sub(direction), Vector3.zero);
	return away.Magnitude > 0.1 ? findLevelFloor(profile, feet, away.Unit.mul(studs)) : undefined;
}

/** Returns a floor that the walker can step down onto, as nearly towards the goal as there is one. */
export function findExit(profile: Profile, feet: Vector3, goal: Vector3): Vector3 | undefined {
	for (const degrees of TURNS) {
		const line = rotate(heading(feet, goal), math.rad(degrees)).mul(EXIT_STUDS + profile.radius);
		const floor = profile.filter.floor(feet.add(line), profile.step, DEEPEST_EXIT)?.Position;
		if (floor && feet.Y - floor.Y > LEVEL_STUDS && !sweep(profile, feet, line, profile.radius)) return floor;
	}
}
