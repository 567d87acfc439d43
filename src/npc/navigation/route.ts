// A route is the corners of a way to a goal. Walkers may share one, so it holds nothing of any walker.

export interface Corner {
	readonly position: Vector3;
	/** How the walker gets here from the corner before. */
	readonly action: "walk" | "jump" | "climb" | "link";
	readonly label: string;
}

export interface Route {
	/** The first is where it starts, and there are two at least. The last may be short of the goal. */
	readonly corners: ReadonlyArray<Corner>;
	readonly points: ReadonlyArray<Vector3>;
	/** For each corner, the length of the route from there on. */
	readonly remaining: ReadonlyArray<number>;
	/** The point that was asked for. */
	readonly goal: Vector3;
	readonly madeAt: number;
	/** Whether it is a straight line to the goal, which is drawn again as that moves. */
	readonly isLine?: boolean;
	/** The engine's path that it was made from. */
	readonly path?: Path;
	/** For each of that path's waypoints, the length of the route from there on. */
	readonly remainingAtWaypoints?: ReadonlyArray<number>;
	/** Set when a walker has found it blocked, so that no other takes it up. */
	isBlocked?: boolean;
}

export function walkCorner(position: Vector3): Corner {
	return { position, action: "walk", label: "" };
}

export function measureRemaining(points: ReadonlyArray<Vector3>): Array<number> {
	const remaining = table.create(points.size(), 0);
	for (const index of $range(points.size() - 2, 0, -1))
		remaining[index] = remaining[index + 1] + points[index + 1].sub(points[index]).Magnitude;
	return remaining;
}

export function createRoute(corners: ReadonlyArray<Corner>, goal: Vector3): Route {
	const points = corners.map(({ position }) => position);
	return { corners, points, remaining: measureRemaining(points), goal, madeAt: time() };
}

export function createLine(from: Vector3, to: Vector3): Route {
	return { ...createRoute([walkCorner(from), walkCorner(to)], to), isLine: true };
}

/** Returns the index of the landing of its first drop that is deeper than `studs`, or -1. */
export function findDrop({ corners, points }: Route, studs: number): number {
	return corners.findIndex(({ action }, index) => action === "jump" && points[index - 1].Y - points[index].Y > studs);
}

export function lastOf({ points }: Route): Vector3 {
	return points[points.size() - 1];
}
