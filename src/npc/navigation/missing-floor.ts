// The navmesh learns late that a floor has gone, and never that one does not carry a body of some collision group. So a walker
// checks the floor of its path. It does not check for walls, which do it no harm.
import { flatDistance, heading } from "../vectors";
import type { Barrier } from "./barriers";
import { Trace, traceFloor } from "./ground";
import type { Profile } from "./profile";

/** The least and the most of a leg that is checked. */
const [SHORTEST_CHECK, LONGEST_CHECK] = [4, 60];
/** A floor that is missing is marked this far beyond the last that was found, and this far to each side. */
const [AHEAD_STUDS, ASIDE_STUDS] = [4, 7];
/** A path may run along the very edge of a plank, so a floor will do that is this far to either side of the walker's middle. */
const FOOT_RADII = [0.4, -0.4];

/** Looks `reach` studs ahead, on the way to a corner. */
export function findMissingFloor(profile: Profile, feet: Vector3, corner: Vector3, reach: number): Barrier | undefined {
	const studs = math.min(flatDistance(feet, corner) - profile.clearance, reach, LONGEST_CHECK);
	if (studs < SHORTEST_CHECK) return undefined;
	const direction = heading(feet, corner);
	const right = direction.Cross(Vector3.yAxis);
	const traceAside = (radii: number): Trace =>
		traceFloor(profile, feet.add(right.mul(radii * profile.radius)), direction, studs, { isOnPath: true });
	const trace = traceAside(0);
	if (trace.studs >= studs || FOOT_RADII.some((radii) => traceAside(radii).studs >= studs)) return undefined;
	const [middle, across] = [trace.last.add(direction.mul(AHEAD_STUDS)), right.mul(ASIDE_STUDS)];
	return { from: middle.sub(across), to: middle.add(across) };
}
