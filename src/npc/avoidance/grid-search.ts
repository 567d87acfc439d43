// Searches the real scenery round a walker for a way on, by A* on a grid. It knows what the navmesh does not: who stands where,
// and exactly where the body fits. A step costs three casts or more, so one is checked only when the search comes to it.
import { findFurthest } from "../navigation/ground";
import type { Profile } from "../navigation/profile";
import { Corner, walkCorner } from "../navigation/route";
import { Radii, Studs } from "../tuning";
import { distanceToSegment, flatDistance, flatten, heading, raise } from "../vectors";
import { StepChecker } from "./step-checker";

const LEAST_CELL_STUDS = 1.5;
/** It goes no further from its start, since it knows of nobody who stands beyond that. */
export const SEARCH_STUDS = 24;
/** It checks this many steps in one call, so that no frame is long. */
const STEPS_PER_CALL = 40;
/** A weight above 1 makes for fewer steps, and a way that may be a little longer. */
const GREED = 2;
/** A jump costs as much as a walk of this length. */
const JUMP_COST = 8;
/** A step between two points on a circle cuts this far into it. */
const CHORD_STUDS = 0.2;
/** A jump leads to another layer of cells for each rise of this much, since the floor may go on beneath. */
const LAYER_STUDS = 2;
/** From this near to a goal on furniture, it tries going straight. */
const CLOSE_STUDS = 4;
/** A place on its trail still has a floor if one is under a square of this size. */
const FOOT_STUDS = 1;
const MOVES = [0, 1, 2, 3, 5, 6, 7, 8].map((index) => new Vector3((index % 3) - 1, 0, index.idiv(3) - 1));

export interface Circle {
	readonly centre: Vector3;
	readonly radius: number;
}

export interface SearchQuery {
	readonly profile: Profile;
	readonly start: Vector3;
	/** The way that it came, which may be too tight for the grid, and yet is a way out. */
	readonly trail: ReadonlyArray<Vector3>;
	readonly circles: ReadonlyArray<Circle>;
	/** The search heads for `target`, and ends at any of `ends`, or where `isAtGoal` holds. */
	readonly target: Vector3;
	readonly ends: ReadonlyArray<Vector3>;
	readonly isAtGoal: (point: Vector3) => boolean;
	/** With no way on, it ends at the nearest point where this holds, unless that is its start. */
	readonly isRetreat?: (point: Vector3) => boolean;
	readonly mostSteps: number;
}

interface Visit {
	readonly cell: Vector3;
	readonly corner: Corner;
	readonly cost: number;
	readonly parent?: Visit;
}

interface Step {
	readonly from: Visit;
	readonly move: Vector3;
	readonly isJump: boolean;
	readonly estimate: number;
}

export class GridSearch {
	private readonly cellStuds: number;
	/** The most promising is last. */
	private readonly open = new Array<Step>();
	private readonly visited = new Set<Vector3>();
	private readonly ends = new Map<Vector3, Vector3>();
	private readonly checker: StepChecker;
	private stepsLeft: number;
	private retreat?: Visit;

	constructor(private readonly query: SearchQuery) {
		const { filter, step } = query.profile;
		this.stepsLeft = query.mostSteps;
		this.cellStuds = math.max(LEAST_CELL_STUDS, query.profile.radius);
		this.checker = new StepChecker(query.profile, query.start, this.cellStuds);
		for (const point of query.ends) this.ends.set(this.cellOf(point), point);
		let parent: Visit = { cell: Vector3.zero, corner: walkCorner(query.start), cost: 0 };
		this.visit(parent);
		for (const point of query.trail) {
			const studs = flatDistance(point, parent.corner.position);
			if (studs < Studs.OnLine) continue;
			// A door may have shut behind it, or a floor have gone. It may have cut the corner of a pit.
			const last = parent.corner.position;
			const floor = filter.box(
				new CFrame(raise(point, step)),
				new Vector3(FOOT_STUDS, 0.1, FOOT_STUDS),
				new Vector3(0, -2 * step, 0),
			);
			if (!floor || filter.ray(raise(last, step), point.sub(last))) break;
			parent = { cell: this.cellOf(point), corner: walkCorner(point), cost: parent.cost + studs, parent };
			this.visit(parent);
		}
	}

	/** Returns the corners of a way, false if there is none, or nil if it is to be called again. */
	advance(): Array<Corner> | false | undefined {
		const last = math.max(this.stepsLeft - STEPS_PER_CALL, 0);
		while (this.stepsLeft > last && !this.open.isEmpty()) {
			const visit = this.take(this.open.pop()!);
			if (!visit) continue;
			const isEnd = visit.corner.position === this.ends.get(flatten(visit.cell)) || this.arrives(visit);
			const ending = isEnd ? visit : this.closeIn(visit);
			if (ending) return this.straighten(ending);
			this.visit(visit);
		}
		if (this.stepsLeft > 0 && !this.open.isEmpty()) return undefined;
		return this.retreat?.parent ? this.straighten(this.retreat) : false;
	}

	private arrives({ corner: { position }, parent }: Visit): boolean {
		// A walker may stop a little short of its last corner.
		const short = position.add(heading(position, parent!.corner.position).mul(Studs.Margin / 2));
		return this.query.isAtGoal(short) && this.query.isAtGoal(position);
	}

	/** Goes straight up to the furniture that the goal is on, since the strip from which that is in reach may lie between the cells. */
	private closeIn(parent: Visit): Visit | undefined {
		const [{ profile, target }, from] = [this.query, parent.corner.position];
		const studs = flatDistance(from, target);
		if (target.Y - from.Y <= profile.step || studs > CLOSE_STUDS + profile.radius) return undefined;
		const to = findFurthest(profile, from, heading(from, target), studs, profile.radius);
		const visit = { ...parent, corner: walkCorner(to), parent };
		return this.passesCircles(from, to) && this.arrives(visit) ? visit : undefined;
	}

	private visit(visit: Visit): void {
		this.visited.add(visit.cell);
		const { profile, target, isRetreat } = this.query;
		const { position } = visit.corner;
		if (visit.cost < (this.retreat?.cost ?? math.huge) && isRetreat?.(position)) this.retreat = visit;
		// Elsewhere a jump is tried only where a walk has failed, but it could walk under a high table.
		const isBeneath =
			profile.jumpHeight > 0 &&
			target.Y - position.Y > profile.height - 1 &&
			flatDistance(position, target) < Studs.Near;
		for (const move of MOVES) {
			this.offer(visit, move, false);
			if (isBeneath && move.Dot(target.sub(position)) > 0) this.offer(visit, move.mul(2), true);
		}
	}

	private cellOf(point: Vector3): Vector3 {
		return flatten(point.sub(this.query.start))
			.div(this.cellStuds)
			.add(new Vector3(0.5, 0, 0.5))
			.Floor();
	}

	private centreOf(cell: Vector3): Vector3 {
		return this.query.start.add(flatten(cell).mul(this.cellStuds));
	}

	private offer(from: Visit, move: Vector3, isJump: boolean): void {
		const { open } = this;
		const cell = from.cell.add(move);
		const isInReach = math.max(math.abs(cell.X), math.abs(cell.Z)) * this.cellStuds <= SEARCH_STUDS;
		if (!isInReach || (!isJump && this.visited.has(cell))) return;
		const left = flatDistance(this.centreOf(cell), this.query.target);
		const estimate = from.cost + move.Magnitude * this.cellStuds + (isJump ? JUMP_COST : 0) + GREED * left;
		let [low, high] = [0, open.size()];
		while (low < high) {
			const middle = (low + high).idiv(2);
			if (open[middle].estimate > estimate) low = middle + 1;
			else high = middle;
		}
		open.insert(low, { from, move, isJump, estimate });
	}

	/** Returns where the step leads, if it can be taken. */
	private take({ from, move, isJump }: Step): Visit | undefined {
		const [beside, start] = [from.cell.add(move), from.corner.position];
		const point = !isJump && this.visited.has(beside) ? undefined : this.pointIn(flatten(beside));
		if (!point || !this.passesCircles(start, point)) return undefined;
		this.stepsLeft -= 1;
		const floor = this.checker.findFloor(start, raise(point, start.Y - point.Y), isJump);
		if (!floor && !isJump && this.query.profile.jumpHeight > 0) this.offer(from, move.mul(2), true);
		if (!floor) return undefined;
		const cell = isJump ? raise(flatten(beside), math.round((floor.Y - this.query.start.Y) / LAYER_STUDS)) : beside;
		if (this.visited.has(cell)) return undefined;
		const isEnd = point === this.ends.get(flatten(cell)) && math.abs(floor.Y - point.Y) <= this.query.profile.step;
		const corner: Corner = { position: isEnd ? point : floor, action: isJump ? "jump" : "walk", label: "" };
		return { cell, corner, cost: from.cost + flatDistance(start, point) + (isJump ? JUMP_COST : 0), parent: from };
	}

	/** A cell's point is moved out of a circle that holds its middle, so that the grid misses no rim or gap beside that. */
	private pointIn(cell: Vector3): Vector3 | undefined {
		const middle = this.centreOf(cell);
		let point = this.ends.get(cell) ?? middle;
		for (const { centre, radius } of this.query.circles) {
			const depth = radius - flatDistance(point, centre);
			if (depth > 0) point = point.add(heading(centre, point).mul(depth));
		}
		return flatDistance(point, middle) < this.cellStuds ? point : undefined;
	}

	/** A walker that starts inside a circle may pass along that, but go no further in. */
	private passesCircles(from: Vector3, to: Vector3): boolean {
		return this.query.circles.every(
			({ centre, radius }) =>
				distanceToSegment(centre, from, to) >= math.min(radius - CHORD_STUDS, 0.99 * flatDistance(centre, from)),
		);
	}

	/** Leaves out the corners that only the grid has made. */
	private straighten(last: Visit): Array<Corner> {
		const corners = [last.corner];
		let skipped = new Array<Vector3>();
		for (let visit = last.parent!; visit.parent; visit = visit.parent) {
			const [from, to] = [visit.parent.corner.position, corners[0].position];
			skipped.push(visit.corner.position);
			const isStraight =
				visit.corner.action === "walk" &&
				corners[0].action === "walk" &&
				skipped.every((point) => distanceToSegment(point, from, to) <= Radii.FromDrop * this.query.profile.radius) &&
				this.passesCircles(from, to) &&
				this.checker.isClear(from, to);
			if (isStraight) continue;
			corners.unshift(visit.corner);
			skipped = [];
		}
		return corners;
	}
}
