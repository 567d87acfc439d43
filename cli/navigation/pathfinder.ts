// Answers one game's calls of Path:ComputeAsync. host/world/navigation.luau is the other side.
import * as navcat from "navcat";
import { Agent, AgentNavMesh, Link, Location } from "./navmesh";
import { HEIGHT_TOLERANCE, Part, Point, Scenery } from "./scenery";
import { findWaypoints, isStraightWalk, Waypoint } from "./waypoints";

export interface PathRequest {
	agent: Agent;
	from: Point;
	to: Point;
	/** 0 for waypoints only at corners. */
	spacing: number;
	allowsPartial: boolean;
}

/** The requests of one frame, and how the world has changed since the last batch. */
export interface PathBatch {
	changed: Array<Part>;
	removed: Array<number>;
	links: Array<Link>;
	requests: Array<PathRequest>;
}

interface PathReply {
	/** A name from Enum.PathStatus. */
	status: "Success" | "ClosestNoPath" | "NoPath";
	waypoints: Array<Waypoint>;
}

const NO_PATH: PathReply = { status: "NoPath", waypoints: [] };
/** Roblox gives up after 20,000 nodes. Here a node is a polygon or a link. */
const MAX_NODES = 20_000;
/** How far above the floor a path may begin or end. */
const HIGHEST_HOVER = 15;
const MAX_NAVMESHES = 32;

export class Pathfinder {
	private readonly scenery = new Scenery();
	private readonly navMeshes = new Map<string, AgentNavMesh>();
	private links: Array<Link> = [];

	answer({ changed, removed, links, requests }: PathBatch): Array<PathReply> {
		// The order in which tiles were built breaks ties between paths, so a new map must not inherit that from the last.
		if (removed.length === this.scenery.parts.size) this.navMeshes.clear();
		const touched = this.scenery.update(changed, removed);
		if (touched.length > 0 || JSON.stringify(links) !== JSON.stringify(this.links)) {
			for (const navMesh of this.navMeshes.values()) navMesh.invalidate(touched);
		}
		this.links = links;
		return requests.map((request) => this.findPath(request));
	}

	private findPath({ agent, from, to, spacing, allowsPartial }: PathRequest): PathReply {
		const navMesh = this.navMeshFor(agent);
		const reach = agent.radius + 1.5;
		const footing = this.findFooting(from);
		// One who stands on something too small to have a navmesh can still get down from it.
		const start = footing && (navMesh.locate(footing, reach) ?? navMesh.locate(footing, reach + 2, 8));
		if (!start) return NO_PATH;
		const goalFooting = this.findFooting(to);
		if (!goalFooting && !allowsPartial) return NO_PATH;

		// A flood is much cheaper than a search that fails. The goal is looked for only once the flood has come near it,
		// so that the tiles of a place which cannot be reached are never built.
		let goal: Location | null | undefined;
		const reached = navMesh.flood(start.ref, to, (refs) => {
			if (goal === undefined && goalFooting && navMesh.hasTileAt(goalFooting))
				goal = navMesh.locate(goalFooting, reach) ?? null;
			return refs.size >= MAX_NODES || (goal ? refs.has(goal.ref) : goal === null && !allowsPartial);
		});
		const isWhole = !!goal && reached.has(goal.ref);
		if (!isWhole && !allowsPartial) return NO_PATH;

		const end = isWhole ? goal! : findNearest(navMesh, reached, to);
		const isStraight =
			agent.costs.length === 0 && this.links.length === 0 && isStraightWalk(navMesh, start.position, end.position, 1);
		const refs = isStraight
			? [start.ref]
			: navcat.findNodePath(navMesh.mesh, start.ref, end.ref, start.position, end.position, navMesh.filter).path;
		const waypoints = findWaypoints(navMesh, this.scenery, start.position, end.position, refs, spacing || Infinity);
		return { status: isWhole ? "Success" : "ClosestNoPath", waypoints };
	}

	/** The point on the floor beneath this one, or on the water above. There is none deep inside a solid, or high in the air. */
	private findFooting([x, y, z]: Point): Point | undefined {
		const around = this.scenery
			.spansIn(x, z)
			.find(({ bottom, top }) => bottom <= y && top > y + HEIGHT_TOLERANCE + 0.01);
		if (around) return around.part.material === "Water" ? this.findFooting([x, around.top, z]) : undefined;
		const floor = this.scenery.floorAt([x, y, z])?.top;
		return floor !== undefined && y - floor <= HIGHEST_HOVER ? [x, floor, z] : undefined;
	}

	private navMeshFor(agent: Agent): AgentNavMesh {
		const key = JSON.stringify([agent.radius, agent.height, agent.canJump, agent.canClimb, agent.costs]);
		if (!this.navMeshes.has(key)) {
			if (this.navMeshes.size >= MAX_NAVMESHES) this.navMeshes.clear();
			this.navMeshes.set(key, new AgentNavMesh(agent, this.scenery));
		}
		const navMesh = this.navMeshes.get(key)!;
		navMesh.connect(this.links);
		return navMesh;
	}
}

function findNearest(navMesh: AgentNavMesh, refs: Set<navcat.NodeRef>, to: Point): Location {
	const locations = [...refs]
		.filter((ref) => !navMesh.linkAt(ref))
		.map((ref) => {
			const { position } = navcat.getClosestPointOnPoly(
				navcat.createGetClosestPointOnPolyResult(),
				navMesh.mesh,
				ref,
				to,
			);
			return { ref, position, studs: Math.hypot(position[0] - to[0], position[1] - to[1], position[2] - to[2]) };
		});
	return locations.reduce((nearest, other) => (other.studs < nearest.studs ? other : nearest));
}
