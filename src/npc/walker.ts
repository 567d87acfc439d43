// Walks a rig to a goal by pathfinding. It steers on every frame, so the tree's rate does not matter.
import type { Place, Scope } from "../types";
import type { NpcTask } from "./npc-task";
import { bodyOf, positionOf } from "./goal";
import { HumanoidMover } from "./humanoid-mover";
import { dropRequest, Request, requestPath } from "./planner";
import { StuckDetector } from "./stuck-detector";
import { flatDistance, flatten, isAlive, livingRigOf, Rig, usualPosition } from "./rig";
import { Route } from "./route";
import type { WalkSettings } from "./walk-options";
import { castAtScenery } from "./walls";

/** MoveTo stops about a stud short, so the next waypoint is given before that. */
const WAYPOINT_STUDS = 1.25;
const REPLAN_SECONDS = 0.25;
/** A goal gets a new path once it has moved this far, or this part of the way to it. */
const [DRIFT_STUDS, DRIFT_PART] = [2, 0.1];
/**
 * From its last waypoint on, the rig heads straight for a goal that has moved no further than this from the path's end.
 */
const LAST_LEG_STUDS = 8;
const HIGHEST_JUMP = 60;
/** How far below its root the rig looks for a floor when it leaves its path. */
const DEEPEST_STEP = 8;

export type WalkFailure = "no goal" | "no path" | "stuck" | "dead";

export interface Trip {
	readonly readGoal: () => Place | undefined;
	readonly hasArrived: (goal: Vector3) => boolean;
}

/** No path leads to a character in mid-air, so it is looked for where it will land. */
function groundedPosition(place: Place, position: Vector3): Vector3 {
	const target = livingRigOf(bodyOf(place));
	if (target?.humanoid.FloorMaterial !== Enum.Material.Air) return position;
	return (
		castAtScenery(position, new Vector3(0, -HIGHEST_JUMP, 0), [target.model])?.Position.add(Vector3.yAxis) ?? position
	);
}

export class Walker {
	private readonly rig: Rig;
	private readonly mover: HumanoidMover;
	private route?: Route;
	private request?: Request;
	private requestedAt = -math.huge;
	/** The goal as it was last read. */
	private goal!: { readonly place: Place; readonly position: Vector3 };
	private jumpedFor?: PathWaypoint;

	/** When the task ends, the rig is left standing and any path that is on its way is dropped. */
	constructor(
		npcTask: Pick<NpcTask<unknown>, "rig" | "beforePause" | "describe">,
		private readonly settings: WalkSettings,
		scope: Scope,
	) {
		const { rig, beforePause } = npcTask;
		this.rig = rig;
		npcTask.describe = () => this.describe();
		// A speed that the game has set since this walk began, such as a slow, outlasts a pause.
		const keepsSpeed = beforePause.gamesSpeed !== undefined && beforePause.gamesSpeed !== rig.humanoid.WalkSpeed;
		this.mover = new HumanoidMover(rig, keepsSpeed ? undefined : settings.speed);
		beforePause.gamesSpeed ??= this.mover.speedBefore;
		scope.add(() => {
			this.forgetPaths();
			this.mover.release();
		});
	}

	describe(): string | undefined {
		if (this.route) return `waypoint ${this.route.index + 1} of ${this.route.computed.waypoints.size()}`;
		return this.request && "waiting for a path";
	}

	standStill(): void {
		this.mover.standStill();
	}

	/**
	 * Yields until the rig has arrived, or returns why it cannot. The rig is left moving, so that another walk can follow
	 * smoothly.
	 */
	walk(trip: Trip): WalkFailure | undefined {
		const failure = this.followGoal(trip);
		this.forgetPaths();
		return failure;
	}

	private followGoal({ readGoal, hasArrived }: Trip): WalkFailure | undefined {
		const { humanoid, root } = this.rig;
		const stuckDetector = new StuckDetector(root.Position);
		let refusals = 0;
		for (let dt = 0; ; dt = task.wait()) {
			if (!isAlive(this.rig)) return "dead";
			const place = readGoal();
			const position = positionOf(place);
			if (!position) return "no goal";
			if (hasArrived(position)) return undefined;
			this.goal = { place: place!, position };

			const answer = this.request?.answer;
			if (answer !== undefined) {
				this.request = undefined;
				refusals = answer ? 0 : refusals + 1;
				// A goal that moves may be out of reach for only a moment, so a walk that is under way asks twice.
				if (refusals > (this.route ? 1 : 0)) return "no path";
				if (answer) {
					this.route?.close();
					this.route = new Route(answer, root.Position);
				}
			}
			if (!this.request && this.needsPath()) this.askForPath();

			const { route } = this;
			// A rig that stands while it waits for a path is not stuck, unless it asked for that path because it was stuck.
			if (!route || (!this.steer(route, dt) && this.request && !route.isBlocked)) {
				this.mover.observe();
				stuckDetector.restart(root.Position);
				continue;
			}
			const verdict = stuckDetector.check(root.Position, humanoid.WalkSpeed, dt);
			if (verdict === "give up") return "stuck";
			if (verdict === "try again") {
				route.isBlocked = true;
				if (this.settings.path?.AgentCanJump !== false) humanoid.Jump = true;
			}
		}
	}

	private needsPath(): boolean {
		if (!this.route) return true;
		if (os.clock() - this.requestedAt < REPLAN_SECONDS) return false;
		const [planned, { position }] = [this.route.computed.goal, this.goal];
		const allowed = math.max(DRIFT_STUDS, DRIFT_PART * flatDistance(this.rig.root.Position, position));
		return this.route.isBlocked || position.sub(planned).Magnitude > allowed;
	}

	private askForPath(): void {
		this.requestedAt = os.clock();
		this.request = requestPath(this.settings.path, () => [
			usualPosition(this.rig.humanoid, this.rig.root),
			groundedPosition(this.goal.place, this.goal.position),
		]);
	}

	/** Casts a ray for a floor one step ahead. Beyond the end of its path, the rig cannot assume that there is one. */
	private hasFloorTowards(point: Vector3, reach: number): boolean {
		const { model, humanoid, root } = this.rig;
		const offset = flatten(point.sub(root.Position));
		const ahead = offset.Magnitude > reach ? offset.Unit.mul(reach) : offset;
		return (
			castAtScenery(usualPosition(humanoid, root).add(ahead), new Vector3(0, -DEEPEST_STEP, 0), [model]) !== undefined
		);
	}

	/**
	 * Gives this frame's order. Returns false if the rig has come to the end of its path, and can go no further without
	 * another.
	 */
	private steer(route: Route, dt: number): boolean {
		const { humanoid, root } = this.rig;
		const reach = WAYPOINT_STUDS + humanoid.WalkSpeed * dt;
		const waypoint = route.advance(root.Position, reach);
		const { position } = this.goal;
		const isLastLeg = route.isAtLast() && flatDistance(route.computed.goal, position) <= LAST_LEG_STUDS;
		if (isLastLeg && this.hasFloorTowards(position, reach)) {
			this.mover.headFor(position);
		} else if (route.isFinished) {
			this.mover.standStill();
			return false;
		} else {
			this.mover.headFor(waypoint.Position);
		}

		const mustJump = waypoint.Action === Enum.PathWaypointAction.Jump && waypoint !== this.jumpedFor;
		if (mustJump && humanoid.FloorMaterial !== Enum.Material.Air) {
			humanoid.Jump = true;
			this.jumpedFor = waypoint;
		}
		return true;
	}

	private forgetPaths(): void {
		if (this.request) dropRequest(this.request);
		this.route?.close();
		this.request = this.route = undefined;
	}
}
