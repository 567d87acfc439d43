// Reads a walker's body into plain fields, once in each step. It asks the engine only for the CFrame on every step, and
// for the rest once a second, or when the body has not done as it was told.
import { Body, locateBody, Location } from "../body/body";
import type { Driver, Footing, Hold } from "../body/driver";
import { SKIN } from "../body/room";
import { Seconds, Speed, Studs } from "../tuning";
import { createRing, flatDistance, flatten, raise } from "../vectors";

/** A body that has no floor and has kept its height for this long hovers, or stands on an edge or a head. */
const HOVER_SECONDS = 0.15;
/** A body that has gone less than this part of the way that it was told to has been stopped. */
const STOPPED = 0.2;
const SLIPPERY_FRICTION = 0.1;
const [TRAIL_PLACES, TRAIL_STUDS] = [16, 0.75];

export class Observer {
	location!: Location;
	feet!: Vector3;
	/** How far a body with no Humanoid is above `feet`. A long one rests on stairs by its end. */
	lift = 0;
	look = Vector3.xAxis;
	/** The time since the last step, and how far it has moved in that. */
	dt = 0;
	moved = Vector3.zero;
	/** Its WalkSpeed, and the speed at which this walk may go. */
	topSpeed = 0;
	speed = 0;
	footing: Footing | Hold = "standing";
	/** The velocity of its floor. */
	drift = Vector3.zero;
	isSlippery = false;
	isAirborne = false;
	/** Whether it stands with no scenery under its middle: on an edge, or on another character. */
	isPerched = false;
	/** Whether something has teleported or thrown it since the last step. */
	wasDisplaced = false;
	/** When it last found that something had kept it from moving as it was told. */
	stoppedAt = -math.huge;
	/** Whether it has not done as it was told, and has been asked why. */
	wasReviewed = false;
	/** Makes the next step read what holds it and what it stands on, even if it has done as it was told. */
	isInDoubt = true;
	/** The last few places that it has walked through, the latest first. */
	readonly trail = new Array<Vector3>();
	private observedAt?: number;
	private reviewedAt = -math.huge;
	private healthReadAt = -math.huge;
	private roseAt = -math.huge;

	constructor(
		private readonly body: Body,
		private readonly driver: Driver,
		private readonly flies: boolean,
	) {}

	/** The next step is taken as the first. */
	forget(): void {
		[this.observedAt, this.isInDoubt, this.healthReadAt] = [undefined, true, -math.huge];
		this.trail.clear();
	}

	/** `order` is the velocity that it was last given, and `limit` the walk's `speed`. Returns false if it is dead. */
	observe(order: Vector3, limit: number | undefined): boolean {
		const { body, driver, observedAt } = this;
		const now = (this.observedAt = time());
		const { Position, LookVector } = driver.readFrame();
		this.dt = now - (observedAt ?? now);
		this.moved = observedAt === undefined ? Vector3.zero : Position.sub(this.location.position);
		[this.location, this.look] = [locateBody(body, Position), LookVector];
		const { dt, moved } = this;
		if (observedAt === undefined || math.abs(moved.Y) > 2 * dt) this.roseAt = now;
		if (moved.Dot(order) < STOPPED * order.Magnitude ** 2 * dt) this.stoppedAt = now;

		// On a slope it keeps its pace along the surface, but a fall is steeper than any slope.
		const [expected, level] = [flatten(order).add(this.drift).mul(dt), flatten(moved)];
		const stretch = level.Magnitude > math.abs(moved.Y) ? moved.Magnitude / level.Magnitude : 1;
		const isOnPace =
			!body.hasHumanoid ||
			(level.mul(stretch).sub(expected).Magnitude <= 0.2 * order.Magnitude * dt + 0.1 &&
				math.abs(moved.Y) <= level.Magnitude + 0.1);
		const isUsual = isOnPace && this.footing === "standing" && !this.isAirborne && !this.isPerched;
		const hasJumped =
			flatDistance(moved, expected) > Studs.Displaced + order.Magnitude * dt ||
			math.abs(moved.Y) > Studs.Displaced + order.Magnitude * dt;
		this.wasReviewed =
			body.hasHumanoid &&
			(this.isInDoubt ||
				hasJumped ||
				this.isAirborne ||
				// Orders for ice would throw it to and fro on any other floor.
				this.isSlippery ||
				(!isUsual && now - this.reviewedAt >= Seconds.QuickReview));
		const isQuick = this.wasReviewed || order === Vector3.zero;
		if (
			now - this.healthReadAt >= (isQuick ? Seconds.QuickReview : Seconds.Review) - Seconds.Frame ||
			observedAt === undefined
		) {
			if (!body.isAlive()) return false;
			[this.healthReadAt, this.topSpeed] = [now, driver.readTopSpeed()];
		}
		this.speed = math.min(limit ?? (body.hasHumanoid ? math.huge : Speed.Default), this.topSpeed);
		if (this.wasReviewed) this.review();
		const height = this.flies ? 0 : this.footing === "swimming" ? -Studs.Afloat : body.standingHeight();
		this.feet = raise(Position, -height);
		const mayBeLifted = !body.hasHumanoid && !this.flies && (this.isInDoubt || moved.Y !== 0 || this.lift > 0);
		this.isInDoubt = false;
		const floor = mayBeLifted ? body.walkingFilter().floor(this.feet, SKIN, Studs.Storey) : undefined;
		this.lift = floor && floor.Distance > 2 * SKIN ? floor.Distance - SKIN : 0;
		this.feet = raise(this.feet, -this.lift);

		const furthest = (math.max(order.Magnitude, this.speed) + this.drift.Magnitude) * dt + Studs.Displaced;
		this.wasDisplaced = level.Magnitude > furthest || math.abs(moved.Y) > furthest + (body.hasHumanoid ? 100 * dt : 0);
		if (
			this.flies ||
			this.wasDisplaced ||
			this.isAirborne ||
			this.footing !== "standing" ||
			this.drift !== Vector3.zero
		)
			this.trail.clear();
		else if (this.trail.isEmpty() || flatDistance(this.trail[0], this.feet) >= TRAIL_STUDS) this.extendTrail();
		return true;
	}

	/**
	 * One that is perched plans and steers from the floor that it will step onto: beneath it, or else beside it. `level` is the height
	 * of the feet of the one that it stands on, if any.
	 */
	findFloor(level: number | undefined): void {
		const [filter, { coreRadius, step }] = [this.body.walkingFilter(), this.body.dimensions()];
		const beside = createRing(8, coreRadius);
		for (const offset of level === undefined ? beside : [Vector3.zero, ...beside]) {
			const floor = filter.floor(this.feet.add(offset), step / 2, this.feet.Y - (level ?? this.feet.Y) + step);
			if (!floor) continue;
			this.feet = floor.Position;
			return;
		}
	}

	/** Steps to and fro are left out, or they would be retraced, and would crowd out the way that it came. */
	private extendTrail(): void {
		const { trail, feet } = this;
		let oldest = trail.size() - 1;
		while (oldest > 0 && trail[oldest].sub(feet).Magnitude >= 1.5 * TRAIL_STUDS) oldest -= 1;
		for (const _place of $range(1, oldest)) trail.shift();
		if (trail.unshift(feet) > TRAIL_PLACES) trail.pop();
	}

	/** Asks what holds it, and what it stands on. */
	private review(): void {
		const { body } = this;
		const footing = this.driver.readFooting();
		[this.reviewedAt, this.footing] = [time(), footing === "in the air" ? "standing" : footing];
		const reach = body.standingHeight() + body.dimensions().step / 2;
		const floor =
			this.footing === "standing"
				? body.walkingFilter().ray(this.location.position, new Vector3(0, -reach, 0))
				: undefined;
		// Its state says late that it has left a floor, and a ray may find one that it only passes over.
		const isOffFloor = footing === "in the air" || (footing === "standing" && !floor);
		this.isAirborne = isOffFloor && time() - this.roseAt < HOVER_SECONDS;
		this.isPerched = this.footing === "standing" && !floor && !this.isAirborne;
		this.drift = floor ? flatten(floor.Instance.AssemblyLinearVelocity) : Vector3.zero;
		this.isSlippery = floor !== undefined && isSlippery(floor);
	}
}

function isSlippery({ Material, Instance: part }: RaycastResult): boolean {
	const friction = (part.CustomPhysicalProperties as PhysicalProperties | undefined)?.Friction;
	return friction !== undefined
		? friction < SLIPPERY_FRICTION
		: Material === Enum.Material.Ice || Material === Enum.Material.Glacier;
}
