// Outlines the solid parts near the places in a trace, for the viewer's map. It runs when a trace is written, never in a
// tick, and gives each part once.
import { allContexts } from "../agent/registry";
import { modelOf } from "../core/model";
import type { TraceBox, TracePoint, TracePose, TraceTick } from "../types";
import { TraceFormat } from "../types/constants";
import { roundStuds } from "./record/npc-playback";

/** The world is searched in cells of this width and height: each that holds a place, and those around it. */
const [CELL_WIDTH, CELL_HEIGHT] = [64, 32];
const MAX_CELLS = 4000;
/** A part that is smaller than this in every direction is left out. */
const LEAST_STUDS = 1.5;
/** A part is a slope unless one of its axes is at least this upright, as a cosine. */
const UPRIGHT = 0.99;
/** The cell of a failed walk's goal is searched again after this long, since what blocks the way may be new. */
const STALE_SECONDS = 3;

interface Cell {
	readonly key: string;
	readonly x: number;
	readonly y: number;
	readonly z: number;
}

function cellAt(x: number, y: number, z: number): Cell {
	return { key: `${x} ${y} ${z}`, x, y, z };
}

function toBox(part: BasePart, { X, Y, Z }: Vector3): TraceBox {
	const { Position, RightVector, UpVector, LookVector } = part.CFrame;
	const edges = [RightVector.mul(X), UpVector.mul(Y), LookVector.mul(Z)];
	const [upright, side, other] = edges.sort((a, b) => math.abs(a.Unit.Y) > math.abs(b.Unit.Y));
	const across = new Vector3(side.X, 0, side.Z).Unit;
	const extentAlong = (axis: Vector3): number =>
		roundStuds(math.abs(upright.Dot(axis)) + math.abs(side.Dot(axis)) + math.abs(other.Dot(axis)));
	const isWedge = part.IsA("WedgePart") || (part.IsA("Part") && part.Shape === Enum.PartType.Wedge);
	return [
		roundStuds(Position.X),
		roundStuds(Position.Y),
		roundStuds(Position.Z),
		extentAlong(across),
		extentAlong(Vector3.yAxis),
		extentAlong(across.Cross(Vector3.yAxis)),
		roundStuds(math.deg(math.atan2(-across.Z, across.X)) % 180),
		isWedge || math.abs(upright.Unit.Y) < UPRIGHT || undefined,
	];
}

/** Returns a filter for solid parts that are not an agent's body. */
function createFilter(): OverlapParams {
	const filter = new OverlapParams();
	filter.RespectCanCollide = true;
	filter.MaxParts = TraceFormat.MaxBoxes;
	filter.FilterDescendantsInstances = allContexts().mapFiltered((context) => {
		const body = modelOf(context);
		return typeIs(body, "Instance") && (body.IsA("Model") || body.IsA("BasePart")) ? body : undefined;
	});
	return filter;
}

export class SceneryOutline {
	/** When each cell that holds a place was last queued, by key. */
	private readonly queuedAt = new Map<string, number>();
	private readonly queue = new Array<Cell>();
	private readonly searched = new Set<string>();
	/** The text of every box so far. Parts are not kept, since a weak table may lose an Instance that still exists. */
	private readonly known = new Set<string>();
	private readonly unsent = new Array<TraceBox>();
	private cellCount = 0;
	private boxCount = 0;

	/** Notes the places in these ticks. */
	cover(ticks: ReadonlyArray<TraceTick>): void {
		for (const { pose, walks } of ticks) {
			if (pose) this.enqueue(pose, math.huge);
			if (walks) for (const { goal, failed } of walks) this.enqueue(goal, failed ? STALE_SECONDS : math.huge);
		}
	}

	/** Returns up to `count` boxes that it has not returned before. */
	take(count: number): Array<TraceBox> {
		if (!this.queue.isEmpty()) this.searchQueue();
		const boxes = new Array<TraceBox>();
		while (boxes.size() < count && !this.unsent.isEmpty()) boxes.push(this.unsent.pop()!);
		return boxes;
	}

	private enqueue([x, y, z]: TracePoint | TracePose, staleSeconds: number): void {
		if (this.isFull()) return;
		const cell = cellAt(x.idiv(CELL_WIDTH), y.idiv(CELL_HEIGHT), z.idiv(CELL_WIDTH));
		const queuedAt = this.queuedAt.get(cell.key);
		if (queuedAt !== undefined && os.clock() - queuedAt < staleSeconds) return;
		this.queuedAt.set(cell.key, os.clock());
		if (queuedAt !== undefined) this.searched.delete(cell.key);
		this.queue.push(cell);
	}

	private isFull(): boolean {
		return this.boxCount >= TraceFormat.MaxBoxes || this.cellCount >= MAX_CELLS;
	}

	private searchQueue(): void {
		const filter = createFilter();
		// The cells that hold places go first, so that a limit leaves out what is furthest from the agents.
		for (const cell of this.queue) this.search(cell, filter);
		for (const { x, y, z } of this.queue) {
			for (const up of [0, -1, 1]) {
				for (const east of $range(-1, 1)) {
					for (const south of $range(-1, 1)) this.search(cellAt(x + east, y + up, z + south), filter);
				}
			}
		}
		this.queue.clear();
	}

	private search({ key, x, y, z }: Cell, filter: OverlapParams): void {
		if (this.searched.has(key) || this.isFull()) return;
		this.searched.add(key);
		this.cellCount += 1;
		const cellSize = new Vector3(CELL_WIDTH, CELL_HEIGHT, CELL_WIDTH);
		const centre = new CFrame(new Vector3(x + 0.5, y + 0.5, z + 0.5).mul(cellSize));
		for (const part of game.GetService("Workspace").GetPartBoundsInBox(centre, cellSize, filter)) {
			const size = part.Size;
			if (math.max(size.X, size.Y, size.Z) < LEAST_STUDS || part.Parent!.FindFirstChildOfClass("Humanoid")) continue;
			const box = toBox(part, size);
			const text = `${box[0]} ${box[1]} ${box[2]} ${box[3]} ${box[4]} ${box[5]} ${box[6]}`;
			if (this.known.has(text) || this.boxCount >= TraceFormat.MaxBoxes) continue;
			this.known.add(text);
			this.unsent.push(box);
			this.boxCount += 1;
		}
	}
}
