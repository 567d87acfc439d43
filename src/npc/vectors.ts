// Geometry on the ground plane.

/** The directions in which a point is looked for, in degrees from the best. */
export const TURNS = [0, 20, -20, 45, -45, 70, -70, 90, -90, 135, -135, 180];

/** False for one that is not a number, too. */
export function isFinite({ Magnitude }: Vector3): boolean {
	return Magnitude < math.huge;
}

export function flatten({ X, Z }: Vector3): Vector3 {
	return new Vector3(X, 0, Z);
}

export function flatDistance(a: Vector3, b: Vector3): number {
	return math.sqrt((a.X - b.X) ** 2 + (a.Z - b.Z) ** 2);
}

export function raise({ X, Y, Z }: Vector3, studs: number): Vector3 {
	return new Vector3(X, Y + studs, Z);
}

/** Returns the level unit vector from one point towards another, or the X axis if one is straight above the other. */
export function heading(from: Vector3, to: Vector3): Vector3 {
	const studs = flatDistance(from, to);
	return studs < 1e-3 ? Vector3.xAxis : new Vector3((to.X - from.X) / studs, 0, (to.Z - from.Z) / studs);
}

/** Turns a vector about the vertical, from the X axis towards the Z axis. */
export function rotate({ X, Y, Z }: Vector3, radians: number): Vector3 {
	const [sin, cos] = [math.sin(radians), math.cos(radians)];
	return new Vector3(X * cos - Z * sin, Y, X * sin + Z * cos);
}

/** Returns the fraction of the way along a segment at which it is nearest to a point, seen from above. */
export function fractionAlong(point: Vector3, from: Vector3, to: Vector3): number {
	const [x, z] = [to.X - from.X, to.Z - from.Z];
	return math.clamp(((point.X - from.X) * x + (point.Z - from.Z) * z) / math.max(x * x + z * z, 1e-6), 0, 1);
}

/** Returns the distance along the ground from a point to the segment between two others. */
export function distanceToSegment(point: Vector3, from: Vector3, to: Vector3): number {
	const along = fractionAlong(point, from, to);
	return math.sqrt(
		(point.X - from.X - (to.X - from.X) * along) ** 2 + (point.Z - from.Z - (to.Z - from.Z) * along) ** 2,
	);
}

/** Returns level offsets of that length, evenly spaced round a circle. */
export function createRing(count: number, radius = 1): Array<Vector3> {
	return table.create(count, 0).map((_zero, index) => rotate(Vector3.xAxis.mul(radius), (2 * index * math.pi) / count));
}

/** Returns the turn about the vertical, as `CFrame.Angles` takes it, from one direction to another. It is 0 if either is vertical. */
export function yawBetween(from: Vector3, to: Vector3): number {
	const [sin, cos] = [from.Z * to.X - from.X * to.Z, from.X * to.X + from.Z * to.Z];
	return math.abs(sin) + math.abs(cos) < 1e-3 ? 0 : math.atan2(sin, cos);
}
