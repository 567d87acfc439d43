// Turns the velocity that one walker wants into one that is safe among its neighbors, its walls and its drops.
import type { Body, Location } from "../body/body";
import type { Profile } from "../navigation/profile";
import { Seconds, Studs } from "../tuning";
import { distanceToSegment, heading, raise } from "../vectors";
import { Boundary } from "./boundary";
import { isStanding, Neighbor, Peer, sharedNeighbors } from "./neighbors";
import { Slip } from "./slip";
import { Disc, steer, studsToCircle, studsToEdges } from "./steering";

/** A survey reaches this far to each side, and up and down. It is made again when the walker is this near to its end. */
const [SURVEY_SIDE, SURVEY_RISE, SURVEY_AHEAD] = [7, 4, 9];
/** Each probe may find an edge that rules a direction out. After this many in a step, it stands. */
const MOST_PROBES = 3;
/** Another walker whose wish is more opposed to this one's than that is coming the other way. */
const ONCOMING = -0.5;

/** How far ahead it cares what it meets. Two that meet head on at the usual speed are then half a second apart. */
const HORIZON_STUDS = 16;
/** Any head that it may stand on belongs to one whom it would bump into if it were this much lower. */
const UNDERFOOT_STUDS = 3;
/** A walker that can make less than this part of its way is held up. */
const HINDERED = 0.6;
const MOST_STANDING = 40;

interface NeighborDisc extends Disc {
	readonly neighbor: Neighbor;
}

export interface Intent {
	/** A level unit vector. */
	readonly direction: Vector3;
	readonly speed: number;
	/** How far it means to go that way. */
	readonly studs: number;
	/** A stretch of floor that is known to be free. With "all", it trusts whatever lies in `direction`. */
	readonly clear?: readonly [Vector3, Vector3] | "all";
	/** It has been held up, and so passes others with less room. */
	readonly isPressed?: boolean;
	/** A goal that it does not steer round, since it is to touch that, or keeps its own distance. */
	readonly target?: Body;
}

export interface Steering {
	/** It follows the slope of a floor that has been probed, and is otherwise level. */
	readonly velocity: Vector3;
	/** Whether it is on the course and at the speed that were wanted, with nothing near that could change that soon. */
	readonly isFree: boolean;
	/** The one who holds it up, or who touches it. */
	readonly blocker?: Neighbor;
}

export class Avoidance {
	readonly boundary = new Boundary();
	/** Those that were nearest at its latest step. */
	near: ReadonlyArray<Neighbor> = [];
	/** The seats that its latest survey found. */
	seats: ReadonlyArray<{ readonly part: Seat | VehicleSeat; readonly frame: CFrame; readonly half: Vector3 }> = [];
	private readonly neighbors = sharedNeighbors();
	/** Nil while it is not walking, and for a body that collides with nothing. */
	entry?: Neighbor;
	private surveyed?: { readonly from: Vector3; readonly to: Vector3; readonly at: number };
	private slips = new Array<Slip>();
	private side = 0;

	constructor(
		private readonly body: Body,
		private readonly peer: Peer,
	) {}

	enter(): void {
		if (this.body.contactRadius() > 0) this.entry = this.neighbors.entryOf(this.body);
	}

	/** The body stays in the grid as a bystander. */
	leave(): void {
		const { entry } = this;
		while (!this.slips.isEmpty()) this.slips.pop()!.finish();
		if (entry?.peer === this.peer) [entry.peer, entry.vx, entry.vz] = [undefined, 0, 0];
		[this.entry, this.surveyed, this.near] = [undefined, undefined, []];
		this.boundary.forget();
	}

	/** Tells the others where it is, or where it will land. */
	update(feet: Vector3): void {
		if (!this.entry) return;
		this.entry.peer = this.peer;
		this.neighbors.place(this.entry, feet);
		if (!this.slips.isEmpty()) this.slips = this.slips.filter((slip) => slip.update());
	}

	/** Saves a second reading of a goal that is a bystander too. */
	noteGoal({ body, position }: Location): void {
		if (body) this.neighbors.note(body, position);
	}

	/** Returns the direction in which that body wants to go. It is zero unless that is a walker. */
	findWish(body: Body | undefined): Vector3 {
		return (body && this.neighbors.find(body)?.peer?.wish) ?? Vector3.zero;
	}

	/** Tells the others how it is moving. */
	announce({ X, Z }: Vector3): void {
		if (this.entry) [this.entry.vx, this.entry.vz] = [X, Z];
	}

	slipThrough(other: Neighbor): void {
		this.slips.push(new Slip(this.entry!, other));
	}

	isSlipping(): boolean {
		return !this.slips.isEmpty();
	}

	/** Looks for bystanders and seats, round the walker and ahead of it, unless it has done so lately. */
	survey(feet: Vector3, direction: Vector3, speed: number): void {
		const { entry, surveyed } = this;
		if (!entry) return;
		const isCovered = (point: Vector3, studs: number): boolean =>
			distanceToSegment(point, surveyed!.from, surveyed!.to) < studs &&
			math.abs(point.Y - surveyed!.from.Y) < SURVEY_RISE - 1;
		const isFresh = surveyed && time() - surveyed.at < Seconds.Review;
		if (
			isFresh &&
			isCovered(feet, SURVEY_SIDE / 3) &&
			isCovered(feet.add(direction.mul(SURVEY_AHEAD)), SURVEY_SIDE - 2)
		)
			return;
		const [studs, side] = [
			direction.Magnitude * (SURVEY_AHEAD + speed * Seconds.Review),
			SURVEY_SIDE + entry.radius - 1,
		];
		const centre = raise(feet.add(direction.mul(studs / 2)), entry.height / 2);
		const frame = CFrame.lookAt(centre, centre.add(heading(Vector3.zero, direction)));
		const size = new Vector3(2 * side, entry.height + 2 * SURVEY_RISE, studs + 2 * side);
		const seats = this.neighbors.survey(frame, size, entry.group);
		this.seats = seats.map((part) => ({ part, frame: part.CFrame, half: part.Size.div(2) }));
		this.surveyed = { from: feet, to: feet.add(direction.mul(studs)), at: time() };
	}

	/** Those that it could bump into if it stood at that point. */
	around({ X: x, Y: y, Z: z }: Vector3): Array<Neighbor> {
		const { entry } = this;
		return entry ? this.neighbors.near({ ...entry, x, y, z }).filter((other) => other !== entry) : [];
	}

	/** Looks for bystanders within `studs` of a point on the floor, and `rise` above and below a body there. Returns the seats. */
	surveyRound(point: Vector3, studs: number, rise = 0): Array<BasePart> {
		const { height, group } = this.entry!;
		return this.neighbors.survey(
			new CFrame(raise(point, height / 2)),
			new Vector3(2 * studs, height + 2 * rise, 2 * studs),
			group,
		);
	}

	/** Returns those who stand within `studs` of it, on any floor that it could jump to. It asks more of the engine than a step does. */
	findStanding(feet: Vector3, studs: number): Array<Neighbor> {
		const { entry } = this;
		if (!entry) return [];
		this.surveyRound(feet, studs, Studs.HighestJump / 2);
		// A body meets those whose feet are in the lower three quarters of its height.
		const tall = { ...entry, y: entry.y - Studs.HighestJump / 2, height: 2 * Studs.HighestJump };
		return this.neighbors.near(tall, MOST_STANDING, studs).filter((other) => other !== entry && isStanding(other));
	}

	/** Returns the one on whose head it stands. */
	findUnderfoot(): Neighbor | undefined {
		const { x, y, z, radius } = this.entry!;
		const isBeneath = (other: Neighbor): boolean =>
			other.y < y - 1 && math.sqrt((other.x - x) ** 2 + (other.z - z) ** 2) < radius + other.radius;
		return this.around(new Vector3(x, y - UNDERFOOT_STUDS, z)).find(isBeneath);
	}

	/** Whether it would touch none of its neighbors if it went that far in that direction. */
	isClear({ X, Z }: Vector3, studs: number): boolean {
		const own = this.entry!;
		return this.near.every(
			({ x, z, radius }) => studsToCircle(x - own.x, z - own.z, X, Z, radius + own.radius) > studs,
		);
	}

	/** Whether an edge that it knows of is within that many studs in that direction. */
	isShut(feet: Vector3, { X, Z }: Vector3, studs: number): boolean {
		return studsToEdges(this.boundary.edgesFrom(feet), X, Z) < studs;
	}

	steer(profile: Profile, feet: Vector3, { direction, speed, studs, clear, isPressed, target }: Intent): Steering {
		const { boundary } = this;
		this.survey(feet, direction, speed);
		this.near = this.entry ? this.neighbors.near(this.entry) : this.near;
		const discs = this.near.mapFiltered((other) => (other.body === target ? undefined : this.toDisc(other, direction)));
		const isKnown = (along: Vector3, length: number): boolean => {
			if (!clear || clear === "all") return clear === "all" && along === direction;
			const isOnLine = (point: Vector3): boolean => distanceToSegment(point, clear[0], clear[1]) <= Studs.OnLine;
			return isOnLine(feet) && isOnLine(feet.add(along.mul(length)));
		};
		const isOnCourse = isKnown(direction, math.min(studs, speed * Seconds.Step));
		if (isOnCourse && discs.isEmpty()) return { velocity: direction.mul(speed), isFree: true };

		const margin = isPressed ? Studs.Margin / 4 : Studs.Margin;
		const wish = {
			x: direction.X,
			z: direction.Z,
			speed,
			horizon: math.min(studs, HORIZON_STUDS),
			margin,
			side: this.side,
		};
		for (let probes = 0; ; probes++) {
			// An edge that was found from elsewhere may seem to cross a line that is known to be free.
			let choice = steer(wish, discs, isOnCourse && probes === 0 ? [] : boundary.edgesFrom(feet));
			if (isOnCourse && probes === 0 && choice.side !== 0) choice = steer(wish, discs, boundary.edgesFrom(feet));
			const along = choice.side === 0 ? direction : new Vector3(choice.x, 0, choice.z);
			const needed = math.min(choice.speed * 2 * Seconds.QuickStep, studs);
			const disc = choice.blocker;
			const isHindered =
				disc &&
				(choice.speed * along.Dot(direction) < HINDERED * speed ||
					math.sqrt(disc.x ** 2 + disc.z ** 2) < disc.contact + Studs.Margin + 0.1);
			const blocker = isHindered ? disc.neighbor : undefined;
			this.side = choice.side;
			if (needed < 0.01) return { velocity: Vector3.zero, isFree: false, blocker };
			if (isKnown(along, needed)) {
				const isFree =
					choice.side === 0 && choice.speed === speed && !discs.some((disc) => isClosing(disc, direction, speed));
				return { velocity: along.mul(choice.speed), isFree, blocker };
			}
			let room = boundary.findRoom(feet, along, needed);
			if (room === undefined && probes < MOST_PROBES && boundary.probe(profile, feet, along, needed)) continue;
			room ??= boundary.findRoom(feet, along, needed) ?? 0;
			const velocity = room > 0 ? raise(along, boundary.slope()).mul((choice.speed * room) / needed) : Vector3.zero;
			return { velocity, isFree: false, blocker };
		}
	}

	private toDisc(neighbor: Neighbor, direction: Vector3): NeighborDisc {
		const own = this.entry!;
		const { vx, vz, peer } = neighbor;
		const age = math.min(time() - neighbor.readAt, Seconds.Step);
		return {
			x: neighbor.x + vx * age - own.x,
			z: neighbor.z + vz * age - own.z,
			vx,
			vz,
			contact: own.radius + neighbor.radius,
			isWalker: peer !== undefined && peer.wish !== Vector3.zero,
			isOncoming: peer !== undefined && peer.wish.Dot(direction) < ONCOMING,
			neighbor,
		};
	}
}

/** Whether the disc could be near enough to matter before a whole step has passed, even if it were to stop. */
function isClosing({ x, z, vx, vz, contact }: Disc, { X, Z }: Vector3, speed: number): boolean {
	const distance = math.sqrt(x * x + z * z);
	const own = (speed * (x * X + z * Z)) / distance;
	const closing = math.max(own - (x * vx + z * vz) / distance, own / 2);
	return distance - contact - Studs.Margin < closing * 1.5 * Seconds.Step;
}
