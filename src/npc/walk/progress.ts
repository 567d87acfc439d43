// Whether a walk is getting nearer along its route. That is the one measure of being stuck.
import { Seconds, Studs } from "../tuning";
import type { Observer } from "./observer";

/** A new route may lead back to the same place, so nothing is progress that is near a setback, or this many seconds from it. */
const AFTER_SETBACK_SECONDS = 3;
/** A walk gives up when it has had this many setbacks or landings at places where it had one before. A place is a cell of the second size. */
const [MOST_REPEATS, PLACE_STUDS] = [6, 4];
/** A walker that has got along its route this recently is moving. That is more than a step. */
const MOVING_SECONDS = 0.5;

export class Progress {
	/** When it, or the walker that it waits for, last got nearer. */
	advancedAt = -math.huge;
	/** When the clock of its deadline was started: then, or at the end of a wait that was no fault of the walk. */
	private startedAt = time();
	/** How much of the time since then it has spent trying to walk. */
	stalledSeconds = 0;
	/** The same, but the progress of others does not count. */
	ownStalledSeconds = 0;
	/** For how long since its own progress it has waited for nobody who walks. Those who pass a walker that is stuck must not keep it waiting for ever. */
	private unqueuedSeconds = 0;
	/** How much nearer it must get, from where it is, for that to count. It rises as the walker loses ground. */
	private needed: number = Studs.Progress;
	private readonly setbackPlaces = new Set<Vector3>();
	private repeats = 0;
	/** Where its goal was when it began to count those. */
	private goalAt?: Vector3;
	private landedAt = -math.huge;
	/** Where its last setback was, until it has got away from there. */
	private setbackAt?: Vector3;
	/** Where and when it last got along its route. Steps to and fro round a corner each lead nearer to that, and do not count. */
	private movedTo?: Vector3;
	movedAt = time();

	constructor(private readonly seen: Pick<Observer, "feet" | "dt" | "speed" | "drift">) {}

	/** Adds a step in which it got `studs` nearer. A slow walker needs less to show that it is moving. */
	add(studs: number): void {
		const { feet, dt, drift } = this.seen;
		// A conveyor may take most of its speed away.
		const speed = math.max(this.seen.speed - drift.Magnitude, this.seen.speed / 4);
		const threshold = math.min(Studs.Progress, speed * Seconds.Step);
		this.needed -= studs;
		this.stalledSeconds += dt;
		this.ownStalledSeconds += dt;
		if (this.needed > Studs.Progress - threshold) return;
		if (this.movedTo && this.movedTo.sub(feet).Magnitude < 0.9 * threshold) return;
		[this.needed, this.movedTo, this.movedAt] = [Studs.Progress, feet, time()];
		if (this.setbackAt && this.setbackAt.sub(feet).Magnitude < math.min(Studs.Near, speed * AFTER_SETBACK_SECONDS))
			return;
		this.advance();
	}

	/** Adds a step in which it has stood, waiting for a path. */
	addPlanning(): void {
		this.ownStalledSeconds += this.seen.dt;
	}

	/** To be called in a step in which it waits for no other walker. */
	noteUnqueued(): void {
		if (!this.isMoving()) this.unqueuedSeconds += this.seen.dt;
	}

	/** Takes on the time for which an earlier walk was held up here. The deadline does not count that. */
	resumeStall(seconds: number): void {
		this.stalledSeconds = this.ownStalledSeconds = seconds;
	}

	/** Returns whether it has made progress since it last landed. */
	noteLanding(): boolean {
		const hasAdvanced = this.advancedAt >= this.landedAt;
		this.landedAt = time();
		// A pad or a trapdoor may send it back to the same place for ever.
		if (hasAdvanced) this.countRepeat();
		return hasAdvanced;
	}

	/** Counts progress that has no length, such as a jump or a link. */
	advance(): void {
		this.restart();
		[this.setbackAt, this.advancedAt] = [undefined, time()];
	}

	/** Whether it is getting along its route, even if it is too near to a setback for that to be progress. */
	isMoving(): boolean {
		return time() - this.movedAt < MOVING_SECONDS;
	}

	/** Takes on the progress of the walker that it waits for. Only times are passed on, so a ring of waiters makes none. */
	inherit(at: number): void {
		if (at <= this.advancedAt) return;
		[this.advancedAt, this.startedAt] = [at, math.max(this.startedAt, at)];
		this.stalledSeconds = math.min(this.stalledSeconds, time() - at);
	}

	/** Starts the clock again, for a wait that is no fault of the walk. */
	restart(): void {
		[this.startedAt, this.stalledSeconds, this.ownStalledSeconds, this.needed] = [time(), 0, 0, Studs.Progress];
		this.unqueuedSeconds = 0;
	}

	/** To be called when it has to leave a route. */
	noteSetback(): void {
		this.needed = Studs.Progress;
		if (this.setbackAt) return;
		this.setbackAt = this.seen.feet;
		this.countRepeat();
	}

	/** A goal that has moved by half of the way to it is a new one. One that only fidgets must not keep a walker going from door to door. */
	noteGoal(position: Vector3): void {
		if (this.goalAt && this.goalAt.sub(position).Magnitude <= this.seen.feet.sub(position).Magnitude / 2) return;
		this.goalAt = position;
		this.forgetSetbacks();
	}

	/** For a new goal. */
	forgetSetbacks(): void {
		this.setbackPlaces.clear();
		this.repeats = 0;
	}

	secondsOnClock(): number {
		return time() - this.startedAt;
	}

	isRepeating(): boolean {
		return this.repeats >= MOST_REPEATS;
	}

	hasRunOut(): boolean {
		// One that has just got free is given the time to get away from its setback.
		const isFree =
			this.isMoving() && this.setbackAt !== undefined && this.setbackAt.sub(this.seen.feet).Magnitude > Studs.Displaced;
		const seconds = math.max(this.secondsOnClock(), this.unqueuedSeconds);
		return seconds >= Seconds.GiveUp + (isFree ? AFTER_SETBACK_SECONDS : 0) || this.isRepeating();
	}

	private countRepeat(): void {
		const { X, Y, Z } = this.seen.feet;
		const place = new Vector3(X.idiv(PLACE_STUDS), math.round(Y), Z.idiv(PLACE_STUDS));
		if (this.setbackPlaces.has(place)) this.repeats += 1;
		this.setbackPlaces.add(place);
	}
}
