// How a walk's goal is moving.
import { locateBody, Location } from "../body/body";
import { locate } from "../goal";
import { Seconds, Speed } from "../tuning";
import { flatDistance, isFinite, raise } from "../vectors";

/** A goal that has moved this far, and this part of the way to it, more than it could have run, is another goal. */
const [LEAP_STUDS, LEAP_PART] = [8, 0.25];
const FASTEST_RUN = 40;
/** A player's position comes unevenly, so each step changes the velocity by only this part of what it shows. */
const SMOOTHING = 0.6;
/** A rig that jumps without a pause is back on its floor this often. */
const JUMP_SECONDS = 0.6;

interface Reading {
	readonly location: Location;
	readonly readAt: number;
	readonly checkedAt: number;
}

/** The latest reading of each goal. Its values are weak, so it keeps no body alive. */
const readings = setmetatable(new Map<Instance, Reading>(), { __mode: "kv" });

function readForCrowd(place: Instance, key?: string | number): Reading | undefined {
	const known = readings.get(place);
	if (known?.readAt === time()) return known;
	const body = known?.location.body;
	const isTrusted = body?.instance === place && math.abs(time() - known!.checkedAt) < Seconds.Step - Seconds.Frame;
	const quick = isTrusted ? locateBody(body) : undefined;
	const location = quick && isFinite(quick.position) ? quick : locate(place, key);
	const reading = location && { location, readAt: time(), checkedAt: isTrusted ? known!.checkedAt : time() };
	if (reading) readings.set(place, reading);
	return reading;
}

export class GoalWatch {
	velocity = Vector3.zero;
	/** When it last moved at all, and when it last moved up or down. */
	movedAt = -math.huge;
	roseAt = -math.huge;
	private last?: { readonly position: Vector3; readonly at: number };
	/** Its least height since `since`, and in the `JUMP_SECONDS` before that. */
	private lowest = { latest: math.huge, earlier: math.huge, since: -math.huge };
	/** It is held here, so that what a crowd does cannot depend on when garbage is collected. */
	private reading?: Reading;

	/** As `locate`, but a crowd that has one goal reads it once in a frame, and asks less often whether it is in the game. */
	readonly locate = (place: unknown, key?: string | number): Location | undefined => {
		if (!typeIs(place, "Instance")) return locate(place, key);
		this.reading = readForCrowd(place, key);
		return this.reading?.location;
	};

	/**
	 * Returns whether the goal has leapt, so that a route to where it was is of no use. A new goal is taken to move with the walker's
	 * floor, at `drift`, since a walker that steered against a ship would walk off it.
	 */
	update({ position }: Location, feet: Vector3, drift: Vector3): boolean {
		const { last, lowest } = this;
		this.last = { position, at: time() };
		if (!last || time() - lowest.since >= JUMP_SECONDS)
			this.lowest = { latest: position.Y, earlier: last ? lowest.latest : math.huge, since: time() };
		else lowest.latest = math.min(lowest.latest, position.Y);
		if (!last || position === last.position) {
			this.velocity = !last ? drift : time() - this.movedAt < Seconds.QuickStep ? this.velocity : Vector3.zero;
			return false;
		}
		const [shift, dt] = [position.sub(last.position), math.max(time() - last.at, Seconds.Frame)];
		if (shift.Magnitude > 0.05) this.movedAt = time();
		if (math.abs(shift.Y) > 0.2) this.roseAt = time();
		const hasLeapt =
			shift.Magnitude > math.max(LEAP_STUDS, LEAP_PART * flatDistance(feet, position)) + FASTEST_RUN * dt;
		const isTeleported = hasLeapt || shift.Magnitude > Speed.FastestGoal * dt;
		this.velocity = isTeleported ? Vector3.zero : this.velocity.Lerp(shift.div(dt), SMOOTHING);
		return hasLeapt;
	}

	/** Returns the goal as near to that height as it has lately been, from above. That leaves out its jumps. */
	lowerTowards(goal: Location, height: number): Location {
		const studs = goal.position.Y - math.max(height, math.min(this.lowest.latest, this.lowest.earlier));
		return this.last && studs > 0 ? { ...goal, position: raise(goal.position, -studs) } : goal;
	}

	isNew(): boolean {
		return this.last === undefined;
	}

	forget(): void {
		[this.last, this.velocity, this.movedAt, this.roseAt] = [undefined, Vector3.zero, -math.huge, -math.huge];
		this.reading = undefined;
	}
}
