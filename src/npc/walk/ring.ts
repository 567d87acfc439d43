// The places round a goal that its followers share out: one ring at their distance, and further rings for those who must
// wait. Each follower takes the nearest place in the innermost ring that nobody nearer wants.
import type { Location } from "../body/body";
import { flatten } from "../vectors";

/** A follower looks at this many places on each side of itself. */
const PLACES_EACH_WAY = 4;
/** A follower takes another's place, or leaves its own for another in that ring, only if that is this much nearer. */
const CLEARLY_NEARER = 1;
/** Behind a goal that is faster than this, only the places whose directions have this cosine with straight behind are taken. */
const [RUNNING_SPEED, BEHIND] = [4, 0.45];
const PLACES_PER_RING = 1000;

interface Crowd {
	readonly key: string;
	/** The radius of the first ring, and the distance between rings and between places. The first follower sets them. */
	readonly radius: number;
	readonly spacing: number;
	size: number;
	readonly holders: Map<number, RingPlace>;
}

const crowds = new Map<string, Crowd>();

function placesIn({ radius, spacing }: Crowd, ring: number): number {
	return math.clamp(((2 * math.pi * (radius + ring * spacing)) / spacing).idiv(1), 1, PLACES_PER_RING);
}

/** One follower's place. */
export class RingPlace {
	/** 0 for the innermost ring. */
	ring = 0;
	/** The angle from the follower to its place, about the goal. It is nil for a follower that is alone. */
	turn?: number;
	private crowd?: Crowd;
	private place?: number;
	private studsAway = 0;

	/** Counts the follower among those of the goal that keep the same distance. */
	join({ body, position }: Location, radius: number, spacing: number): void {
		const key = `${body ? body.id : position} ${math.round(radius / spacing)}`;
		if (this.crowd?.key === key) return;
		this.leave();
		this.crowd = crowds.get(key) ?? { key, radius, spacing, size: 0, holders: new Map() };
		this.crowd.size += 1;
		crowds.set(key, this.crowd);
	}

	leave(): void {
		this.vacate();
		if (this.crowd && --this.crowd.size === 0) crowds.delete(this.crowd.key);
		this.crowd = undefined;
	}

	vacate(): void {
		if (this.place !== undefined && this.crowd!.holders.get(this.place) === this)
			this.crowd!.holders.delete(this.place);
		[this.place, this.turn, this.ring] = [undefined, undefined, 0];
	}

	countFollowers(): number {
		return this.crowd!.size;
	}

	/** Returns the number of the ring that the last of the goal's followers would stand in. */
	lastRing(): number {
		let ring = 0;
		for (let left = this.crowd!.size - placesIn(this.crowd!, 0); left > 0; left -= placesIn(this.crowd!, ring))
			ring += 1;
		return ring;
	}

	/** `offset` is from the goal to the follower, and `velocity` is the goal's. */
	choose(offset: Vector3, velocity: Vector3): void {
		const crowd = this.crowd!;
		const held = this.place;
		this.vacate();
		if (crowd.size === 1) return;
		const [bearing, pace] = [math.atan2(offset.Z, offset.X), flatten(velocity).Magnitude];
		const isTrailing = pace > RUNNING_SPEED && offset.Dot(velocity) <= 0;
		for (let ring = 0; this.place === undefined; ring++) {
			const count = placesIn(crowd, ring);
			const [width, radius] = [(2 * math.pi) / count, crowd.radius + ring * crowd.spacing];
			const [nearest, eachWay] = [math.round(bearing / width), math.min(PLACES_EACH_WAY, count.idiv(2))];
			let least = math.huge;
			for (const index of $range(nearest - eachWay, nearest + eachWay)) {
				const place = ring * PLACES_PER_RING + (index % count);
				const [x, z] = [math.cos(index * width), math.sin(index * width)];
				// A follower faces the way that it goes, so from beside a goal that runs, it would lose sight of that.
				if (isTrailing && x * velocity.X + z * velocity.Z > -BEHIND * pace) continue;
				const studs = math.sqrt((x * radius - offset.X) ** 2 + (z * radius - offset.Z) ** 2);
				const isTaken = (crowd.holders.get(place)?.studsAway ?? math.huge) < studs + CLEARLY_NEARER;
				const cost = studs + math.abs(index - nearest) / 100 - (place === held ? CLEARLY_NEARER : 0);
				if (isTaken || cost >= least) continue;
				[least, this.place, this.studsAway, this.ring] = [cost, place, studs, ring];
				this.turn = index * width - bearing;
			}
		}
		crowd.holders.set(this.place, this);
	}
}
