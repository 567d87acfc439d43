// What one walk knows, and what the steps of all its states share. state.ts lists those states, and step.ts takes the step of each.
import { INTERRUPTED } from "../../core/errors";
import type { Goal } from "../../types";
import { Avoidance, Intent, Steering } from "../avoidance/avoidance";
import type { Neighbor, Peer } from "../avoidance/neighbors";
import type { Location } from "../body/body";
import { locate, locateGoal } from "../goal";
import type { Profile } from "../navigation/profile";
import { Router, RouterClient } from "../navigation/router";
import type { NpcTask } from "../npc-task";
import { Seconds, Studs } from "../tuning";
import { noteWay } from "../unreached";
import { flatten, raise } from "../vectors";
import { measureGap, wouldArrive } from "./arrival";
import { BodyControl } from "./body-control";
import { GoalWatch } from "./goal-watch";
import type { Remedies } from "./memory";
import type { WalkSettings } from "./options";
import { Progress } from "./progress";
import { FALLING, hasDeadline, isCrossing, PLANNING, RESTING, WalkState } from "./state";

/** A body that is above its floor comes down by no more than this for each stud that it goes. */
const STEEPEST_SINK = 0.5;

/** "arrived", or why it cannot get there. Nil while it is on its way. */
export type Outcome = string | undefined;

/** What changes its state from outside the step of that state. */
interface Handlers {
	/** Another walker asks it to give way. */
	readonly onAsked: (walker: Walker, asker: Neighbor) => void;
	/** It has taken its body, at its start or after a pause. */
	readonly onTaken: (walker: Walker) => void;
	readonly onObserved: (walker: Walker) => void;
}

export class Walker implements RouterClient {
	state = RESTING;
	/** Seconds until the next step is wanted. */
	nextStep = 0;
	/** What was last in its way, as the reason for giving up. */
	obstacle?: string;
	/** Where `goTo` was last told to go. */
	goal?: Location;
	/** The end of the last jump or climb that it missed. */
	missedAt?: Vector3;
	/** The rank that it has for a while, because it had no room to give way. */
	precedence?: { readonly rank: number; readonly endsAt: number };
	remedies: Remedies = { count: 0, triedAt: -math.huge, searchedAt: -math.huge };
	readonly control: BodyControl;
	readonly router = new Router(this);
	readonly avoidance: Avoidance;
	readonly goalWatch = new GoalWatch();
	readonly progress: Progress;
	readonly wake = (): void => this.node.wake();
	readonly peer: Peer;
	/** Counts its releases, so that a step can tell whether one came while a user's function was running. */
	private releases = 0;

	constructor(
		readonly node: NpcTask<unknown>,
		readonly settings: WalkSettings,
		private readonly handlers: Handlers,
	) {
		this.peer = {
			wish: Vector3.zero,
			rank: math.huge,
			progressAt: -math.huge,
			within: settings.within,
			listBarriers: () => this.router.barriers.list(),
			askToGiveWay: (asker: Neighbor) => handlers.onAsked(this, asker),
		};
		this.control = new BodyControl(node, settings, (direction) => this.avoidance.isClear(direction, 1));
		this.progress = new Progress(this.control.seen);
		this.avoidance = new Avoidance(node.body, this.peer);
	}

	feet(): Vector3 {
		return this.control.seen.feet;
	}

	profile(): Profile {
		return this.control.profile();
	}

	wouldArrive(point: Vector3, goal: Location): boolean {
		return wouldArrive(this.control.body, point, goal, this.settings);
	}

	noteWay(goal: Location, isFound: boolean): void {
		noteWay(this.control.body, goal, isFound);
	}

	gapTo(goal: Location): number {
		return measureGap(this.control.seen.location, goal, this.settings);
	}

	/** Whether it is in a jump, a climb or a link, which it finishes whatever becomes of its goal. */
	isCommitted(): boolean {
		return isCrossing(this.state) || this.state.is === "at a link";
	}

	/** Whether it is inside another, or on top of one, where a walk must not end if it can go on. */
	isEntangled(): boolean {
		return this.avoidance.isSlipping() || (this.control.seen.isPerched && this.avoidance.findUnderfoot() !== undefined);
	}

	/** Reads a goal. That may call a user's function, and if the walk is halted or paused meanwhile, this ends the step. */
	read(goal: Goal): Location | undefined {
		const { node, releases } = this;
		// The first step comes straight after a tick, which may have moved the goal since others read it.
		const location = locateGoal(
			goal,
			node.board,
			node.agent,
			this.control.seen.dt > 0 ? this.goalWatch.locate : locate,
		);
		return releases === this.releases ? location : error(INTERRUPTED);
	}

	/** Begins a step. Returns false if the body is dead. */
	observe(): boolean {
		const { control, settings, node, releases } = this;
		const facing = settings.facing === undefined ? undefined : this.read(settings.facing);
		const limit = settings.readSpeed(node.board, node.agent);
		if (releases !== this.releases) error(INTERRUPTED);
		const isFirst = !control.hasTaken();
		if (isFirst) {
			control.take();
			this.avoidance.enter();
		}
		if (!control.observe(limit)) return false;
		if (isFirst) this.handlers.onTaken(this);
		this.nextStep = facing ? Seconds.QuickStep : Seconds.Step;
		this.handlers.onObserved(this);
		if (!control.isDriving()) return true;
		this.avoidance.update(this.feet());
		if (control.seen.isPerched) control.seen.findFloor(this.avoidance.findUnderfoot()?.y);
		if (settings.facing !== undefined) control.driver.setAutoTurn(!facing);
		if (facing) control.body.turnTo(facing.position);
		return true;
	}

	/** Notes where the goal is, and drops a route that is for a goal which is no longer there. */
	watch(goal: Location): void {
		const { goalWatch, node } = this;
		[node.goal, this.peer.goal] = [goal.position, goal.body ?? goal.position];
		this.avoidance.noteGoal(goal);
		const isNew = goalWatch.isNew();
		if (goalWatch.update(goal, this.feet(), this.control.seen.drift) && !this.isCommitted()) {
			this.router.reset();
			this.progress.restart();
		}
		// Until it has seen the goal twice, it cannot tell a conveyor from a ship.
		if (isNew && this.control.seen.drift !== Vector3.zero) this.stepWithin(Seconds.QuickStep / 2);
		this.progress.noteGoal(goal.position);
	}

	/** Returns a function that locates a point which the walk has chosen for itself. On a ship, the point moves with the deck. */
	pin(position: Vector3): () => Location {
		const deck =
			this.control.seen.drift === Vector3.zero ? undefined : this.profile().filter.floor(position, 1, 1)?.Instance;
		const offset = deck?.CFrame.PointToObjectSpace(position);
		return () => ({ position: deck ? deck.CFrame.mul(offset!) : position, drop: 0 });
	}

	/** How its floor carries it, as seen from its goal. On a ship the goal drifts too. */
	findDrift(): Vector3 {
		const { drift } = this.control.seen;
		return drift.sub(this.goalWatch.velocity).Magnitude < 0.3 * drift.Magnitude ? Vector3.zero : drift;
	}

	/** Gives the order that comes nearest to the intent, and is safe. It goes up or down towards `aim`, or else with the floor. */
	steer(intent: Intent, aim?: Vector3, drift = this.findDrift()): Steering {
		const { control, avoidance } = this;
		const { seen } = control;
		const steering = avoidance.steer(this.profile(), seen.feet, intent);
		const level = flatten(steering.velocity);
		const rise = control.body.hasHumanoid || level === Vector3.zero ? 0 : this.findRise(steering.velocity, aim);
		const velocity = rise === 0 ? level : raise(level.Unit, rise).Unit.mul(level.Magnitude);
		control.move(velocity, intent.studs * math.sqrt(1 + rise ** 2), drift);
		// One that is pressing on a wall or a bank must not tell those behind it that it is leaving.
		avoidance.announce(seen.stoppedAt === time() ? Vector3.zero : level);
		this.peer.wish = intent.direction;
		if (seen.isAirborne) this.stepWithin(Seconds.QuickStep / 2);
		else if (!steering.isFree || seen.isSlippery) this.stepWithin(Seconds.QuickStep);
		return steering;
	}

	/** Returns how much a body with no Humanoid is to rise for each stud. One that has been lifted over something comes down again. */
	private findRise(velocity: Vector3, aim: Vector3 | undefined): number {
		const { feet, lift, speed } = this.control.seen;
		const way = aim?.sub(feet) ?? velocity;
		const run = math.max(flatten(way).Magnitude, 0.01);
		// On its way up stairs a long body rests on its nose, and would have to rise again by as much as it sank.
		const sinkStuds = aim && way.Y > Studs.OnLine ? run : math.min(aim ? run : math.huge, 1.5 * speed * Seconds.Step);
		return way.Y / run - math.min(lift / sinkStuds, STEEPEST_SINK);
	}

	/** Stands still, in that state. On a conveyor that may take a `velocity`. */
	stand(state: WalkState, velocity = Vector3.zero): void {
		const { control, peer } = this;
		this.state = state;
		[peer.wish, peer.otherEnd, peer.isInRing] = [Vector3.zero, undefined, false];
		if (state.is === "falling") this.stepWithin(Seconds.QuickStep / 2);
		if (!control.isDriving()) return;
		control.move(velocity, 0);
		this.avoidance.announce(Vector3.zero);
		// With no order, a climber would hang where it is.
		if (control.seen.footing === "climbing") control.driver.letGo();
	}

	/** Stands still, unless something has interrupted it. */
	rest(velocity?: Vector3): void {
		const { state } = this;
		if (state.is === "held" || state.is === "falling") this.stand(state);
		else this.stand(RESTING, velocity);
	}

	stepWithin(seconds: number): void {
		this.nextStep = math.clamp(seconds, 0, this.nextStep);
	}

	noteSetback(): void {
		this.progress.noteSetback();
	}

	/** Its route has led nowhere. With `keepsGoing`, it stays on that until it has another. */
	planAgain(keepsGoing = false): void {
		this.noteSetback();
		this.control.reviewSoon();
		this.router.replace(keepsGoing);
	}

	/** Forgets its way, before a walk to another goal. The body keeps moving, so that the next walk follows smoothly. */
	reset(keepsDeadline = false): void {
		this.router.reset();
		this.goalWatch.forget();
		this.progress.forgetSetbacks();
		if (!keepsDeadline) this.progress.restart();
		this.obstacle = undefined;
		if (hasDeadline(this.state) && this.state !== FALLING) this.state = PLANNING;
	}

	release(isPause: boolean): void {
		const { state } = this;
		this.releases += 1;
		this.router.suspend();
		this.avoidance.leave();
		this.control.release(state.is === "jumping" && state.to.action === "jump" ? state.to.position : undefined);
		this.goalWatch.forget();
		if (state.is === "at a link" && isPause) return state.link.followPause();
		this.state = RESTING;
		if (state.is === "at a link") state.link.halt();
	}
}
