// Turns the polygons and links that a search found into waypoints, as Path:GetWaypoints gives them.
import * as navcat from "navcat";
import { flatDistance, lerp } from "./jumps";
import type { AgentNavMesh, Link } from "./navmesh";
import { HEIGHT_TOLERANCE, Point, Scenery } from "./scenery";

export type Waypoint = [x: number, y: number, z: number, action: Link["action"], label: string];

/** How far apart the points are between which a shortcut is tried, and those at which the floor is followed. */
const [SHORTCUT_STUDS, FLOOR_STUDS] = [4, 1];
/** How far apart the points are at which a labelled volume is looked for. */
const CROSSING_STUDS = 0.5;
/** Two points that are nearer than this are one. */
const LEAST_STUDS = 1e-3;

/** The points after `from`, each `spacing` from the last and then `to`. They are on the floor, so they follow stairs and slopes. */
function divide(scenery: Scenery, from: Point, to: Point, spacing: number): Array<Point> {
	const length = flatDistance(from, to);
	const points: Array<Point> = [];
	for (let [studs, y] = [0, from[1]]; studs < length || points.length === 0;) {
		const next = spacing * (points.length + 1);
		const end = next < length - LEAST_STUDS ? next : length;
		studs = Math.min(studs + FLOOR_STUDS, end);
		const [x, , z] = lerp(from, to, length > 0 ? studs / length : 1);
		const top = scenery.floorAt([x, y, z])?.top ?? y;
		// A crack between two parts is not the way down.
		if (top > y - 2 * HEIGHT_TOLERANCE) y = top;
		if (studs === end) points.push([x, y, z]);
	}
	if (Math.abs(points.at(-1)![1] - to[1]) <= 2 * HEIGHT_TOLERANCE) return points;
	// A path along the side of a ramp may pass just over the floor beside that, which leads to the wrong storey.
	return points.map((point) => lerp(from, to, length > 0 ? flatDistance(from, point) / length : 1));
}

function divideAll(scenery: Scenery, corners: Array<Point>, spacing: number): Array<Point> {
	const points = [corners[0]];
	for (const corner of corners.slice(1)) {
		if (flatDistance(points.at(-1)!, corner) > LEAST_STUDS)
			points.push(...divide(scenery, points.at(-1)!, corner, spacing));
	}
	return points;
}

/** Whether one can walk straight between the points, on floors that cost no more than `highestCost`. */
export function isStraightWalk(navMesh: AgentNavMesh, from: Point, to: Point, highestCost: number): boolean {
	const start = navMesh.locate(from, 0.1);
	if (!start) return false;
	const { t, path } = navcat.raycast(navMesh.mesh, start.ref, start.position, to, navMesh.filter);
	if (t < 0.999 || path.some((ref) => navMesh.costAt(ref) > highestCost)) return false;
	// The ray is flat, so it may have ended on another storey.
	const { position } = navcat.getClosestPointOnPoly(
		navcat.createGetClosestPointOnPolyResult(),
		navMesh.mesh,
		path.at(-1)!,
		to,
	);
	return Math.abs(position[1] - to[1]) <= HEIGHT_TOLERANCE + 0.5;
}

/** The corners of a walk through those polygons. A search bends at the corners of tiles too, so shortcuts are taken. */
function findCorners(
	navMesh: AgentNavMesh,
	scenery: Scenery,
	from: Point,
	to: Point,
	refs: Array<navcat.NodeRef>,
): Array<Point> {
	let corners = navcat.findStraightPath(navMesh.mesh, from, to, refs).path.map(({ position }) => position);
	const leastCost = Math.min(...refs.map((ref) => navMesh.costAt(ref)));
	// Once from each end, which leaves the corners in their first order.
	for (let pass = 0; pass < 2; pass++) {
		const isCorner = new Set(corners.map(([x, , z]) => `${x.toFixed(2)} ${z.toFixed(2)}`));
		const points = divideAll(scenery, corners, SHORTCUT_STUDS);
		const kept = [points[0]];
		// `isBent` is whether the way from the last kept point has passed a corner, and so needs checking.
		for (let index = 1, isBent = false; index < points.length - 1; index++) {
			const [x, , z] = points[index];
			const isAtCorner = isCorner.has(`${x.toFixed(2)} ${z.toFixed(2)}`);
			isBent ||= isAtCorner;
			if (!isBent || isStraightWalk(navMesh, kept.at(-1)!, points[index + 1], leastCost)) continue;
			kept.push(points[index]);
			isBent = false;
		}
		corners = [...kept, points.at(-1)!].reverse();
	}
	return corners;
}

function volumeLabelAt(scenery: Scenery, [x, y, z]: Point, margin = 0): string | undefined {
	return scenery
		.spansIn(x, z, margin, false)
		.find(({ part, bottom, top }) => part.label && y >= bottom - 1 && y <= top + 1)?.part.label;
}

function labelAt(scenery: Scenery, point: Point): string {
	const floor = scenery.floorAt(point)?.part;
	return volumeLabelAt(scenery, point) ?? floor?.label ?? floor?.material ?? "";
}

/** A waypoint in each labelled volume that lies wholly between two others, such as a thin door. */
function findCrossings(scenery: Scenery, from: Point, to: Point): Array<Waypoint> {
	const crossings: Array<Waypoint> = [];
	const known = new Set([labelAt(scenery, from), labelAt(scenery, to)]);
	const steps = Math.ceil(flatDistance(from, to) / CROSSING_STUDS);
	for (let step = 1; step < steps; step++) {
		const point = lerp(from, to, step / steps);
		const label = volumeLabelAt(scenery, point, CROSSING_STUDS / 2);
		if (label === undefined || known.has(label)) continue;
		known.add(label);
		crossings.push([point[0], scenery.floorAt(point)?.top ?? point[1], point[2], "Walk", label]);
	}
	return crossings;
}

/** The far end of a link is the waypoint that has its action and its label. */
export function findWaypoints(
	navMesh: AgentNavMesh,
	scenery: Scenery,
	from: Point,
	to: Point,
	refs: Array<navcat.NodeRef>,
	spacing: number,
): Array<Waypoint> {
	const waypoints: Array<Waypoint> = [];
	const addWalk = (start: Point, end: Point, polygons: Array<navcat.NodeRef>, arrivedBy?: Link): void => {
		const corners = polygons.length > 1 ? findCorners(navMesh, scenery, start, end, polygons) : [start, end];
		const [first, ...rest] = divideAll(
			scenery,
			[...divide(scenery, start, start, Infinity), ...corners.slice(1)],
			spacing,
		);
		waypoints.push([...first, arrivedBy?.action ?? "Walk", arrivedBy?.label ?? labelAt(scenery, first)]);
		rest.forEach((point, index) => {
			waypoints.push(...findCrossings(scenery, rest[index - 1] ?? first, point), [
				...point,
				"Walk",
				labelAt(scenery, point),
			]);
		});
	};

	let [start, firstIndex, arrivedBy] = [from, 0, undefined as Link | undefined];
	refs.forEach((ref, index) => {
		const link = navMesh.linkAt(ref);
		if (!link) return;
		const [entry, exit] = [
			[0, 0, 0],
			[0, 0, 0],
		] as Array<Point>;
		navcat.getEdgeMidPoint(navMesh.mesh, refs[index - 1], ref, entry);
		navcat.getEdgeMidPoint(navMesh.mesh, ref, refs[index + 1], exit);
		addWalk(start, entry, refs.slice(firstIndex, index), arrivedBy);
		if (link.via) waypoints.push([...link.via, link.action, link.label]);
		[start, firstIndex, arrivedBy] = [exit, index + 1, link.via ? undefined : link];
	});
	addWalk(start, to, refs.slice(firstIndex), arrivedBy);
	return waypoints.length > 1 ? waypoints : [waypoints[0], waypoints[0]];
}
