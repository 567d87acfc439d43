// Finds where an agent can jump or drop from the edges of a tile. navcat joins only what can be walked.
import * as navcat from "navcat";
import { Point, Scenery, STEP_HEIGHT } from "./scenery";
import { AgentSize, clearanceOf } from "./tile";

/** A default Humanoid jumps about 6.4 studs high, and 8 far. */
const [HIGHEST_JUMP, DEEPEST_DROP, WIDEST_GAP] = [6, 32, 5];
const [STUDS_ALONG_EDGE, STUDS_ALONG_JUMP] = [4, 0.5];

export function lerp(from: Point, to: Point, fraction: number): Point {
	return [0, 1, 2].map((axis) => from[axis] + (to[axis] - from[axis]) * fraction) as Point;
}

export function flatDistance(a: Point, b: Point): number {
	return Math.hypot(a[0] - b[0], a[2] - b[2]);
}

/** Whether there is room for the jump, and something in the way that cannot be walked over. */
function isJump(scenery: Scenery, agent: AgentSize, from: Point, to: Point): boolean {
	const count = Math.ceil(flatDistance(from, to) / STUDS_ALONG_JUMP);
	const points = Array.from({ length: count + 1 }, (_, index) => lerp(from, to, index / count));
	const isFree = ([x, , z]: Point, bottom: number, top: number, margin: number): boolean =>
		scenery.spansIn(x, z, margin).every((span) => span.top <= bottom + 0.3 || span.bottom >= top);

	let apex = Math.max(from[1], to[1]);
	let isNeeded = Math.abs(from[1] - to[1]) > STEP_HEIGHT;
	for (const [x, y, z] of points) {
		const tops = scenery.spansIn(x, z, STUDS_ALONG_JUMP / 2).map(({ top }) => top);
		const floor = Math.max(...tops.filter((top) => top <= from[1] + HIGHEST_JUMP));
		apex = Math.max(apex, floor);
		isNeeded ||= Math.abs(floor - y) > STEP_HEIGHT;
	}
	const [ceiling, margin] = [apex + agent.height, Math.max(clearanceOf(agent) * 0.7, STUDS_ALONG_JUMP / 2)];
	return (
		isNeeded &&
		points.every((point) => isFree(point, apex, ceiling, margin)) &&
		[from, to].every((point) => isFree(point, point[1] + STEP_HEIGHT, ceiling, 0))
	);
}

/** The points of the navmesh that are straight above or below this one, and within a jump or a drop of it. */
function findLandings(mesh: navcat.NavMesh, [x, y, z]: Point): Array<Point> {
	const refs = navcat.queryPolygons(mesh, [x, y - DEEPEST_DROP, z, x, y + HIGHEST_JUMP, z], navcat.ANY_QUERY_FILTER);
	return refs
		.map((ref) => navcat.getClosestPointOnPoly(navcat.createGetClosestPointOnPolyResult(), mesh, ref, [x, y, z]))
		.filter(
			({ isOverPoly, position }) =>
				isOverPoly && position[1] >= y - DEEPEST_DROP && position[1] <= y + HIGHEST_JUMP + 0.3,
		)
		.map(({ position }) => position);
}

function findJumpFrom(
	mesh: navcat.NavMesh,
	scenery: Scenery,
	agent: AgentSize,
	from: Point,
	outward: Point,
): Array<[Point, Point]> {
	const jumps: Array<[Point, Point]> = [];
	const shortest = 2 * clearanceOf(agent) + 1;
	for (let studs = shortest; studs <= shortest + WIDEST_GAP; studs++) {
		for (const to of findLandings(mesh, [from[0] + outward[0] * studs, from[1], from[2] + outward[2] * studs])) {
			const isNewLevel = jumps.every(([, known]) => Math.abs(known[1] - to[1]) > STEP_HEIGHT);
			// A jump that must rise cannot go as far.
			const isInReach = studs - shortest + Math.max(to[1] - from[1], 0) / 2 <= WIDEST_GAP + 0.2;
			if (isNewLevel && isInReach && isJump(scenery, agent, from, to)) jumps.push([from, to]);
		}
	}
	return jumps;
}

/** The tiles around this one must be in the mesh already, since a jump may land in them. */
export function findJumps(
	mesh: navcat.NavMesh,
	tile: navcat.NavMeshTile,
	scenery: Scenery,
	agent: AgentSize,
): Array<[Point, Point]> {
	const vertexAt = (index: number): Point => tile.vertices.slice(index * 3, index * 3 + 3) as Point;
	return tile.polys.flatMap(({ vertices, neis }) =>
		vertices.flatMap((vertex, edge) => {
			if (neis[edge] !== 0) return [];
			const [a, b] = [vertexAt(vertex), vertexAt(vertices[(edge + 1) % vertices.length])];
			const length = flatDistance(a, b);
			const outward: Point = [(a[2] - b[2]) / length, 0, (b[0] - a[0]) / length];
			const count = Math.round(length / STUDS_ALONG_EDGE + 0.2);
			return Array.from({ length: count }, (_, index) => {
				// The edge is straight, but the floor beneath it may be stairs.
				const from = lerp(a, b, (index + 0.5) / count);
				from[1] = Math.max(scenery.floorAt(from)?.top ?? from[1], from[1] - STEP_HEIGHT);
				return findJumpFrom(mesh, scenery, agent, from, outward);
			}).flat();
		}),
	);
}
