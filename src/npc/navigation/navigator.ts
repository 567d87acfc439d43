// Decides how one walker gets to its goal: straight if it can, and else along a path, its own or another walker's. It
// knows nothing of bodies, and answers with a point to head for.
import type { Location } from "../body/body";
import { flatDistance } from "../vectors";
import { Corridor } from "./corridor";
import type { ComputedPath } from "./find-path";
import { hasFloor, isClear } from "./ground";
import { PathRequest, submit } from "./planner";
import type { Profile } from "./profile";
import { findSharedPath, keyOf } from "./shared-paths";
import { floorUnder, StraightLine } from "./straight-line";

const REPLAN_SECONDS = 0.5;
/** A goal gets a new path once it has moved this far, or this part of the way to it. */
const [DRIFT_STUDS, DRIFT_PART] = [2, 0.2];
/** An answer is used only if it is this fresh, and the walker is still this near to where it asked. */
const [ANSWER_SECONDS, MOVED_ON_STUDS] = [1.5, 10];
/** A straight walk begins if this many points on it have a floor. The rest is probed on the way. */
const FLOOR_SAMPLES = 3;
/** For this long after a straight walk has met a gap, the next is probed all the way first, and is no longer than this. */
const [WARY_SECONDS, WARY_STUDS] = [30, 40];
/** After a straight walk has led nowhere, only paths are used for this long. */
const DETOUR_SECONDS = 5;
const MAX_FAILED_JUMPS = 3;

export type Order =
	| { readonly kind: "walk" | "jump"; readonly point: Vector3 }
	| { readonly kind: "link"; readonly point: Vector3; readonly label: string }
	/** With "wait", the last order is still safe to finish. With "stop" it is not. */
	| { readonly kind: "wait" | "stop" | "no path" | "stuck" };

/** The walker, as its navigator sees it. */
export interface Traveller {
	readonly feet: Vector3;
	/** Seconds for which it has walked. */
	readonly time: number;
	/** How near to a point counts as having reached it, at this speed. */
	readonly lead: number;
	/** How far it may get before it is steered again. */
	readonly reach: number;
	/**
	 * Kept by the node rather than by the walk, so that a request keeps its place in the queue through a halt, and a
	 * patrol remembers a gap on its next lap.
	 */
	readonly record: { request?: PathRequest; waryUntil: number };
	readonly wake: () => void;
	profile(): Profile;
	/** Whether it is held, or in mid-air. No way is planned or changed meanwhile. */
	isHeld(): boolean;
	/** Called with each new straight line and each new path. */
	onNewWay(): void;
}

/** Says whether a path that ends at that point is of any use. */
export type IsUseful = (last: Vector3) => boolean;

/** Whether a path to `planned` is still good enough for a walker whose goal is at `actual`. */
function isNearEnough(planned: Vector3, actual: Vector3, feet: Vector3): boolean {
	return flatDistance(planned, actual) <= math.max(DRIFT_STUDS, DRIFT_PART * flatDistance(feet, actual));
}

export class Navigator {
	private straight?: StraightLine;
	private corridor?: Corridor;
	/** The walker has been moved, so its place on the path is not known. */
	private isDisplaced = false;
	private detourUntil = 0;
	private replanAt = 0;
	/** Where each jump that has failed was to land. */
	private readonly failedJumps = new Array<Vector3>();
	/** How far the walker was from its goal when it got its own path. */
	private gapAtStart = math.huge;

	constructor(private readonly traveller: Traveller) {}

	describe(): string | undefined {
		const { corridor } = this;
		if (this.straight) return "straight ahead";
		if (corridor?.upcoming()) return `waypoint ${corridor.index + 1} of ${corridor.path.waypoints.size()}`;
		return this.traveller.record.request && "waiting for a path";
	}

	/** Lets go of the engine's signals and of the planner. The next call of `steer` takes them up again. */
	suspend(): void {
		this.corridor?.close();
		const { request } = this.traveller.record;
		if (request) request.onAnswer = undefined;
	}

	noteDisplacement(): void {
		[this.straight, this.isDisplaced] = [undefined, true];
	}

	/** The way that it had does not work, so it wants a new path of its own. */
	distrustWay(): void {
		this.detourUntil = this.traveller.time + DETOUR_SECONDS;
		this.straight = undefined;
		this.setCorridor(undefined);
	}

	/** The jump or the link that `steer` ordered has been made. */
	finishAction(): void {
		if (this.corridor) this.corridor.isActionDone = true;
	}

	/** Returns the corners of its path, or nil if it has none. */
	corners(): ReadonlyArray<Vector3> | undefined {
		return this.corridor?.path.corners;
	}

	isNearJump(): boolean {
		return this.corridor?.isJumpWithin(this.traveller.feet, this.traveller.reach) === true;
	}

	isClimbing(): boolean {
		return this.corridor?.upcoming()?.action === "climb";
	}

	/** Whether the walker could set off straight for the goal. */
	canGoStraight(goal: Location, floor = floorUnder(goal)): boolean {
		const { feet, time } = this.traveller;
		const [profile, isWary] = [this.traveller.profile(), os.clock() < this.traveller.record.waryUntil];
		if (profile.hasCosts || time < this.detourUntil || (isWary && flatDistance(feet, floor) > WARY_STUDS)) return false;
		return (
			isClear(profile, feet, floor, goal.body?.instance) &&
			hasFloor(profile, feet, floor, isWary ? math.huge : FLOOR_SAMPLES)
		);
	}

	steer(goal: Location, isUseful: IsUseful): Order {
		const { straight, corridor, traveller } = this;
		const { feet, time } = traveller;
		const onLine = this.followLine(goal);
		if (onLine) return onLine;

		if (!this.isDisplaced) corridor?.advance(feet, traveller.lead);
		const waypoint = corridor?.upcoming();
		const isOnPath = waypoint !== undefined && !this.isDisplaced && corridor!.isOnCourse(feet);
		if (isOnPath) {
			const wantsPlan =
				(time >= this.replanAt && this.isStale(corridor!, goal)) || traveller.record.request?.answer !== undefined;
			if (waypoint.action !== "walk" || !wantsPlan || traveller.isHeld()) return this.followPath();
		}
		const isSafe =
			!this.isDisplaced && (straight ? straight.isOnCourse(feet) && traveller.profile().isSolid : !waypoint);
		const order = (isOnPath || !traveller.isHeld()) && this.plan(goal, isOnPath, isUseful);
		return order || (isOnPath ? this.followPath() : { kind: isSafe ? "wait" : "stop" });
	}

	private isStale({ path, blockedAt }: Corridor, { position }: Location): boolean {
		return blockedAt < math.huge || !isNearEnough(path.goal, position, this.traveller.feet);
	}

	private followLine(goal: Location): Order | undefined {
		const { straight } = this;
		const { feet, reach, time } = this.traveller;
		if (!straight) return undefined;
		const point = straight.advance(feet, goal, reach, time);
		if (point) return { kind: "walk", point };
		if (straight.hasGap) this.traveller.record.waryUntil = os.clock() + WARY_SECONDS;
		this.straight = undefined;
	}

	private followPath(): Order {
		const corridor = this.corridor!;
		const { action, position, label } = corridor.upcoming()!;
		corridor.watch(this.traveller.wake);
		if (action === "link" && !corridor.isActionDone) return { kind: "link", point: position, label };
		return {
			kind: action === "jump" && !corridor.isActionDone ? "jump" : "walk",
			point: corridor.corner(this.traveller.feet),
		};
	}

	/** Looks for a new way, the cheapest kind first. Returns nil if it has had to ask for a path. */
	private plan(goal: Location, isOnPath: boolean, isUseful: IsUseful): Order | undefined {
		const { corridor, traveller } = this;
		const { feet, time } = traveller;
		const [profile, floor, waypoint] = [traveller.profile(), floorUnder(goal), corridor?.upcoming()];
		this.replanAt = time + REPLAN_SECONDS;
		if (
			waypoint?.action === "jump" &&
			!this.isDisplaced &&
			this.countFailedJump(waypoint.position) > MAX_FAILED_JUMPS
		) {
			return { kind: "stuck" };
		}

		if (this.canGoStraight(goal, floor)) {
			this.straight = new StraightLine(profile, feet, floor, time);
			const order = this.followLine(goal);
			if (order) return this.takeWay(undefined, order);
		}
		const key = keyOf(profile, goal);
		const answer = this.takeAnswer(key, floor);
		if (answer !== undefined) {
			const isOfUse = answer && isUseful(answer.last);
			if (!isOfUse) return isOnPath ? undefined : { kind: "no path" };
			this.gapAtStart = floor.sub(feet).Magnitude;
			if (this.enter(answer)) return this.steer(goal, isUseful);
		} else if (corridor && waypoint && !this.isStale(corridor, goal) && corridor.rejoin(feet)) {
			return this.takeWay(corridor);
		} else if (corridor && !waypoint && !this.isDisplaced && floor.sub(corridor.path.goal).Magnitude <= DRIFT_STUDS) {
			// This is the end of the path. Another is tried if this one has helped, since a long search is cut short.
			if (floor.sub(feet).Magnitude > this.gapAtStart - 1) return { kind: "no path" };
		} else if (time >= this.detourUntil) {
			const shared = findSharedPath(key, feet);
			const isOfUse =
				shared && shared !== corridor?.path && isNearEnough(shared.last, floor, feet) && isUseful(shared.last);
			if (isOfUse && this.enter(shared)) {
				this.gapAtStart = math.huge;
				return this.steer(goal, isUseful);
			}
		}
		if (!isOnPath) this.setCorridor(undefined);
		this.request({ profile, key, start: feet, goal: floor }, !isOnPath);
	}

	/** Returns how often a jump to about that place has now failed. */
	private countFailedJump(landing: Vector3): number {
		if (this.failedJumps.push(landing) > 4 * MAX_FAILED_JUMPS) this.failedJumps.shift();
		return this.failedJumps.filter((other) => other.sub(landing).Magnitude < MOVED_ON_STUDS).size();
	}

	private enter(path: ComputedPath): boolean {
		const corridor = new Corridor(this.traveller.profile(), path);
		if (!corridor.enter(this.traveller.feet)) return false;
		this.takeWay(corridor);
		return true;
	}

	private takeWay(corridor: Corridor | undefined, order?: Order): Order {
		if (!corridor || corridor !== this.corridor || this.isDisplaced) this.traveller.onNewWay();
		this.setCorridor(corridor);
		this.dropRequest();
		this.isDisplaced = false;
		return order ?? (corridor!.upcoming() ? this.followPath() : { kind: "wait" });
	}

	private setCorridor(corridor: Corridor | undefined): void {
		if (corridor !== this.corridor) this.corridor?.close();
		this.corridor = corridor;
	}

	/** Returns the path that was asked for, or false if there is none. Returns nil if no answer has come that can be used. */
	private takeAnswer(key: string, floor: Vector3): ComputedPath | false | undefined {
		const {
			feet,
			record: { request },
		} = this.traveller;
		if (!request?.isSent) return undefined;
		// A request that has no listener is from before a halt, and may have been for another goal.
		const isWanted =
			request.onAnswer === this.traveller.wake ||
			(request.key === key && request.goal.sub(floor).Magnitude <= DRIFT_STUDS);
		if (isWanted && request.answer === undefined) return undefined;
		this.dropRequest();
		if (request.problem !== undefined) error(request.problem, 0);
		// That there was no path from where the walker has since been moved says nothing of where it is.
		const isCurrent =
			os.clock() - request.answeredAt! < ANSWER_SECONDS && request.start.sub(feet).Magnitude <= MOVED_ON_STUDS;
		return isWanted && isCurrent ? request.answer : undefined;
	}

	private request(wanted: PathRequest, isUrgent: boolean): void {
		const { record, wake } = this.traveller;
		const request = (record.request ??= wanted);
		if (!request.isSent) {
			[request.profile, request.key] = [wanted.profile, wanted.key];
			[request.start, request.goal] = [wanted.start, wanted.goal];
		}
		submit(request, isUrgent, wake);
	}

	dropRequest(): void {
		const { record } = this.traveller;
		if (record.request) record.request.onAnswer = undefined;
		record.request = undefined;
	}
}
