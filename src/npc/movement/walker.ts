// Walks a body towards a goal, one step at a time. It carries out its navigator's orders.
// The nodes that walk each decide on the goal, and on what an arrival or a failure means.
import { INTERRUPTED } from "../../core/errors";
import { reportFault } from "../../core/owner";
import { Slot } from "../../core/state";
import { TaskRun } from "../../nodes/leaves/task/task-run";
import type { Location } from "../body/body";
import type { ReadGoal } from "../goal";
import { Navigator, Order } from "../navigation/navigator";
import { JUMPING_SPEED } from "../navigation/profile";
import type { NpcTask } from "../npc-task";
import { flatDistance, heading } from "../vectors";
import { hasArrived, measureGap, withinOf, wouldArrive } from "./arrival";
import { Obstructions } from "./obstructions";
import { Pilot, STEP_SECONDS } from "./pilot";
import type { WalkSettings } from "./walk-options";

/** The time between steps while it is near a goal that moves, or faces one. */
export const QUICK_STEP_SECONDS = 0.1;
/** A goal whose height has changed this recently is in mid-jump, and is not given up. */
const SETTLE_SECONDS = 0.3;

export type WalkFailure = "no path" | "stuck" | "the place is taken" | `the link "${string}" failed`;

export class Walker {
	readonly pilot: Pilot;
	/** Seconds until the next step is wanted. */
	nextStep = 0;
	readonly obstructions: Obstructions;
	navigator: Navigator;
	private link?: { readonly label: string; readonly run: TaskRun };
	private isReleased = false;
	private lastGoal?: Vector3;
	private goalMovedAt = -math.huge;
	private goalRoseAt = -math.huge;

	constructor(
		private readonly npcTask: NpcTask<unknown>,
		readonly settings: WalkSettings,
	) {
		this.pilot = new Pilot(npcTask, settings);
		this.obstructions = new Obstructions(this.pilot);
		this.navigator = new Navigator(this.pilot);
	}

	describe(): string | undefined {
		const [{ heldBy }, { blocker }] = [this.pilot, this.obstructions];
		if (this.link) return `at the link "${this.link.label}"`;
		if (heldBy !== undefined) return `waiting: ${heldBy}`;
		if (blocker !== undefined) return `waiting behind ${blocker}`;
		return this.settings.path ? this.navigator.describe() : "straight ahead";
	}

	/** Begins a step. Returns false if the body is dead. */
	update(dt: number): boolean {
		const { pilot, settings } = this;
		this.isReleased = false;
		const facing = settings.readFacing && this.read(settings.readFacing);
		if (!pilot.update(dt)) return false;
		if (pilot.wasDisplaced) this.noteDisplacement();
		if (settings.readFacing) pilot.mover.setAutoTurn(!facing);
		if (facing) pilot.body.turnTo(facing.position);
		this.nextStep = facing ? QUICK_STEP_SECONDS : STEP_SECONDS;
		this.obstructions.update(dt, this.navigator.isClimbing());
		return true;
	}

	/** Reads a goal. That may call a user's function, and if the walk is halted or paused meanwhile, this ends the step. */
	read(readGoal: ReadGoal): Location | undefined {
		const goal = readGoal(this.npcTask.board, this.npcTask.agent);
		return this.isReleased ? error(INTERRUPTED) : goal;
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
		if (studs > 0 && pilot.isMoving() && this.obstructions.blocker === undefined) this.stepAfter(studs);
		return outcome;
	}

	/** Gives this step's order. It has "arrived" only if it has walked into the goal, and can get no nearer. */
	approach(goal: Location, needsWholePath = false): "arrived" | WalkFailure | undefined {
		const { pilot, obstructions, settings } = this;
		this.watchGoal(goal);
		if (this.link) return this.followLink();
		if (pilot.heldBy !== undefined && !pilot.isAirborne()) {
			if (pilot.isHeld()) return undefined;
			this.noteDisplacement();
		}
		pilot.heldBy = undefined;
		if (obstructions.hasStalled && pilot.isHeld()) {
			if (!pilot.isAirborne()) pilot.stop();
			return undefined;
		}
		const verdict = obstructions.hasStalled ? obstructions.recover(goal) : undefined;
		if (verdict === "touches its goal") return "arrived";
		if (verdict === "stuck") return verdict;
		if (verdict === "taken" && needsWholePath) return "the place is taken";
		if (verdict === "needs a new path") this.navigator.distrustWay();
		if (obstructions.mustWait) pilot.stop();
		if (obstructions.mustWait || pilot.time < obstructions.sidestepUntil) return undefined;
		if (!settings.path) return this.obey(this.findDirectOrder(goal), goal);
		const isUseful = (last: Vector3): boolean => !needsWholePath || wouldArrive(pilot.body, last, goal, settings);
		return this.obey(this.navigator.steer(goal, isUseful), goal);
	}

	isAtLink(): boolean {
		return this.link !== undefined;
	}

	/** Forgets its way, before a walk to another goal. The body keeps moving, so that the next walk follows smoothly. */
	reset(): void {
		this.navigator.suspend();
		this.navigator.dropRequest();
		this.navigator = new Navigator(this.pilot);
		[this.lastGoal, this.obstructions.blocker, this.obstructions.hasStalled] = [undefined, undefined, false];
	}

	release(isPause: boolean): void {
		this.navigator.suspend();
		this.pilot.release();
		// The scenery may change during a pause, so its way is checked again afterwards.
		this.noteDisplacement();
		this.isReleased = true;
		const { link, npcTask } = this;
		if (!link || isPause) return link?.run.followPause();
		[this.link, link.run.dropped] = [undefined, true];
		link.run.halt();
		// An error that no step got to see must not vanish with the halt.
		if (link.run.fault) reportFault(npcTask.state[Slot.Owner], { fault: link.run.fault, treeNode: npcTask.treeNode });
	}

	private noteDisplacement(): void {
		this.obstructions.sidestepUntil = 0;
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
		} else if (order.kind === "jump" && !this.obstructions.takeTurnToJump(order.point)) {
			pilot.stop();
			this.nextStep = QUICK_STEP_SECONDS;
		} else if (order.kind === "walk" || order.kind === "jump") {
			this.headFor(order.point);
			if (order.kind === "walk") return undefined;
			if (mover.jump()) navigator.finishAction();
			else this.nextStep = 0;
		} else if (order.kind === "wait") {
			pilot.coast();
		} else {
			pilot.stop();
		}
	}

	private headFor(point: Vector3): void {
		const { pilot, navigator } = this;
		const studs = flatDistance(pilot.feet, point) - (pilot.lead + pilot.mover.slack) / 2;
		if (pilot.speed > JUMPING_SPEED && studs > 0 && navigator.isNearJump()) {
			pilot.drive(heading(pilot.feet, point).mul(JUMPING_SPEED));
			this.nextStep = 0;
			return;
		}
		pilot.moveTo(point);
		// On a path it soon passes a corner that it is at. Elsewhere it may stay that near for long, as it does in a climb.
		const isAtCorner = navigator.corners() !== undefined && !navigator.isClimbing();
		this.stepAfter(studs > 0 || isAtCorner ? studs : pilot.speed * QUICK_STEP_SECONDS);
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
		const { fault } = run;
		run.fault = undefined;
		if (fault) error(fault);
		this.nextStep = run.result === undefined ? QUICK_STEP_SECONDS : 0;
		if (run.result === undefined) return undefined;
		this.link = undefined;
		if (run.result === "failure") return `the link "${label}" failed`;
		this.navigator.finishAction();
	}
}
