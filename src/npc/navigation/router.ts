// Keeps one walker supplied with a route to its goal: a straight line if it can, and else a path, its own or another's.
import type { Location } from "../body/body";
import { Seconds, Studs } from "../tuning";
import { distanceToSegment, flatDistance } from "../vectors";
import { Barriers } from "./barriers";
import { Corridor } from "./corridor";
import { canWalkStraight, floorUnder, isFurnitureTop } from "./ground";
import { findMissingFloor } from "./missing-floor";
import { measureShortfall, PathAnswer } from "./path-query";
import { PathRequest, submit } from "./planner";
import type { Profile } from "./profile";
import { Corner, createLine, createRoute, lastOf, Route, walkCorner } from "./route";
import { findSharedRoute, keyOf } from "./shared-paths";

/** A goal gets a new route once it has moved this far, or this part of the way to it. */
const [DRIFT_STUDS, DRIFT_PART] = [2, 0.2];
/** An answer from before a halt is of no use after this long, since the scenery may have changed. */
const ANSWER_SECONDS = 1.5;

/** What a node wants of a route. */
export interface Demand {
	/** Whether only a route that gets to the goal, or to the furniture that it is on, is of use, and not one that gets as near as it can. */
	readonly needsWhole?: boolean;
	readonly needsWayBack?: boolean;
	readonly home?: Vector3;
	readonly accepts?: (route: Route) => boolean;
	/** The goal was out of reach a moment ago. */
	readonly isRetry?: boolean;
	/** Until then, it does not believe that there is no path. */
	readonly doubtsUntil?: number;
}

/** The walker, as its router sees it. */
export interface RouterClient {
	readonly node: { request?: PathRequest };
	readonly wake: () => void;
	feet(): Vector3;
	profile(): Profile;
	wouldArrive(point: Vector3, goal: Location): boolean;
	noteWay(goal: Location, isFound: boolean): void;
	noteSetback(): void;
}

export class Router {
	corridor?: Corridor;
	readonly barriers = new Barriers();
	/** The route that the walker was on when it was moved, which it may be able to join again. */
	private left?: Corridor;
	private planAt = 0;
	private checkAt = 0;
	/** How far above its floor the goal was, when that was last looked for. */
	private goalHeight = 0;
	/** Until then it takes only a path of its own, since a straight line or another's path has led nowhere. */
	private ownPathUntil = 0;
	/** When the game last moved or held the walker, which may take a moment to get to its feet. */
	private relocatedAt = -math.huge;

	constructor(private readonly client: RouterClient) {}

	/** Brings the route up to date. `reach` is how far the walker goes between two reviews. Returns false if there is no way. */
	update(goal: Location, demand: Demand, reach: number): boolean {
		const { request } = this.client.node;
		if (request?.answer !== undefined && !this.takeAnswer(request, goal, demand)) return false;
		this.checkIfDue(goal, reach);
		if (time() >= this.planAt && this.isStale(goal)) this.plan(goal, demand);
		// No step is taken on a new route before it has been checked.
		this.checkIfDue(goal, reach);
		this.corridor?.watch(() => this.client.feet(), this.client.wake);
		return true;
	}

	/** For a walk that takes no paths: its route is always the line to its goal, whatever is on that. */
	aimAt({ position }: Location, floor: number): void {
		const to = new Vector3(position.X, floor, position.Z);
		this.setCorridor(new Corridor(createLine(this.client.feet(), to)));
	}

	/** To be called when the walker has passed a corner, so that the next leg is checked. */
	advance(): void {
		const corridor = this.corridor!;
		this.checkAt = 0;
		if (corridor.following()) corridor.index += 1;
		else if (corridor.route.isLine) this.replace();
		else this.setCorridor(undefined);
	}

	/** The walker goes from where it is by those corners, and then on to the route's corner of that index. It may do so over and over, so that is a setback. */
	divert(way: ReadonlyArray<Corner>, index: number): void {
		const { route } = this.corridor!;
		this.client.noteSetback();
		// A path that was asked for earlier would undo this.
		this.dropRequest();
		const rest = route.corners.filter((_corner, place) => place >= index);
		const corners = [walkCorner(this.client.feet()), ...way, ...rest];
		this.setCorridor(new Corridor({ ...route, ...createRoute(corners, route.goal), isLine: false }));
	}

	/** Something is in the way that was not when the way was last checked. */
	checkSoon(): void {
		this.checkAt = math.min(this.checkAt, time() + Seconds.QuickStep);
	}

	/** The walker has been moved, and may be anywhere. */
	relocate(): void {
		const { corridor, left } = this;
		this.relocatedAt = time();
		this.setCorridor(undefined);
		[this.left, this.planAt] = [corridor?.isTrusted && !corridor.route.isLine ? corridor : left, 0];
	}

	/** The route has led nowhere. With `keepsGoing`, the walker stays on it until it has another. */
	replace(keepsGoing = false): void {
		[this.left, this.planAt, this.ownPathUntil] = [undefined, 0, time() + Seconds.Retry];
		if (!keepsGoing) this.setCorridor(undefined);
		else if (this.corridor) this.corridor.isTrusted = false;
	}

	/** Forgets all that is of the last goal. */
	reset(): void {
		this.setCorridor(undefined);
		this.dropRequest();
		[this.left, this.planAt, this.ownPathUntil] = [undefined, 0, 0];
	}

	/** Lets go of the engine and of the planner. A request keeps its place, for the node's next run. */
	suspend(): void {
		this.relocate();
		this.barriers.clear();
		const { request } = this.client.node;
		if (request) request.onAnswer = undefined;
	}

	/** Whether the goal has left the floor to which a route was planned. */
	private hasDrifted(planned: Vector3, { position }: Location): boolean {
		const allowed = math.max(DRIFT_STUDS, DRIFT_PART * flatDistance(this.client.feet(), position));
		return (
			flatDistance(planned, position) > allowed || math.abs(position.Y - this.goalHeight - planned.Y) > Studs.Storey
		);
	}

	private isStale(goal: Location): boolean {
		const { corridor } = this;
		if (!corridor?.isTrusted || this.barriers.areOn(corridor.route, corridor.index)) return true;
		return !corridor.route.isLine && this.hasDrifted(corridor.route.goal, goal);
	}

	/**
	 * Whether its route was planned with all its barriers known. It leaves that only for one that passes none, since it could turn from
	 * one door to another for ever, and the first steps towards each would count as progress.
	 */
	private hasChosen(goal: Location): boolean {
		const route = this.corridor?.isTrusted ? this.corridor.route : undefined;
		return route?.path !== undefined && route.madeAt > this.barriers.knownAt && !this.hasDrifted(route.goal, goal);
	}

	/** Looks at the way ahead. A straight line is drawn again, to where the goal now is. */
	private checkIfDue(goal: Location, reach: number): void {
		const { corridor } = this;
		if (!corridor || time() < this.checkAt) return;
		const [feet, profile, { position, action }] = [this.client.feet(), this.client.profile(), corridor.corner()];
		const studsOff = corridor.route.isLine ? 0 : distanceToSegment(feet, corridor.from(), position);
		// It may have given way, or have been jostled, past its corner. No wall fits between it and a leg that is within its radius.
		if (studsOff > Studs.Displaced) corridor.skipAhead(feet, profile.radius);
		// A walker that is off its leg looks before each move, and the leg is checked when it is back.
		if (studsOff > Studs.OnLine) return;
		this.checkAt = time() + Seconds.Review;
		if (!corridor.isTrusted || action !== "walk") return;
		if (corridor.route.isLine) {
			const floor = flatDistance(position, goal.position) < 0.1 ? position : floorUnder(profile, goal);
			if (!this.takeLine(goal, floor, reach)) corridor.isTrusted = false;
		} else {
			const gap = findMissingFloor(profile, feet, position, reach);
			corridor.isTrusted = !gap;
			if (gap) this.barriers.add(gap);
		}
	}

	private takeLine(goal: Location, floor: Vector3, checkedStuds: number): boolean {
		const feet = this.client.feet();
		const route = createLine(feet, floor);
		if (this.barriers.areOn(route)) return false;
		if (!canWalkStraight(this.client.profile(), feet, floor, goal.body?.instance, checkedStuds)) return false;
		this.setCorridor(new Corridor(route));
		this.checkAt = time() + Seconds.Review;
		return true;
	}

	/** Looks for a route, the cheapest kind first, and else asks for a path. */
	private plan(goal: Location, demand: Demand): void {
		const { client, left, barriers } = this;
		const [feet, profile] = [client.feet(), client.profile()];
		[this.planAt, this.left] = [time() + Seconds.Replan, undefined];
		barriers.review(profile.speed);
		const [floor, key] = [floorUnder(profile, goal), keyOf(profile, goal)];
		this.goalHeight = goal.position.Y - floor.Y;
		if (this.corridor?.isTrusted === false) client.noteSetback();
		const isAccepted = (route: Route): boolean => demand.accepts?.(route) !== false;
		const isOpen = (route: Route): boolean => !barriers.areOn(route) && isAccepted(route);
		if (time() >= this.ownPathUntil) {
			const isUseful = (route: Route): boolean => !this.hasDrifted(route.goal, goal) && isOpen(route);
			const mayGoStraight =
				!profile.hasCosts &&
				isAccepted(createLine(feet, floor)) &&
				(!demand.needsWhole || client.wouldArrive(floor, goal));
			const shared = demand.needsWayBack ? undefined : findSharedRoute(key, feet);
			const isFound =
				(mayGoStraight && this.takeLine(goal, floor, math.huge)) ||
				(left && isUseful(left.route) && this.join(left.route, left.index)) ||
				(shared && shared !== this.corridor?.route && isUseful(shared) && this.join(shared));
			if (isFound) return this.dropRequest();
		}
		const query = {
			profile,
			start: feet,
			goal: floor,
			isAtGoal: (point: Vector3) => client.wouldArrive(point, goal),
			avoidsBarriers: !barriers.isEmpty(),
			back: barriers.findWayBack(feet),
			isRetry: demand.isRetry === true,
			needsWayBack: demand.needsWayBack === true,
			home: demand.home,
			// Until the navmesh knows of the barriers, a path that passes one does not show that the engine has no other.
			isOpen: time() < barriers.knownAt ? isAccepted : isOpen,
		};
		const old = client.node.request;
		// A request that has no listener is from before a halt, and may have been for another goal.
		const isOwn = old && (old.onAnswer === client.wake || !this.hasDrifted(old.query.goal, goal));
		const request = (client.node.request = isOwn ? old : { query, key });
		if (request.sentAt === undefined) [request.query, request.key] = [query, key];
		submit(request, !this.corridor?.isTrusted, client.wake);
	}

	/** Returns false if the answer shows that there is no way. */
	private takeAnswer(request: PathRequest, goal: Location, demand: Demand): boolean {
		const [{ query, sentAt, answeredAt, problem }, feet] = [request, this.client.feet()];
		const isWanted =
			request.onAnswer === this.client.wake ||
			(time() - answeredAt! <= ANSWER_SECONDS && !this.hasDrifted(query.goal, goal));
		this.dropRequest();
		if (problem !== undefined) error(problem, 0);
		if (!isWanted) return true;

		const { route, isWhole, refused } = request.answer as PathAnswer;
		if (refused) this.barriers.add(refused);
		this.client.noteWay(goal, isWhole);
		const isBarred = this.barriers.areOn(route);
		if (isBarred && this.hasChosen(goal)) {
			this.planAt = time() + Seconds.Review;
			return true;
		}
		const isNearer = (): boolean =>
			measureShortfall(query, lastOf(route)) < measureShortfall(query, feet) - Studs.Progress;
		const mayFallShort = !demand.needsWhole || (!demand.needsWayBack && isFurnitureTop(lastOf(route), query.goal));
		const isUseful = isWhole ? !(isBarred && demand.isRetry && demand.needsWhole) : mayFallShort && isNearer();
		if (isUseful && demand.accepts?.(route) !== false) {
			const isAtStart = query.start.sub(feet).Magnitude <= Studs.OnLine;
			if (isAtStart) this.setCorridor(new Corridor(route));
			// If it cannot join, it stands, so that the next path starts where it is.
			else if (!this.join(route)) this.replace();
			return true;
		}
		// That there was no path from where the walker was, or before the navmesh had caught up, says nothing.
		const isInDoubt =
			sentAt! < math.max(demand.doubtsUntil ?? 0, this.barriers.knownAt, this.relocatedAt + Seconds.Replan);
		const hasLeft = flatDistance(query.start, feet) > Studs.Near || math.abs(query.start.Y - feet.Y) > Studs.Landed;
		const hasMoved = hasLeft || this.hasDrifted(query.goal, goal);
		if (isInDoubt && !this.corridor)
			this.planAt = math.max(this.planAt, math.min(demand.doubtsUntil ?? 0, time() + Seconds.Review));
		return isInDoubt || hasMoved || this.corridor?.isTrusted === true;
	}

	private join(route: Route, first = 1): boolean {
		const feet = this.client.feet();
		const [corridor, point] = Corridor.nearest(route, feet, first) ?? [];
		if (!corridor || !point) return false;
		const isOnIt = point.sub(feet).Magnitude <= Studs.OnLine;
		if (
			!isOnIt &&
			!canWalkStraight({ ...this.client.profile(), clearance: 0.9 * this.client.profile().radius }, feet, point)
		)
			return false;
		this.setCorridor(corridor);
		return true;
	}

	private setCorridor(corridor: Corridor | undefined): void {
		this.corridor?.close();
		[this.corridor, this.checkAt] = [corridor, 0];
	}

	private dropRequest(): void {
		const { node } = this.client;
		if (node.request) node.request.onAnswer = undefined;
		node.request = undefined;
	}
}
