// The navmesh for one kind of agent. A tile is built when a search first reaches it, and again after a part in it changes.
import * as navcat from "navcat";
import { findJumps } from "./jumps";
import { isNearSquare, keyOf, Part, Point, Scenery, STEP_HEIGHT, TILE_STUDS, tileOf } from "./scenery";
import { AgentSize, borderOf, buildTile, Costs, PLAIN_AREA } from "./tile";

export interface Agent extends AgentSize {
	canJump: boolean;
	canClimb: boolean;
	costs: Costs;
}

/** A way between two points that is not a walk. `action` is a name from Enum.PathWaypointAction. */
export interface Link {
	from: Point;
	to: Point;
	label: string;
	action: "Walk" | "Jump" | "Custom";
	isBidirectional?: boolean;
}

export interface Location {
	ref: navcat.NodeRef;
	position: Point;
}

/** What a jump costs beyond its length, since Roblox's paths avoid jumps. */
const JUMP_STUDS = 8;
const WARM_TILES = 100;
const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z) => [x, z]));

export class AgentNavMesh {
	readonly mesh: navcat.NavMesh = { ...navcat.createNavMesh(), tileWidth: TILE_STUDS, tileHeight: TILE_STUDS };
	/** Applies the agent's costs, and prepares each tile that a search comes to. */
	readonly filter: navcat.QueryFilter;
	private readonly built = new Map<number, [x: number, z: number]>();
	/** The ids of the jumps from each tile that is prepared. */
	private readonly jumpIds = new Map<number, Array<number>>();
	private readonly links = new Map<number, Link>();
	/** The ids of the PathfindingLinks and the trusses, while they are up to date. */
	private fixedIds?: Array<number>;
	private isWarm = false;
	private readonly leastCost: number;

	constructor(
		private readonly agent: Agent,
		private readonly scenery: Scenery,
	) {
		// navcat's estimate of what remains takes a stud to cost at least 1.
		this.leastCost = Math.max(Math.min(1, ...agent.costs.map(({ cost }) => cost ?? 1)), 1e-3);
		this.filter = {
			passFilter: (ref) => {
				const tile = this.linkAt(ref) ? undefined : this.mesh.tiles[navcat.getNodeByRef(this.mesh, ref).tileId];
				if (tile) this.prepare(tile.tileX, tile.tileY);
				return this.costAt(ref) < Infinity;
			},
			getCost: (a, b, _mesh, _previous, ref) => {
				const studs =
					Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) + (this.linkAt(ref)?.action === "Jump" ? JUMP_STUDS : 0);
				return (studs * this.costAt(ref)) / this.leastCost;
			},
		};
	}

	linkAt(ref: navcat.NodeRef): Link | undefined {
		const { type, offMeshConnectionId } = navcat.getNodeByRef(this.mesh, ref);
		return type === navcat.NodeType.OFFMESH ? this.links.get(offMeshConnectionId) : undefined;
	}

	/** What a stud costs on that polygon or link. */
	costAt(ref: navcat.NodeRef): number {
		const link = this.linkAt(ref);
		const { costs } = this.agent;
		const entry = link
			? costs.find(({ name }) => name === link.label)
			: costs[navcat.getNodeByRef(this.mesh, ref).area - PLAIN_AREA - 1];
		return entry ? (entry.cost ?? Infinity) : 1;
	}

	hasTileAt([x, , z]: Point): boolean {
		return this.built.has(keyOf(tileOf(x), tileOf(z)));
	}

	/** The nearest point of the mesh that is within `studs` of this one along the ground, and `height` above or below it. */
	locate(point: Point, studs: number, height = STEP_HEIGHT + 0.5): Location | undefined {
		for (const [x, z] of AROUND) this.build(tileOf(point[0] + x * studs), tileOf(point[2] + z * studs));
		const filter = { ...this.filter, passFilter: (ref: navcat.NodeRef) => this.costAt(ref) < Infinity };
		const { success, nodeRef, position } = navcat.findNearestPoly(
			navcat.createFindNearestPolyResult(),
			this.mesh,
			point,
			[studs, height, studs],
			filter,
		);
		return success && Math.abs(position[1] - point[1]) <= height ? { ref: nodeRef, position } : undefined;
	}

	/** The polygons and links that can be reached from `start`, nearest first, until `isEnough` says to stop. */
	flood(start: navcat.NodeRef, isEnough: (reached: Set<navcat.NodeRef>) => boolean): Set<navcat.NodeRef> {
		this.filter.passFilter(start, this.mesh);
		const reached = new Set([start]);
		for (const ref of reached) {
			if (isEnough(reached)) break;
			for (const index of navcat.getNodeByRef(this.mesh, ref).links) {
				const next = this.mesh.links[index].toNodeRef;
				if (!reached.has(next) && this.filter.passFilter(next, this.mesh)) reached.add(next);
			}
		}
		return reached;
	}

	/** Builds what is around the first path's start at once, so that later paths there are quick. */
	warmUp(start: navcat.NodeRef): void {
		if (!this.isWarm) this.flood(start, () => this.built.size >= WARM_TILES);
		this.isWarm = true;
	}

	/** Forgets the tiles that those parts are in, and every link that may lead into one. */
	invalidate(parts: Array<Part>): void {
		this.removeLinks(this.fixedIds);
		this.fixedIds = undefined;
		for (const [key, [x, z]] of this.built) {
			if (!parts.some((part) => isNearSquare(part, x, z, borderOf(this.agent)))) continue;
			for (const near of AROUND.map(([dx, dz]) => keyOf(x + dx, z + dz))) {
				this.removeLinks(this.jumpIds.get(near));
				this.jumpIds.delete(near);
			}
			navcat.removeTile(this.mesh, x, z, 0);
			this.built.delete(key);
		}
	}

	/** Adds the game's PathfindingLinks and its trusses, unless they are there already. */
	connect(pathfindingLinks: Array<Link>): void {
		if (this.fixedIds) return;
		const trusses = this.agent.canClimb ? [...this.scenery.parts.values()].filter(({ isTruss }) => isTruss) : [];
		const reach = this.agent.radius + 2;
		this.fixedIds = [...pathfindingLinks, ...trusses.flatMap((truss) => this.findClimbs(truss))].flatMap((link) => {
			const [from, to] = [link.from, link.to].map(
				(point) => this.locate(point, reach, this.agent.height + 1)?.position,
			);
			return from && to ? this.addLink({ ...link, from, to }) : [];
		});
	}

	/** A truss is climbed from each of its sides, to the floor that is straight beyond its top. */
	private findClimbs({ min, max }: Part): Array<Link> {
		const [x, z, out] = [(min[0] + max[0]) / 2, (min[2] + max[2]) / 2, 1 + this.agent.radius];
		return AROUND.filter(([dx, dz]) => Math.abs(dx + dz) === 1).flatMap(([dx, dz]) => {
			const from = this.locate([x + dx * out, min[1], z + dz * out], 1)?.position;
			const to = this.locate([x - dx * out, max[1], z - dz * out], 1)?.position;
			return from && to ? { from, to, label: "Climb", action: "Walk" } : [];
		});
	}

	/** Builds the tile's neighbors, so that every way out of it is in the mesh. */
	private prepare(x: number, z: number): void {
		const key = keyOf(x, z);
		if (this.jumpIds.has(key)) return;
		for (const [dx, dz] of AROUND) this.build(x + dx, z + dz);
		const tile = navcat.getTileAt(this.mesh, x, z, 0);
		const jumps = tile && this.agent.canJump ? findJumps(this.mesh, tile, this.scenery, this.agent) : [];
		this.jumpIds.set(
			key,
			jumps.map(([from, to]) => this.addLink({ from, to, label: "Jump", action: "Jump" })),
		);
	}

	private build(x: number, z: number): void {
		const key = keyOf(x, z);
		if (this.built.has(key)) return;
		this.built.set(key, [x, z]);
		const parts = this.scenery.near(x, z, borderOf(this.agent));
		const tile = buildTile(parts, x, z, this.agent, this.agent.costs);
		if (tile) navcat.addTile(this.mesh, tile);
	}

	private addLink(link: Link): number {
		const { BIDIRECTIONAL, START_TO_END } = navcat.OffMeshConnectionDirection;
		const direction = link.isBidirectional ? BIDIRECTIONAL : START_TO_END;
		const id = navcat.addOffMeshConnection(this.mesh, {
			start: link.from,
			end: link.to,
			radius: STEP_HEIGHT,
			direction,
			flags: 1,
			area: 0,
		});
		this.links.set(id, link);
		return id;
	}

	private removeLinks(ids: Array<number> = []): void {
		for (const id of ids) {
			navcat.removeOffMeshConnection(this.mesh, id);
			this.links.delete(id);
		}
	}
}
