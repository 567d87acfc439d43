// flee: walks until it is a distance from its goal. It takes the best straight way out for a short leg at a time. With none,
// it looks for a path that does not pass the threat, and fails if there is none of those either.
import { define } from "../core/definition";
import type { Definition } from "../core/program";
import type { MoveOptions, Goal, PerAgent } from "../types";
import { locateBody, Location } from "./body/body";
import { checkGoal, locateGoal } from "./goal";
import { findFurthest, floorUnder } from "./navigation/ground";
import { findDrop, lastOf, Route } from "./navigation/route";
import type { Demand } from "./navigation/router";
import { Activity, buildNpcTask, NpcTask, NpcTaskKind } from "./npc-task";
import { AMOUNT, describeFixed, valueReader } from "./per-npc";
import { Seconds, Studs } from "./tuning";
import { flatDistance, fractionAlong, heading, raise, rotate } from "./vectors";
import { measureGap } from "./walk/arrival";
import { walkOptionsReader, WalkSettings } from "./walk/options";
import { comeToRest } from "./walk/seats";
import { goTo } from "./walk/step";
import { createWalk } from "./walk/walk";
import type { Walker } from "./walk/walker";

/** The directions of straight legs, in degrees from straight away from the threat. None leads past it. */
const TURNS = [0, 25, -25, 50, -50, 75, -75, 100, -100];
/** The directions from the threat in which a path's end is looked for. */
const PATH_TURNS = [0, 60, -60, 120, -120, 180];
const LEG_STUDS = 20;
/** A straight leg must lead this much further from the threat than any before it. A path is for more than that. */
const [LEAST_GAIN, LEAST_PATH_GAIN] = [1, 6];
/** A path comes no nearer to the threat than this, or than most of the distance that the walker has now, unless a wall is between. */
const SAFE_STUDS = 6;
/** It jumps down from a balcony, but not off a cliff or a bridge. */
const DEEPEST_DROP = 16;
/** It remembers this many legs. Two places that are nearer to each other than this are the same. */
const [MOST_TRIED, SAME_STUDS] = [64, 4];

interface Leg {
	readonly locate: () => Location;
	readonly demand: Demand;
	/** Where the threat was. */
	readonly threat: Vector3;
}

class Flight {
	private leg?: Leg;
	/** Its latest legs. It takes none twice while the threat is where it was, or it would run to and fro between two threats. */
	private readonly tried = new Array<{ readonly position: Vector3; readonly threat: Vector3 }>();
	/** How many paths it has tried since it last got somewhere. */
	private triedPaths = 0;
	/** The game may have opened a door just before, which the navmesh does not know of yet. So it tries twice. */
	private readonly doubtsUntil = time() + Seconds.NavmeshLag;
	private waitsUntil = 0;

	constructor(private readonly distance: number) {}

	/** Returns why it cannot get away, or nil while it is getting away. */
	step(walker: Walker, threat: Vector3): string | undefined {
		const { state } = walker;
		const hasTurned = this.leg && this.leg.demand.accepts && flatDistance(this.leg.threat, threat) > SAFE_STUDS;
		if (walker.control.seen.wasDisplaced) this.startOver();
		else if (hasTurned && !walker.isCommitted()) [this.leg, this.triedPaths] = [undefined, 0];
		for (;;) {
			if (!this.leg && (state.is === "held" || state.is === "falling" || time() < this.waitsUntil)) {
				walker.rest();
				return undefined;
			}
			if (!this.leg) walker.reset(true);
			this.leg ??= this.findStraightLeg(walker, threat) ?? this.findPathLeg(walker, threat);
			if (!this.leg) {
				if (this.waitsUntil > 0 || time() >= this.doubtsUntil || !walker.settings.path) return "cornered";
				this.startOver();
				this.waitsUntil = this.doubtsUntil;
				continue;
			}
			const outcome = goTo(walker, this.leg.locate(), this.leg.demand);
			if (outcome === undefined) return undefined;
			if (outcome === "arrived") this.triedPaths = 0;
			else if (outcome !== "no path") return `cornered: ${outcome}`;
			this.leg = undefined;
		}
	}

	private startOver(): void {
		[this.leg, this.triedPaths] = [undefined, 0];
		this.tried.clear();
	}

	private hasTried(position: Vector3, threat: Vector3): boolean {
		const isSame = (a: Vector3, b: Vector3): boolean => a.sub(b).Magnitude < SAME_STUDS;
		return this.tried.some((leg) => isSame(leg.position, position) && isSame(leg.threat, threat));
	}

	private createLeg(walker: Walker, position: Vector3, threat: Vector3, demand: Demand): Leg {
		if (this.tried.unshift({ position, threat }) > MOST_TRIED) this.tried.pop();
		return { locate: walker.pin(position), demand, threat };
	}

	/** Returns the leg that ends furthest from the threat. A walk stops `within` short of that end. */
	private findStraightLeg(walker: Walker, threat: Vector3): Leg | undefined {
		const [feet, profile, { within }] = [walker.feet(), walker.profile(), walker.settings];
		const away = heading(threat, feet);
		let best: Vector3 | undefined;
		let furthest = flatDistance(feet, threat) + LEAST_GAIN;
		for (const turn of this.triedPaths > 0 ? [] : TURNS) {
			const direction = rotate(away, math.rad(turn));
			// Even a whole leg in this direction, or in any later one, would be no better.
			if (flatDistance(feet.add(direction.mul(LEG_STUDS - within)), threat) <= furthest) break;
			const position = walker.control.flies
				? feet.add(direction.mul(LEG_STUDS))
				: findFurthest(profile, feet, direction, LEG_STUDS, profile.clearance);
			const studs = flatDistance(position.sub(direction.mul(within)), threat);
			if (flatDistance(feet, position) > within + LEAST_GAIN && studs > furthest && !this.hasTried(position, threat))
				[best, furthest] = [position, studs];
		}
		return best && this.createLeg(walker, best, threat, { needsWhole: true });
	}

	/** The path need not get to its point, so long as it ends well away from the threat. */
	private findPathLeg(walker: Walker, threat: Vector3): Leg | undefined {
		// A path stays where it is while a ship sails on, and so would lead overboard.
		const isCarried = walker.control.seen.drift !== Vector3.zero;
		if (!walker.settings.path || isCarried || this.triedPaths === PATH_TURNS.size()) return undefined;
		const [feet, { filter, height }] = [walker.feet(), walker.profile()];
		const gap = flatDistance(feet, threat);
		const direction = rotate(heading(threat, feet), math.rad(PATH_TURNS[this.triedPaths++]));
		const point = new Vector3(threat.X, feet.Y, threat.Z).add(
			direction.mul(this.distance + 2 * walker.settings.within),
		);
		const isSafe = (from: Vector3, to: Vector3): boolean => {
			const nearest = raise(from.Lerp(to, fractionAlong(threat, from, to)), height / 2);
			return (
				flatDistance(nearest, threat) >= math.min(SAFE_STUDS, 0.8 * gap) ||
				math.abs(nearest.Y - threat.Y) > 2 * height ||
				filter.ray(threat, nearest.sub(threat)) !== undefined
			);
		};
		const accepts = (route: Route): boolean =>
			flatDistance(lastOf(route), threat) >= math.min(gap + LEAST_PATH_GAIN, this.distance) &&
			route.points.every((to, index) => index === 0 || isSafe(route.points[index - 1], to)) &&
			findDrop(route, DEEPEST_DROP) < 0;
		const position = floorUnder({ filter }, { position: raise(point, height - 1), drop: 0 });
		if (this.hasTried(position, threat)) return this.findPathLeg(walker, threat);
		return this.createLeg(walker, position, threat, { accepts, isRetry: true });
	}
}

function createFlight(npcTask: NpcTask<undefined>, goal: Goal, distance: number, settings: WalkSettings): Activity {
	const flight = new Flight(distance);
	return createWalk(npcTask, settings, (walker) => {
		const threat = walker.read(goal);
		if (!threat) return "success";
		const isAway = walker.gapTo(threat) >= distance && !walker.isCommitted();
		// Two that flee together may stay inside each other.
		const goesOn = walker.isEntangled() && walker.gapTo(threat) < distance + Studs.Near;
		if (isAway && !goesOn) return comeToRest(walker) ? undefined : "success";
		const problem = flight.step(walker, threat.position);
		if (problem !== undefined) return isAway ? "success" : npcTask.giveUp(problem);
		if (!walker.isCommitted() && !isAway) walker.stepWithin(walker.control.secondsFor(distance - walker.gapTo(threat)));
	});
}

export function flee(goal: Goal, distance: PerAgent<unknown, unknown>, options: MoveOptions = {}): Definition {
	const where = "bt.npc.flee";
	checkGoal(where, "the goal", goal);
	const readDistance = valueReader(where, "the distance", distance, AMOUNT);
	const readSettings = walkOptionsReader(where, options, []);
	const kind: NpcTaskKind<undefined> = {
		createMemory: () => undefined,
		begin: (npcTask) => {
			const { board, agent, body } = npcTask;
			const threat = locateGoal(goal, board, agent);
			if (!threat) return npcTask.fail("no goal");
			const [studs, settings] = [readDistance(board, agent), readSettings(board, agent)];
			if (measureGap(locateBody(body), threat, settings) >= studs) return "success";
			return npcTask.failUntilRetry() ?? createFlight(npcTask, goal, studs, settings);
		},
	};
	return define({
		kind: "flee",
		canRun: true,
		acts: true,
		detail: describeFixed(goal),
		build: (builder) => buildNpcTask(builder, kind),
	});
}
