// Walks a body towards a goal, one step at a time. It carries out its navigator's orders, and deals with what gets in the
// way. The nodes that walk each decide on the goal, and on what an arrival or a failure means.
import { Slot } from "../../core/state";
import { TaskRun } from "../../nodes/leaves/task/task-run";
import type { Location } from "../body/body";
import { canJumpAhead, canWalkStraight } from "../navigation/ground";
import { Navigator, Order } from "../navigation/navigator";
import type { NpcTask } from "../npc-task";
import { findCharacterAt } from "../scenery";
import { flatDistance, flatten, heading, rotate } from "../vectors";
import { hasArrived, measureGap, withinOf, wouldArrive } from "./arrival";
import { Pilot, STEP_SECONDS } from "./pilot";
import { StallDetector } from "./stall-detector";
import type { WalkSettings } from "./walk-options";

/** The time between steps while it is near a goal that moves, or faces one. */
export const QUICK_STEP_SECONDS = 0.1;
/** It gives up at this stall against the scenery. Until then it tries a jump and a new path, in turn. */
const MAX_STALLS = 4;
/** Behind a character it tries each side, and then waits, with another try at every so many stalls. */
const [SIDESTEPS, STALLS_PER_SIDESTEP] = [2, 4];
const SIDESTEP_RADIANS = math.rad(80);
/** A goal whose height has changed this recently is in mid-jump, and is not given up. */
const SETTLE_SECONDS = 0.3;

export type WalkFailure = "no path" | "stuck" | `the link "${string}" failed`;

export class Walker {
	readonly pilot: Pilot;
	/** Seconds until the next step is wanted. */
	nextStep = 0;
	/** Whether the latest step found that the body is not getting anywhere. */
	hasStalled = false;
	navigator: Navigator;
	private readonly stalls = new StallDetector();
	/** The character that it is waiting behind. */
	private blocker?: string;
	private direction = Vector3.xAxis;
	private sidestepUntil = 0;
	private link?: { readonly label: string; readonly run: TaskRun };
	private lastGoal?: Vector3;
	private goalMovedAt = -math.huge;
	private goalRoseAt = -math.huge;

	constructor(
		private readonly npcTask: NpcTask<unknown>,
		readonly settings: WalkSettings,
	) {
		this.pilot = new Pilot(npcTask, settings);
		this.navigator = new Navigator(this.pilot);
	}

	describe(): string | undefined {
		const { hold } = this.pilot;
		if (this.link) return `at the link "${this.link.label}"`;
		if (hold !== undefined) return `waiting: ${hold}`;
		if (this.blocker !== undefined) return `waiting behind ${this.blocker}`;
		return this.settings.path ? this.navigator.describe() : "straight ahead";
	}

	/** Begins a step. Returns false if the body is dead. */
	update(dt: number): boolean {
		const { pilot, npcTask } = this;
		const facing = this.settings.readFacing?.(npcTask.board, npcTask.agent);
		if (!pilot.update(dt)) return false;
		if (pilot.wasDisplaced) this.noteDisplacement();
		if (facing) pilot.body.turnTo(facing.position);
		this.nextStep = facing ? QUICK_STEP_SECONDS : STEP_SECONDS;

		const moved = this.navigator.isClimbing() || pilot.mover.flies ? pilot.moved : flatten(pilot.moved);
		const hasStalled = dt > 0 ? this.stalls.add(moved.Magnitude, pilot.expectedStuds, dt) : undefined;
		this.hasStalled = hasStalled === true;
		if (hasStalled === false) this.blocker = undefined;
		return true;
	}

	gapTo(goal: Location): number {
		return measureGap(this.pilot.location, goal, this.settings);
	}

	/** Brings the next step forward to when the body will have gone that far. */
	stepAfter(studs: number): void {
		this.nextStep = math.clamp(studs / math.max(this.pilot.speed, 0.01), 0, this.nextStep);
	}

	/** Walks until it has arrived. With `needsWholePath` it fails at once, rather than going as near as it can. */
	goTo(goal: Location, needsWholePath: boolean): "arrived" | WalkFailure | undefined {
		const { pilot, settings } = this;
		if (!this.link && hasArrived(pilot.location, goal, settings)) return "arrived";
		const studs = this.gapTo(goal) - withinOf(pilot.body, settings);
		const outcome = this.approach(goal, needsWholePath);
		if (studs > 0 && pilot.isMoving() && this.blocker === undefined) this.stepAfter(studs);
		return outcome;
	}

	/** Gives this step's order. It has "arrived" only if it has walked into the goal, and can get no nearer. */
	approach(goal: Location, needsWholePath = false): "arrived" | WalkFailure | undefined {
		const { pilot } = this;
		this.watchGoal(goal);
		if (this.link) return this.followLink();
		if (pilot.hold !== undefined && !pilot.isAirborne()) {
			if (pilot.isHeld()) return undefined;
			this.noteDisplacement();
		}
		pilot.hold = undefined;
		const outcome = this.hasStalled ? this.recover(goal) : undefined;
		if (outcome !== undefined || pilot.hold !== undefined || pilot.time < this.sidestepUntil) return outcome;
		if (!this.settings.path) return this.obey(this.findDirectOrder(goal), goal);
		return this.obey(
			this.navigator.steer(
				goal,
				needsWholePath ? (last) => wouldArrive(pilot.body, last, goal, this.settings) : undefined,
			),
			goal,
		);
	}

	isAtLink(): boolean {
		return this.link !== undefined;
	}

	/** Forgets its way, before a walk to another goal. The body keeps moving, so that the next walk follows smoothly. */
	reset(): void {
		this.navigator.suspend();
		this.navigator.dropRequest();
		this.navigator = new Navigator(this.pilot);
		[this.lastGoal, this.blocker, this.hasStalled] = [undefined, undefined, false];
	}

	release(isPause: boolean): void {
		this.navigator.suspend();
		this.pilot.release();
		if (isPause) return this.link?.run.followPause();
		if (this.link) this.link.run.dropped = true;
		this.link?.run.halt();
	}

	private noteDisplacement(): void {
		this.sidestepUntil = 0;
		this.navigator.noteDisplacement();
	}

	private watchGoal({ position }: Location): void {
		const { time, feet, speed } = this.pilot;
		const shift = position.sub(this.lastGoal ?? position);
		this.lastGoal = this.npcTask.goal = position;
		if (shift.Magnitude > 0.05) this.goalMovedAt = time;
		if (math.abs(shift.Y) > 0.2) this.goalRoseAt = time;
		// The nearer a moving goal is, the sooner the direction to it changes.
		if (time - this.goalMovedAt < 1)
			this.stepAfter(math.max(flatDistance(feet, position) / 8, speed * QUICK_STEP_SECONDS));
	}

	private findDirectOrder({ position }: Location): Order {
		const { pilot } = this;
		if (!pilot.isMoving()) {
			if (pilot.isHeld()) return { kind: "stop" };
			pilot.onNewWay();
		}
		return { kind: "walk", point: position };
	}

	private obey(order: Order, goal: Location): WalkFailure | undefined {
		const { pilot, navigator } = this;
		const { feet, mover } = pilot;
		// A walk that has failed still shows the path that took it as near as it could get.
		if (order.kind === "walk" || order.kind === "jump") this.npcTask.path = navigator.corners();
		if (pilot.isAirborne()) this.nextStep = math.min(this.nextStep, QUICK_STEP_SECONDS / 2);
		const isUnderGoal = !mover.flies && flatDistance(feet, goal.position) <= mover.slack + 0.01;
		if (order.kind === "no path" || (order.kind === "walk" && isUnderGoal && !navigator.corners())) {
			pilot.stop();
			if (pilot.time - this.goalRoseAt < SETTLE_SECONDS) return undefined;
			if (order.kind === "no path" || !this.settings.path) return "no path";
			navigator.distrustWay();
			this.nextStep = 0;
		} else if (order.kind === "stuck") {
			return order.kind;
		} else if (order.kind === "link") {
			this.beginLink(order.label, order.point);
		} else if (order.kind === "walk" || order.kind === "jump") {
			this.direction = heading(feet, order.point);
			pilot.moveTo(order.point);
			const studs = flatDistance(feet, order.point) - (pilot.lead + mover.slack) / 2;
			// It may stay this near to the point for long, as it does when it climbs or is in a crowd.
			this.stepAfter(
				studs > 0 || (navigator.corners() && !navigator.isClimbing()) ? studs : pilot.speed * QUICK_STEP_SECONDS,
			);
			if (order.kind === "walk") return undefined;
			if (mover.jump()) navigator.finishAction();
			else this.nextStep = 0;
		} else if (order.kind === "wait") {
			pilot.coast();
		} else {
			pilot.stop();
		}
	}

	/** Finds out why the body has stalled, and tries something else. */
	private recover(goal: Location): "arrived" | "stuck" | undefined {
		const { pilot } = this;
		const { body, location, feet } = pilot;
		if (pilot.isHeld()) {
			if (!pilot.isAirborne()) pilot.stop();
			return undefined;
		}
		const { coreRadius } = body.dimensions();
		const blocker = findCharacterAt(
			location.position.add(this.direction.mul(coreRadius)),
			1.25 * coreRadius + 0.5,
			body.instance,
		);
		if (blocker && blocker === goal.body?.instance) return "arrived";
		this.blocker = blocker?.Name;
		if (blocker) {
			const count = this.stalls.count("character", feet);
			if (count <= SIDESTEPS || count % STALLS_PER_SIDESTEP === 0) this.stepAside(count % 3 === 2 ? -1 : 1);
			return undefined;
		}
		const count = this.stalls.count("scenery", feet);
		if (count >= MAX_STALLS) return "stuck";
		pilot.forgetProfile();
		if (count % 2 === 1 && canJumpAhead(pilot.profile(), feet, this.direction)) pilot.mover.jump();
		else this.navigator.distrustWay();
	}

	/** Tries the given side first. Two walkers that meet head on both begin with their right, and so pass. */
	private stepAside(side: number): void {
		const { pilot } = this;
		const studs = 2 * pilot.body.dimensions().coreRadius + pilot.mover.slack + 0.5;
		for (const sign of [side, -side]) {
			const point = pilot.feet.add(rotate(this.direction, sign * SIDESTEP_RADIANS).mul(studs));
			if (!canWalkStraight(pilot.profile(), pilot.feet, point)) continue;
			pilot.moveTo(point);
			this.sidestepUntil = pilot.time + studs / pilot.speed;
			return;
		}
	}

	private beginLink(label: string, to: Vector3): void {
		const { treeNode, state } = this.npcTask;
		const { board, agent } = state[Slot.Owner];
		const handler = this.settings.links[label];
		this.pilot.stop();
		this.link = {
			label,
			run: new TaskRun({ treeNode, run: (_state, scope) => handler(board, agent, scope, to) }, state),
		};
		this.nextStep = 0;
		this.link.run.allowStart();
	}

	private followLink(): WalkFailure | undefined {
		const { label, run } = this.link!;
		run.followPause();
		run.failIfCancelled();
		if (run.fault) error(run.fault);
		this.nextStep = run.result === undefined ? QUICK_STEP_SECONDS : 0;
		if (run.result === undefined) return undefined;
		this.link = undefined;
		if (run.result === "failure") return `the link "${label}" failed`;
		this.navigator.finishAction();
	}
}
