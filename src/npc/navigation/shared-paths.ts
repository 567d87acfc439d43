// The paths of the last second, by where they pass. A walker can take up one that leads to its goal, and need not ask for
// its own.
import type { Location } from "../body/body";
import type { ComputedPath } from "./find-path";
import type { Profile } from "./profile";

const SHARE_SECONDS = 1;
const CELL_STUDS = 12;

/** Paths go into `current`. The first that comes a second or more later makes it `previous`, and drops what was there. */
let current = new Map<string, ComputedPath>();
let previous = new Map<string, ComputedPath>();
let turnedAt = -math.huge;

/** Walkers whose keys are the same may want the same paths. */
export function keyOf({ key }: Profile, { body, position }: Location): string {
	return body ? `${key} ${body.id}` : cellOf(key, position);
}

function cellOf(key: string, { X, Y, Z }: Vector3): string {
	return `${key} ${X.idiv(CELL_STUDS)} ${(Y + 1).idiv(CELL_STUDS)} ${Z.idiv(CELL_STUDS)}`;
}

export function sharePath(key: string, path: ComputedPath): void {
	if (math.abs(os.clock() - turnedAt) >= SHARE_SECONDS)
		[previous, current, turnedAt] = [current, new Map(), os.clock()];
	for (const { position } of path.waypoints) current.set(cellOf(key, position), path);
}

export function findSharedPath(key: string, feet: Vector3): ComputedPath | undefined {
	const cell = cellOf(key, feet);
	const path = current.get(cell) ?? previous.get(cell);
	return path && !path.isBlocked && math.abs(os.clock() - path.computedAt) < SHARE_SECONDS ? path : undefined;
}
