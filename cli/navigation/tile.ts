// Builds one tile of a navmesh with navcat, from the parts in it.
import { sort } from "d3-array";
import * as navcat from "navcat";
import { HEIGHT_TOLERANCE, Part, Point, Shape, Span, spanAt, TILE_STUDS } from "./scenery";

const [CELL_STUDS, CELL_HEIGHT] = [0.5, 0.25];
const LEAST_FLATNESS = Math.cos((60 * Math.PI) / 180);
/** A polygon that is narrower than twice this gets no heights of its own, and may pass over a hollow, in which no path could end. */
const HEIGHT_SAMPLE_STUDS = 2;
const MAX_CACHED_TILES = 2000;
/** The area of a floor that `Costs` does not name. Those that it names follow, in its order. */
export const PLAIN_AREA = navcat.WALKABLE_AREA;

export interface AgentSize {
	radius: number;
	height: number;
	/** The highest step that it walks up. */
	step: number;
}

/** By material or label. A cost of `math.huge` is left out. */
export type Costs = Array<{ name: string; cost?: number }>;

/** A part as it is within one tile, with X and Z measured from the tile's corner. */
interface LocalShape extends Shape {
	area: number;
	isWater: boolean;
	passesThrough?: boolean;
}

type Template = Omit<navcat.NavMeshTileParams, "tileX" | "tileY" | "tileLayer">;

/** Most tiles of a map are bare floor, and are built once between them. */
const templates = new Map<string, Template | undefined>();

/** How far the navmesh keeps from walls. It is a cell less than the radius, since a wall fills each cell that it touches. */
export function clearanceOf({ radius }: AgentSize): number {
	return Math.max(Math.round(radius / CELL_STUDS) - 1, 0) * CELL_STUDS;
}

/** How far outside a tile a part can still change it. */
export function borderOf(agent: AgentSize): number {
	return clearanceOf(agent) + 3 * CELL_STUDS;
}

function toLocal(part: Part, [x, , z]: Point, border: number, areaNames: Array<string>): LocalShape {
	const clip = (value: number): number => Math.min(Math.max(value, -border), TILE_STUDS + border);
	const move = (point: Point): Point => [clip(point[0] - x), point[1], clip(point[2] - z)];
	const name = [part.label, part.isSolid ? part.material : undefined].find((known) => areaNames.includes(known!));
	return {
		planes: part.planes.map((plane) => ({ ...plane, offset: plane.offset - plane.nx * x - plane.nz * z })),
		min: move(part.min),
		max: move(part.max),
		isSolid: part.isSolid,
		isWater: part.material === "Water",
		passesThrough: part.passesThrough,
		area: PLAIN_AREA + 1 + areaNames.indexOf(name!),
	};
}

/** A modifier's volume names the floors inside it. With PassThrough, it also takes out what stands inside it. */
function findArea(shape: LocalShape, span: Span, volumes: Array<LocalShape>, x: number, z: number): number | undefined {
	let area = shape.area;
	for (const volume of volumes) {
		const inside = spanAt(volume, x, z, CELL_STUDS / 2);
		if (!inside || span.top < inside.bottom - 1 || span.top > inside.top + 1) continue;
		if (volume.passesThrough && span.bottom >= inside.bottom - 1 && span.top > inside.bottom + HEIGHT_TOLERANCE)
			return undefined;
		if (volume.area !== PLAIN_AREA) area = volume.area;
	}
	return span.flatness >= LEAST_FLATNESS ? area : navcat.NULL_AREA;
}

/** Fills whole columns. With only the parts' surfaces, the inside of a large one would pass for a room. */
function rasterize(shapes: Array<LocalShape>, border: number): navcat.Heightfield {
	const solids = sort(
		shapes.filter(({ isSolid }) => isSolid),
		({ isWater }) => isWater,
	);
	const volumes = shapes.filter(({ isSolid }) => !isSolid);
	const lowest = Math.floor(solids.reduce((least, { min }) => Math.min(least, min[1]), Infinity));
	const highest = solids.reduce((most, { max }) => Math.max(most, max[1]), -Infinity);
	const [cells, far] = [(TILE_STUDS + 2 * border) / CELL_STUDS, TILE_STUDS + border];
	const field = navcat.createHeightfield(
		cells,
		cells,
		[-border, lowest, -border, far, highest + 1, far],
		CELL_STUDS,
		CELL_HEIGHT,
	);
	const cellOf = (coordinate: number): number => Math.min(Math.floor((coordinate + border) / CELL_STUDS), cells - 1);
	for (const shape of solids) {
		for (let column = cellOf(shape.min[0]); column <= cellOf(shape.max[0]); column++) {
			for (let row = cellOf(shape.min[2]); row <= cellOf(shape.max[2]); row++) {
				const [x, z] = [(column + 0.5) * CELL_STUDS - border, (row + 0.5) * CELL_STUDS - border];
				const span = spanAt(shape, x, z, CELL_STUDS / 2);
				const area = span && findArea(shape, span, volumes, x, z);
				if (!span || area === undefined) continue;
				const bottom = Math.round((span.bottom - lowest) / CELL_HEIGHT);
				const top = Math.max(Math.round((span.top - lowest) / CELL_HEIGHT), bottom + 1);
				// navcat would give a floor the area of a span that is added beneath it, such as water round a causeway.
				let over = field.spans[column + row * cells];
				while (over && !(over.min <= top && over.max >= top + (shape.isWater ? 0 : 2))) over = over.next ?? null;
				navcat.addHeightfieldSpan(field, column, row, bottom, top, over?.area ?? area, 1);
			}
		}
	}
	return field;
}

/** Takes out the forbidden floors and the cells beside them. With the clearance, that keeps the agent's whole radius away. */
function removeForbidden(
	{ width, cells, spans, areas }: navcat.CompactHeightfield,
	forbiddenAreas: Array<number>,
	climb: number,
): void {
	const isForbidden = areas.map((area) => forbiddenAreas.includes(area));
	cells.forEach(({ index, count }, cell) => {
		for (let span = index; span < index + count; span++) {
			if (!isForbidden[span]) continue;
			const beside = [-1, 0, 1].flatMap((step) => [cell + step - width, cell + step, cell + step + width]);
			// This wraps round at the end of a row, but only at the far side of the border, which cannot affect the tile.
			for (const near of beside.flatMap((other) => cells[other] ?? [])) {
				for (let other = near.index; other < near.index + near.count; other++) {
					if (Math.abs(spans[other].y - spans[span].y) <= climb) areas[other] = navcat.NULL_AREA;
				}
			}
		}
	});
}

function buildTemplate(
	shapes: Array<LocalShape>,
	agent: AgentSize,
	forbiddenAreas: Array<number>,
): Template | undefined {
	const border = borderOf(agent);
	// Heights are rounded to cells, so a step can come out one cell higher than it is.
	const [climb, height] = [agent.step / CELL_HEIGHT + 1, Math.max(Math.ceil(agent.height / CELL_HEIGHT), 1)];
	const context = navcat.BuildContext.create();
	const field = rasterize(shapes, border);
	navcat.filterWalkableLowHeightSpans(field, height - 1);
	const compact = navcat.buildCompactHeightfield(context, height, climb, field);
	if (forbiddenAreas.length > 0) removeForbidden(compact, forbiddenAreas, climb);
	navcat.erodeWalkableArea(clearanceOf(agent) / CELL_STUDS, compact);
	navcat.buildLayerRegions(context, compact, border / CELL_STUDS, 0);
	const contours = navcat.buildContours(context, compact, 0.9, 0, navcat.ContourBuildFlags.CONTOUR_TESS_WALL_EDGES);
	const mesh = navcat.buildPolyMesh(context, contours, 6);
	if (mesh.nPolys === 0) return undefined;
	mesh.flags.fill(1);
	const detail = navcat.buildPolyMeshDetail(context, mesh, compact, HEIGHT_SAMPLE_STUDS, 1);
	const { vertices, polys } = navcat.polyMeshToTilePolys(mesh);
	return {
		...navcat.polyMeshDetailToTileDetailMesh(polys, detail),
		bounds: mesh.bounds,
		vertices,
		polys,
		cellSize: CELL_STUDS,
		cellHeight: CELL_HEIGHT,
		walkableHeight: agent.height,
		walkableRadius: agent.radius,
		// Edges of two tiles are joined if they are within twice this height, which must not join a floor to the one over it.
		walkableClimb: Math.min(HEIGHT_TOLERANCE, Math.max(agent.height / 2, 1)),
	};
}

/** Returns nothing if the tile has no floor. */
export function buildTile(
	parts: Array<Part>,
	tileX: number,
	tileZ: number,
	agent: AgentSize,
	costs: Costs,
): navcat.NavMeshTile | undefined {
	if (!parts.some(({ isSolid }) => isSolid)) return undefined;
	const corner: Point = [tileX * TILE_STUDS, 0, tileZ * TILE_STUDS];
	const areaNames = costs.map(({ name }) => name);
	const forbiddenAreas = costs.flatMap(({ cost }, index) => (cost === undefined ? PLAIN_AREA + 1 + index : []));
	const shapes = parts.map((part) => toLocal(part, corner, borderOf(agent), areaNames));
	const key = JSON.stringify([agent.radius, agent.height, forbiddenAreas, shapes]);
	if (templates.size >= MAX_CACHED_TILES) templates.clear();
	if (!templates.has(key)) templates.set(key, buildTemplate(shapes, agent, forbiddenAreas));
	const template = templates.get(key);
	if (!template) return undefined;
	const move = <T extends Array<number>>(points: T): T => points.map((value, index) => value + corner[index % 3]) as T;
	const { bounds, vertices, detailVertices } = template;
	const moved = { bounds: move(bounds), vertices: move(vertices), detailVertices: move(detailVertices) };
	return navcat.buildTile({ ...template, ...moved, tileX, tileY: tileZ, tileLayer: 0 });
}
