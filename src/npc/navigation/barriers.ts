// Things that block a walker although the navmesh leads through them: a character in a door, a barricade, or a jump that
// is too high. Each is marked with an unseen part whose PathfindingModifier makes paths go round, if they can.
import { Body, isNpc } from "../body/body";
import { Seconds, Speed } from "../tuning";
import { distanceToSegment, flatDistance, fractionAlong, raise } from "../vectors";
import type { Route } from "./route";

const [LABEL, NPC_LABEL] = ["CanopyBarrier", "CanopyNpcBarrier"];
/**
 * A path goes through a marker only if it has no other way, and then through an NPC's if it can, since a walker may slip through that.
 * A cost of `math.huge` would trap a walker who is in one.
 */
export const MARKER_COSTS: Readonly<Record<string, number>> = { [LABEL]: 1000, [NPC_LABEL]: 60 };
/** A marker is this deep, so that a path which crosses it has a waypoint in it. */
export const MARKER_DEPTH = 4.5;
/** It is no higher than this, so that it has one floor. */
const HEIGHT = 2;
const MOST_BARRIERS = 16;
/** A barrier lasts no more than this many times as long as usual, however slow the walker is. */
const MOST_SLOWNESS = 4;

/** A line on the floor that is not to be crossed. */
export interface Barrier {
	readonly from: Vector3;
	readonly to: Vector3;
	/** The character that it is round. It lasts only while that stays where it was. */
	readonly body?: Body;
	/** If it is a wall, or is at a jump or a climb, the direction that leads away from that. */
	readonly back?: Vector3;
	/** It is set by the first walk that adds it, so that it grows old although walks hand it on. */
	foundAt?: number;
}

interface Marker {
	readonly key: string;
	readonly part: Part;
	users: number;
}

/** Walkers that meet the same barrier share its marker. */
const markers = new Map<string, Marker>();

function keyOf({ from, to }: Barrier): string {
	const { X, Y, Z } = from.Lerp(to, 0.5);
	const length = math.round(flatDistance(from, to) / 4);
	// A number just under zero rounds to -0, which `%d` writes as 0. Else one barrier could have several keys.
	return "%d %d %d %d".format(math.round(X / 2), math.round(Y / 2), math.round(Z / 2), length);
}

function createMarker(key: string, { from, to, body }: Barrier): Marker {
	const [part, modifier] = [new Instance("Part"), new Instance("PathfindingModifier")];
	[part.Name, part.Anchored, part.Transparency, part.Archivable] = [LABEL, true, 1, false];
	[part.CanCollide, part.CanTouch, part.CanQuery] = [false, false, false];
	part.Size = new Vector3(MARKER_DEPTH, HEIGHT, flatDistance(from, to));
	part.CFrame = CFrame.lookAt(from.Lerp(to, 0.5), raise(to, (from.Y - to.Y) / 2));
	[modifier.Label, modifier.Parent] = [body && isNpc(body) ? NPC_LABEL : LABEL, part];
	part.Parent = game.GetService("Workspace");
	return { key, part, users: 0 };
}

function crosses({ from, to, body }: Barrier, start: Vector3, finish: Vector3): boolean {
	if (body) {
		const centre = from.Lerp(to, 0.5);
		const nearest = start.Lerp(finish, fractionAlong(centre, start, finish));
		return flatDistance(nearest, centre) < 0.4 * flatDistance(from, to) && math.abs(nearest.Y - centre.Y) < 2 * HEIGHT;
	}
	const [x, z, alongX, alongZ] = [to.X - from.X, to.Z - from.Z, finish.X - start.X, finish.Z - start.Z];
	const [offsetX, offsetZ, cross] = [start.X - from.X, start.Z - from.Z, x * alongZ - z * alongX];
	const [onBarrier, onLine] = [(offsetX * alongZ - offsetZ * alongX) / cross, (offsetX * z - offsetZ * x) / cross];
	const isCrossing = onBarrier > 0.05 && onBarrier < 0.95 && onLine >= 0 && onLine <= 1;
	return isCrossing && math.abs(start.Y + (finish.Y - start.Y) * onLine - from.Y) < 2 * HEIGHT;
}

function isInMarker({ from, to }: Barrier, point: Vector3): boolean {
	return distanceToSegment(point, from, to) <= MARKER_DEPTH / 2 && math.abs(point.Y - from.Y) < 2 * HEIGHT;
}

/** The barriers that one walker knows of. */
export class Barriers {
	/** When the navmesh can be trusted to know of the last that was added or dropped. */
	knownAt = -math.huge;
	private held = new Array<{ readonly barrier: Barrier; readonly marker: Marker }>();

	isEmpty(): boolean {
		return this.held.isEmpty();
	}

	list(): Array<Barrier> {
		return this.held.map(({ barrier }) => barrier);
	}

	/** Returns whether it is new to the walker, and has been marked. */
	add(barrier: Barrier): boolean {
		const key = keyOf(barrier);
		if (this.held.some(({ marker }) => marker.key === key)) return false;
		barrier.foundAt ??= time();
		if (this.held.size() >= MOST_BARRIERS) {
			const first = this.held[0].barrier;
			// If it dropped those of the same wait, it would mark them again, and the navmesh would be rebuilt over and over.
			if (barrier.foundAt - first.foundAt! < Seconds.GiveUp) return false;
			this.keep((other) => other !== first);
		}
		const marker = markers.get(key) ?? createMarker(key, barrier);
		markers.set(key, marker);
		marker.users += 1;
		this.held.push({ barrier, marker });
		this.knownAt = time() + Seconds.NavmeshLag;
		return true;
	}

	/** Whether one is on the route, from the corner of that index on. */
	areOn({ points, corners }: Route, first = 1): boolean {
		for (const index of $range(first, this.isEmpty() ? 0 : points.size() - 1)) {
			const isOnLeg = this.held.some(({ barrier }) => crosses(barrier, points[index - 1], points[index]));
			if (isOnLeg && corners[index].action !== "link") return true;
		}
		return false;
	}

	/** If the point is in the marker of a wall, a jump or a climb, returns the direction that leads out of that. */
	findWayBack(point: Vector3): Vector3 | undefined {
		return this.list().find((barrier) => barrier.back && isInMarker(barrier, point))?.back;
	}

	areAt(point: Vector3): boolean {
		return this.held.some(({ barrier }) => isInMarker(barrier, point));
	}

	/** Drops those that are old, and those whose characters have left. A slow walker needs longer to try the other ways. */
	review(speed: number): void {
		const seconds = Seconds.Barrier * math.clamp(Speed.Default / speed, 1, MOST_SLOWNESS);
		this.keep(({ from, to, body, foundAt }) => {
			const hasLeft = body && !(body.isInGame() && flatDistance(body.position(), from.Lerp(to, 0.5)) < 2);
			return !hasLeft && time() - foundAt! < seconds;
		});
	}

	clear(): void {
		this.keep(() => false);
	}

	private keep(isKept: (barrier: Barrier) => boolean): void {
		if (this.isEmpty()) return;
		this.held = this.held.filter(({ barrier, marker }) => {
			if (isKept(barrier)) return true;
			this.knownAt = time() + Seconds.NavmeshLag;
			if (--marker.users === 0) {
				markers.delete(marker.key);
				marker.part.Destroy();
			}
			return false;
		});
	}
}
