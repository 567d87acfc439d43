// A grid of the bodies that walkers may bump into. Walkers enter what they have observed of themselves, which costs the
// engine nothing. Bystanders, such as players and idle NPCs, are found by a survey, and read while a walker is near them.
import { findBody } from "../body/bodies";
import { Body, isInWorkspace } from "../body/body";
import type { Barrier } from "../navigation/barriers";
import { sharedFilter } from "../scenery";
import { Seconds, Speed } from "../tuning";

const CELL_STUDS = 6;
const CELLS_PER_ROW = 2 ** 20;
/** A walker heeds only the nearest few, so a step takes no longer in a larger crowd. */
const MOST_NEIGHBORS = 8;
/** What is known of parts and of collision groups is forgotten this often. */
const FORGET_SECONDS = 10;
const RING_STUDS = 2.5;

/** What walkers know of each other. */
export interface Peer {
	/** The level direction in which it wants to go. It is zero for one that is not walking anywhere. */
	wish: Vector3;
	/** The lower goes first. It is the length of the rest of its route. */
	rank: number;
	/** When it, or the walker that it waits for, last got nearer. */
	progressAt: number;
	/** In a jump or a climb its entry is at one end, usually the landing, and this is the other. Others keep clear of what lies between. */
	otherEnd?: Vector3;
	goal?: Body | Vector3;
	/** How near to that it wants to get. */
	readonly within: number;
	/** Whether it is a follower in one of the rings round that goal. */
	isInRing?: boolean;

	isGivingWay?: boolean;
	readonly listBarriers: () => Array<Barrier>;
	readonly askToGiveWay: (asker: Neighbor) => void;
}

export interface Neighbor {
	readonly body: Body;
	/** Of its feet. */
	x: number;
	y: number;
	z: number;
	vx: number;
	vz: number;
	readAt: number;
	radius: number;
	height: number;
	group: string;
	measuredAt: number;
	/** When it was last known to be alive. */
	livedAt: number;
	cell?: number;
	/** Nil for a bystander. */
	peer?: Peer;
	/** Those that it is slipping through. */
	readonly passesThrough: Set<Neighbor>;
}

export function feetOf({ x, y, z }: Neighbor): Vector3 {
	return new Vector3(x, y, z);
}

export function isStanding({ peer, vx, vz }: Neighbor): boolean {
	return peer ? peer.wish === Vector3.zero : math.abs(vx) + math.abs(vz) < 1;
}

/** Whether the other has the same goal, and does not mean to stay a whole ring further off, as an archer before a swordsman does. */
export function isInSameQueue(own: Peer, other: Peer | undefined): other is Peer {
	return other !== undefined && other.goal === own.goal && other.within < own.within + RING_STUDS;
}

function cellAt(column: number, row: number): number {
	return column * CELLS_PER_ROW + row;
}

export class Neighbors {
	private readonly filter = sharedFilter("Default", true);
	private readonly cells = new Map<number, Array<Neighbor>>();
	private readonly byInstance = new Map<Instance, Neighbor>();
	/** It leaves out the walkers, so that a survey in a crowd returns few parts. */
	private params = new OverlapParams();
	private readonly isSeat = new Map<BasePart, boolean>();
	private readonly collides = new Map<string, boolean>();
	private sweptAt = -math.huge;
	private forgottenAt = -math.huge;

	find(body: Body): Neighbor | undefined {
		return this.byInstance.get(body.instance);
	}

	/** Returns the body's entry, which is made if it has none. */
	entryOf(body: Body): Neighbor {
		const known = this.find(body);
		if (known?.body === body) return known;
		if (known) this.moveTo(known, undefined);
		const [never, passesThrough] = [-math.huge, new Set<Neighbor>()];
		const entry = {
			body,
			x: 0,
			y: 0,
			z: 0,
			vx: 0,
			vz: 0,
			readAt: never,
			radius: 0,
			height: 0,
			group: "",
			measuredAt: never,
			livedAt: time(),
			passesThrough,
		};
		this.byInstance.set(body.instance, entry);
		return entry;
	}

	place(entry: Neighbor, { X, Y, Z }: Vector3): void {
		[entry.x, entry.y, entry.z, entry.readAt] = [X, Y, Z, time()];
		if (time() - entry.measuredAt >= Seconds.Measurement) {
			const { body } = entry;
			[entry.radius, entry.height, entry.group] = [
				body.contactRadius(),
				body.dimensions().height,
				body.collisionGroup(),
			];
			entry.measuredAt = time();
		}
		// Far enough out, adding 1 no longer changes a number, and a loop over cells would never end.
		const isInRange = math.abs(X) + math.abs(Z) < CELLS_PER_ROW;
		this.moveTo(entry, isInRange ? cellAt(X.idiv(CELL_STUDS), Z.idiv(CELL_STUDS)) : undefined);
	}

	/** Takes a reading that a walker has made of a bystander. */
	note(body: Body, position: Vector3): void {
		const entry = this.find(body);
		if (entry?.body !== body || entry.peer || time() - entry.readAt < Seconds.QuickStep / 2) return;
		this.read(entry, math.huge, position);
	}

	/** Enters the characters in the box, and returns the seats. */
	survey(frame: CFrame, size: Vector3, group: string): Array<Seat | VehicleSeat> {
		const { filter } = this;
		this.sweep();
		this.params.CollisionGroup = group;
		const [seats, characters] = [new Array<Seat | VehicleSeat>(), new Set<Instance>()];
		for (const part of filter.workspace.GetPartBoundsInBox(frame, size, this.params)) {
			if (!this.isSeat.has(part)) this.isSeat.set(part, part.ClassName.match("Seat$")[0] !== undefined);
			const character = this.isSeat.get(part) ? false : filter.characterOf(part);
			if (character) characters.add(character);
			else if (this.isSeat.get(part)) seats.push(part as Seat | VehicleSeat);
		}
		for (const character of characters) {
			const known = this.byInstance.get(character);
			if (known && (known.peer || time() - known.readAt < Seconds.QuickStep || this.read(known))) continue;
			const body = findBody(character);
			if (body?.isAlive() && body.contactRadius() > 0) this.read(this.entryOf(body));
		}
		return seats;
	}

	/** Returns the nearest of those that the walker could bump into, nearest first. */
	near(own: Neighbor, most = MOST_NEIGHBORS, studs = 2 * CELL_STUDS): Array<Neighbor> {
		const [found, gaps] = [new Array<Neighbor>(), new Array<number>()];
		if (own.cell === undefined) return found;
		const [column, row] = [own.x.idiv(CELL_STUDS), own.z.idiv(CELL_STUDS)];
		for (const ring of $range(0, (studs + 2 * own.radius).idiv(CELL_STUDS))) {
			if (ring > 1 && found.size() === most) break;
			for (const x of $range(-ring, ring)) {
				for (const z of $range(-ring, ring, math.abs(x) === ring ? 1 : 2 * ring)) {
					const cell = this.cells.get(cellAt(column + x, row + z));
					if (cell) this.collect(own, cell, most, found, gaps);
				}
			}
		}
		return found.filter(
			(other, index) =>
				other.peer !== undefined ||
				time() - other.readAt < Seconds.QuickStep ||
				this.read(other, gaps[index] < own.radius + 1 ? Seconds.QuickReview : Seconds.Review),
		);
	}

	private collect(
		own: Neighbor,
		cell: ReadonlyArray<Neighbor>,
		most: number,
		found: Array<Neighbor>,
		gaps: Array<number>,
	): void {
		for (const other of cell) {
			const gap = math.sqrt((other.x - own.x) ** 2 + (other.z - own.z) ** 2) - other.radius;
			let place = found.size();
			if (other === own || (place === most && gap >= gaps[place - 1]) || !this.canMeet(own, other)) continue;
			for (place = math.min(place, most - 1); place > 0 && gaps[place - 1] > gap; place--)
				[found[place], gaps[place]] = [found[place - 1], gaps[place - 1]];
			[found[place], gaps[place]] = [other, gap];
		}
	}

	private canMeet(own: Neighbor, other: Neighbor): boolean {
		const isLevel = other.y < own.y + 0.75 * own.height && own.y < other.y + 0.75 * other.height;
		// No physics acts between two bodies that have no Humanoid.
		if (!isLevel || !(own.body.hasHumanoid || other.body.hasHumanoid) || own.passesThrough.has(other)) return false;
		const key = own.group === other.group ? own.group : `${own.group}\0${other.group}`;
		if (!this.collides.has(key))
			this.collides.set(key, game.GetService("PhysicsService").CollisionGroupsAreCollidable(own.group, other.group));
		return this.collides.get(key)!;
	}

	/** Reads where a bystander is. Returns false if it has died or gone, which it asks every `lifeSeconds`. */
	private read(entry: Neighbor, lifeSeconds: number = Seconds.Review, position = entry.body.position()): boolean {
		const { body, x, z } = entry;
		const seconds = time() - entry.readAt;
		if (time() - entry.livedAt >= lifeSeconds) {
			entry.livedAt = time();
			if (!(body.isAlive() && isInWorkspace(body))) {
				this.remove(entry);
				return false;
			}
		}
		this.place(entry, position.sub(new Vector3(0, body.standingHeight(), 0)));
		const [vx, vz] = [(entry.x - x) / seconds, (entry.z - z) / seconds];
		const isMeasured = seconds < Seconds.Review && math.abs(vx) + math.abs(vz) < Speed.FastestGoal;
		[entry.vx, entry.vz] = isMeasured ? [vx, vz] : [0, 0];
		return true;
	}

	/** Drops the bystanders that no walker is near. */
	private sweep(): void {
		if (math.abs(time() - this.sweptAt) < Seconds.Review) return;
		[this.sweptAt, this.params] = [time(), new OverlapParams()];
		const members = new Array<Instance>();
		for (const [instance, entry] of this.byInstance) {
			if (entry.peer) members.push(instance);
			else if (math.abs(time() - entry.readAt) > 2 * Seconds.Review) this.remove(entry);
		}
		this.params.FilterDescendantsInstances = members;
		if (math.abs(time() - this.forgottenAt) < FORGET_SECONDS) return;
		this.forgottenAt = time();
		this.isSeat.clear();
		this.collides.clear();
	}

	private remove(entry: Neighbor): void {
		this.moveTo(entry, undefined);
		this.byInstance.delete(entry.body.instance);
	}

	private moveTo(entry: Neighbor, key: number | undefined): void {
		const old = entry.cell;
		if (key === old) return;
		const cell = old === undefined ? undefined : this.cells.get(old)!;
		cell?.unorderedRemove(cell.indexOf(entry));
		if (cell?.isEmpty()) this.cells.delete(old!);
		entry.cell = key;
		if (key === undefined) return;
		if (!this.cells.has(key)) this.cells.set(key, []);
		this.cells.get(key)!.push(entry);
	}
}

/** Its value is weak, so the grid, and the bodies in it, last only while some walk does. */
const shared = setmetatable(new Array<Neighbors>(), { __mode: "v" });

export function sharedNeighbors(): Neighbors {
	const neighbors = shared[0] ?? new Neighbors();
	return (shared[0] = neighbors);
}
