// Picks a direction and a speed that keep a walker clear of other bodies and of edges. It tries a fan of directions, and
// takes the one that goes furthest towards where it wants to be (after Moussaïd, Helbing and Theraulaz, 2011).
// It is plain arithmetic on the ground plane, with the walker at the origin.
import { Seconds, Studs } from "../tuning";

/** In degrees to the right of the wish. Right comes first, so that two who meet head on both take it. */
const FAN = [0, 10, -10, 22, -22, 36, -36, 52, -52, 70, -70, 88, -88].map((degrees) => ({
	cos: math.cos(math.rad(degrees)),
	sin: math.sin(math.rad(degrees)),
}));
/** A step straight to the side is worth this part of one forward, so that a blocked walker looks for room. */
const SIDE_WORTH = 0.3;
/** What passing on the left is worth: when someone is coming the other way, and otherwise. */
const [LEFT_WORTH_IN_TRAFFIC, LEFT_WORTH] = [0.6, 0.85];
/** What changing sides is worth, so that it does not dither. */
const CHANGE_WORTH = 0.85;
/** The order holds until the next step, which may be a frame late. */
const ORDER_SECONDS = Seconds.QuickStep + Seconds.Frame;
/** A walker that is ahead may stop, so only this part of its speed is counted on. Either may close this part of their gap. */
const [TRUSTED_SPEED, SHARE_OF_GAP] = [0.75, 0.6];
const LEAST_GAP = 0.05;

export interface Wish {
	/** A unit vector. */
	readonly x: number;
	readonly z: number;
	readonly speed: number;
	/** How far ahead it cares what it meets. */
	readonly horizon: number;
	readonly margin: number;
	/** 1 if its last choice was to the right of its wish, -1 if to the left, and else 0. */
	readonly side: number;
}

export interface Disc {
	readonly x: number;
	readonly z: number;
	readonly vx: number;
	readonly vz: number;
	/** The distance between the centres at which they touch. */
	readonly contact: number;
	/** Whether it steers as this walker does. */
	readonly isWalker: boolean;
	readonly isOncoming: boolean;
}

/** A wall or a drop, from one end to the other, that the walker's centre must keep `reach` from. */
export interface Edge {
	readonly fromX: number;
	readonly fromZ: number;
	readonly toX: number;
	readonly toZ: number;
	readonly reach: number;
}

export interface Choice<D> {
	readonly x: number;
	readonly z: number;
	readonly speed: number;
	readonly side: number;
	/** The disc that is first in the way of the wish. */
	readonly blocker: D | undefined;
}

/** How far one can go along a unit vector before coming within `radius` of a point. From inside, one may edge in as far as `least`. */
export function studsToCircle(x: number, z: number, alongX: number, alongZ: number, radius: number, least = 0): number {
	const ahead = x * alongX + z * alongZ;
	if (ahead <= 0) return math.huge;
	const square = x * x + z * z;
	const depth =
		math.min(radius * radius, math.max(0.98 * square, math.min(least * least, square))) - square + ahead * ahead;
	return depth <= 0 ? math.huge : math.max(ahead - math.sqrt(depth), 0);
}

export function studsToEdges(edges: ReadonlyArray<Edge>, alongX: number, alongZ: number): number {
	let least = math.huge;
	for (const { fromX, fromZ, toX, toZ, reach } of edges) {
		const length = math.sqrt((toX - fromX) ** 2 + (toZ - fromZ) ** 2);
		const [edgeX, edgeZ] = [(toX - fromX) / length, (toZ - fromZ) / length];
		const away = fromX * edgeZ - fromZ * edgeX;
		const closing = (alongX * edgeZ - alongZ * edgeX) * math.sign(away);
		const studs = math.max(math.abs(away) - reach, 0) / closing;
		const place = (alongX * studs - fromX) * edgeX + (alongZ * studs - fromZ) * edgeZ;
		// A body slides along a wall that it meets at a slight angle.
		if (closing > 0.1 && place >= 0 && place <= length) least = math.min(least, studs);
		const ends = math.min(
			studsToCircle(fromX, fromZ, alongX, alongZ, reach),
			studsToCircle(toX, toZ, alongX, alongZ, reach),
		);
		least = math.min(least, ends);
	}
	return least;
}

/** How far the walker gets in that direction before it meets a disc that keeps its velocity, and which disc that is. */
function findFirstDisc<D extends Disc>(
	discs: ReadonlyArray<D>,
	x: number,
	z: number,
	{ speed, margin }: Wish,
): LuaTuple<[number, D | undefined]> {
	let least = math.huge;
	let first: D | undefined;
	for (const disc of discs) {
		const [closingX, closingZ] = [x * speed - disc.vx, z * speed - disc.vz];
		const closing = math.sqrt(closingX * closingX + closingZ * closingZ);
		if (closing < 1e-3) continue;
		const studs =
			(studsToCircle(
				disc.x,
				disc.z,
				closingX / closing,
				closingZ / closing,
				disc.contact + margin,
				disc.contact + LEAST_GAP,
			) *
				speed) /
			closing;
		if (studs < least) [least, first] = [studs, disc];
	}
	return $tuple(least, first);
}

/** The highest speed in that direction at which it touches nobody before its next step. */
function findSafeSpeed<D extends Disc>(
	discs: ReadonlyArray<D>,
	x: number,
	z: number,
	{ speed, margin }: Wish,
): LuaTuple<[number, D | undefined]> {
	let safe = speed;
	let limiting: D | undefined;
	for (const disc of discs) {
		const room = studsToCircle(disc.x, disc.z, x, z, disc.contact + margin / 2, disc.contact + LEAST_GAP);
		const leaving = math.max(disc.vx * x + disc.vz * z, 0) * TRUSTED_SPEED;
		const allowed = (room * (disc.isWalker ? SHARE_OF_GAP : 1)) / ORDER_SECONDS + leaving;
		if (allowed < safe) [safe, limiting] = [allowed, disc];
	}
	return $tuple(safe, limiting);
}

export function steer<D extends Disc>(wish: Wish, discs: ReadonlyArray<D>, edges: ReadonlyArray<Edge>): Choice<D> {
	const { horizon } = wish;
	const leftWorth = discs.some(({ isOncoming }) => isOncoming) ? LEFT_WORTH_IN_TRAFFIC : LEFT_WORTH;
	let best = { x: wish.x, z: wish.z, side: 0, worth: -1 };
	let blocker: D | undefined;
	for (const { cos, sin } of FAN) {
		const side = math.sign(sin);
		const weight =
			(cos + SIDE_WORTH * (1 - cos)) * (side < 0 ? leftWorth : 1) * (side * wish.side < 0 ? CHANGE_WORTH : 1);
		if (weight * horizon <= best.worth) continue;
		const [x, z] = [wish.x * cos - wish.z * sin, wish.x * sin + wish.z * cos];
		const [studs, first] = findFirstDisc(discs, x, z, wish);
		const room = math.min(studsToEdges(edges, x, z), horizon);
		if (side === 0 && studs < room) blocker = first;
		const worth = weight * math.min(studs, room);
		if (worth > best.worth) best = { x, z, side, worth };
	}
	const [speed, limiting] = findSafeSpeed(discs, best.x, best.z, wish);
	const room = studsToEdges(edges, best.x, best.z);
	// A wall that it pressed on would turn it aside, and it would wedge away one who stands beside it.
	const isWedged =
		room < Studs.Margin &&
		discs.some(({ x, z, contact, isWalker }) => !isWalker && math.sqrt(x * x + z * z) < contact + LEAST_GAP);
	return {
		x: best.x,
		z: best.z,
		side: best.side,
		speed: isWedged ? 0 : math.min(speed, room / ORDER_SECONDS),
		blocker: blocker ?? limiting,
	};
}
