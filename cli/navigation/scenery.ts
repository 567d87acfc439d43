// The parts that matter to pathfinding, as host/world/navigation.luau describes them.

export type Point = [x: number, y: number, z: number];

/** A convex part: the points within its bounds where `x * nx + y * ny + z * nz <= offset` for each of its planes. */
export interface Shape {
	planes: Array<{ nx: number; ny: number; nz: number; offset: number }>;
	min: Point;
	max: Point;
	/** One that is not solid is there for its PathfindingModifier. */
	isSolid: boolean;
}

export interface Part extends Shape {
	id: number;
	material: string;
	label?: string;
	passesThrough?: boolean;
	isTruss?: boolean;
}

/** Where a vertical line is inside a shape. `flatness` is the Y of the normal at its top. */
export interface Span<T extends Shape = Shape> {
	part: T;
	bottom: number;
	top: number;
	flatness: number;
}

export const TILE_STUDS = 32;
const SQUARE_STUDS = 4;
/** What a Humanoid of the usual size walks up without jumping. */
export const STEP_HEIGHT = 2;
/** So that a part which only touches a column's side is not in it. */
const TOLERANCE = 0.01;

export function tileOf(coordinate: number): number {
	return Math.floor(coordinate / TILE_STUDS);
}

/** The column is a square that reaches `margin` to each side of the point. */
export function spanAt<T extends Shape>(part: T, x: number, z: number, margin: number): Span<T> | undefined {
	const { planes, min, max } = part;
	const reach = margin > 0 ? margin - TOLERANCE : TOLERANCE;
	if (x + reach < min[0] || x - reach > max[0] || z + reach < min[2] || z - reach > max[2]) return undefined;
	const span = { part, bottom: min[1], top: max[1], flatness: 1 };
	for (const { nx, ny, nz, offset } of planes) {
		const room = offset - nx * x - nz * z + reach * (Math.abs(nx) + Math.abs(nz));
		if (Math.abs(ny) < 1e-4) {
			if (room < 0) return undefined;
		} else if (ny < 0) {
			span.bottom = Math.max(span.bottom, room / ny);
		} else if (room / ny < span.top) {
			span.top = room / ny;
			span.flatness = ny;
		}
	}
	return span.bottom <= span.top ? span : undefined;
}

/** Whether the shape is within `margin` of a square of that size, seen from above. `column` and `row` count squares. */
export function isNearSquare(
	{ min, max }: Shape,
	column: number,
	row: number,
	margin: number,
	size = TILE_STUDS,
): boolean {
	return (
		max[0] >= column * size - margin &&
		min[0] <= (column + 1) * size + margin &&
		max[2] >= row * size - margin &&
		min[2] <= (row + 1) * size + margin
	);
}

/** One number for a square of a grid. */
export function keyOf(column: number, row: number): number {
	return column * 2 ** 20 + row;
}

export class Scenery {
	readonly parts = new Map<number, Part>();
	/** The parts near each tile, and near each of the smaller squares in which columns are looked up. */
	private readonly nearby = {
		[TILE_STUDS]: new Map<number, Array<Part>>(),
		[SQUARE_STUDS]: new Map<number, Array<Part>>(),
	};

	/** Returns the parts as they were and as they now are. */
	update(changed: Array<Part>, removed: Array<number>): Array<Part> {
		const before = [...removed, ...changed.map(({ id }) => id)].flatMap((id) => this.parts.get(id) ?? []);
		for (const id of removed) this.parts.delete(id);
		for (const part of changed) this.parts.set(part.id, part);
		if (before.length + changed.length > 0) for (const cache of Object.values(this.nearby)) cache.clear();
		return [...before, ...changed];
	}

	/** The parts that are within `margin` of the square. */
	near(column: number, row: number, margin: number, size: keyof Scenery["nearby"] = TILE_STUDS): Array<Part> {
		const key = keyOf(column, row) * 64 + Math.ceil(margin);
		let parts = this.nearby[size].get(key);
		if (!parts) {
			const among =
				size === TILE_STUDS ? [...this.parts.values()] : this.near(tileOf(column * size), tileOf(row * size), margin);
			parts = among.filter((part) => isNearSquare(part, column, row, Math.ceil(margin), size));
			this.nearby[size].set(key, parts);
		}
		return parts;
	}

	/** The spans of the solid parts in a column, or else of those that are not solid. */
	spansIn(x: number, z: number, margin = 0, isSolid = true): Array<Span<Part>> {
		const spans = [];
		for (const part of this.near(Math.floor(x / SQUARE_STUDS), Math.floor(z / SQUARE_STUDS), margin, SQUARE_STUDS)) {
			const span = part.isSolid === isSolid && spanAt(part, x, z, margin);
			if (span) spans.push(span);
		}
		return spans;
	}

	/** The highest solid under the point, or no more than a step above it. */
	floorAt([x, y, z]: Point): Span<Part> | undefined {
		const below = this.spansIn(x, z).filter(({ top }) => top <= y + STEP_HEIGHT + TOLERANCE);
		return below.sort((a, b) => b.top - a.top)[0];
	}
}
