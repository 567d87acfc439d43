// The walls and the drops that one walker has found round it. A route is clear, so it looks only when it leaves its route.
import { isUpright, sweep, traceFloor } from "../navigation/ground";
import type { Profile } from "../navigation/profile";
import { Radii, Seconds, Studs } from "../tuning";
import { distanceToSegment, flatDistance, raise } from "../vectors";
import type { Edge } from "./steering";

const [EDGE_SECONDS, MOST_EDGES] = [2, 8];
/** A probe looks this far, and what it found is trusted for this long. */
const [PROBE_STUDS, PROBE_SECONDS] = [7, 0.6];

interface KnownEdge {
	readonly from: Vector3;
	readonly to: Vector3;
	readonly reach: number;
	readonly foundAt: number;
	/** Of the floor from which it was found. */
	readonly height: number;
}

export class Boundary {
	private known = new Array<KnownEdge>();
	private probed?: { readonly from: Vector3; readonly to: Vector3; readonly at: number; readonly isCut: boolean };
	/** The block that its last probe was on, and when a ray hit that. */
	private floor?: { readonly hit: RaycastResult; readonly at: number };

	/** Returns the edges as they lie from the walker's feet. */
	edgesFrom({ X, Y, Z }: Vector3): Array<Edge> {
		if (!this.known.isEmpty())
			this.known = this.known.filter(
				({ foundAt, height }) => time() - foundAt < EDGE_SECONDS && math.abs(height - Y) < 1,
			);
		return this.known.map(({ from, to, reach }) => ({
			fromX: from.X - X,
			fromZ: from.Z - Z,
			toX: to.X - X,
			toZ: to.Z - Z,
			reach,
		}));
	}

	/** Returns how far, up to `studs`, the last probe has shown that direction to be free. Returns nil if it has not looked there. */
	findRoom(feet: Vector3, direction: Vector3, studs: number): number | undefined {
		const { probed } = this;
		if (!probed || time() - probed.at > PROBE_SECONDS) return undefined;
		const room = probed.isCut ? math.clamp(probed.to.sub(feet).Dot(direction), 0, studs) : studs;
		const isOnLine = (point: Vector3): boolean => distanceToSegment(point, probed.from, probed.to) <= Studs.OnLine;
		return isOnLine(feet) && isOnLine(feet.add(direction.mul(room))) && (room > 0 || probed.at === time())
			? room
			: undefined;
	}

	/** How much the floor of the last probe rises for each stud. */
	slope(): number {
		const { from, to } = this.probed!;
		return (to.Y - from.Y) / math.max(flatDistance(from, to), 1);
	}

	/** Looks in that direction, for `studs` at least, and notes the edges that it finds. Returns whether it found any. */
	probe(profile: Profile, feet: Vector3, direction: Vector3, studs: number): boolean {
		const { radius, hasCosts, filter } = profile;
		const [length, count] = [math.max(studs + radius, PROBE_STUDS), this.known.size()];
		const look = (isThorough: boolean): [ReturnType<typeof traceFloor>, RaycastResult | undefined] => {
			const recent = this.floor && time() - this.floor.at < Seconds.Review ? this.floor.hit : undefined;
			const trace = traceFloor(profile, feet, direction, length, { isThorough, avoidsCosts: hasCosts, recent });
			if (trace.floor !== recent) this.floor = trace.floor && { hit: trace.floor, at: time() };
			const line = raise(direction.mul(math.min(trace.studs + 2, length)), trace.last.Y - feet.Y);
			// A swept shape misses a wall that it touches from the start, and a wide one would take the stairs beside it for a wall.
			return [trace, sweep(profile, feet, line, math.min(0.8 * radius, profile.step))];
		};
		let [trace, wall] = look(false);
		// What seems to be a wall may be stairs that stand on the floor.
		if (
			wall &&
			trace.isWide &&
			wall.Position.Y < feet.Y + profile.height &&
			!filter.ray(raise(feet, 2 * profile.step + 0.3), direction.mul(wall.Distance + 0.5))
		)
			[trace, wall] = look(true);

		const isWall = wall !== undefined && isUpright(wall);
		// An edge that was noted too near would shut the way along a narrow bridge.
		let beyond = 0;
		for (const stride of isWall || trace.studs >= length ? [] : [1, 0.5])
			if (filter.floor(trace.last.add(direction.mul(beyond + stride)), profile.step, profile.step) && !hasCosts)
				beyond += stride;
		let free = trace.studs < length ? math.max(trace.studs + beyond - Radii.FromDrop * radius, 0) : length;
		const across = direction.Cross(Vector3.yAxis);
		if (wall && isWall) {
			const [from, to] = filter.blocks.measureFace(wall);
			this.add(from, to, Radii.FromWall * radius, feet);
			free = math.min(free, wall.Distance);
		} else if (trace.studs < length) {
			const edge = trace.last.add(direction.mul(beyond + 0.25));
			this.add(edge.sub(across.mul(radius / 4)), edge.add(across.mul(radius / 4)), Radii.FromDrop * radius, feet);
		}
		if (!trace.isWide && free > 0) this.probeSides(profile, feet, trace.last, math.min(free, studs), direction);
		const to = raise(
			feet.add(direction.mul(free)),
			(trace.last.Y - feet.Y) * math.min(free / math.max(trace.studs, 0.1), 1),
		);
		this.probed = { from: feet, to, at: time(), isCut: free < length };
		const hasFound = this.known.size() > count;
		while (this.known.size() > MOST_EDGES) this.known.shift();
		return hasFound;
	}

	forget(): void {
		[this.known, this.probed, this.floor] = [[], undefined, undefined];
	}

	/** A walker whose centre has a floor may still be too near an edge that runs beside it. */
	private probeSides(
		{ filter, radius, step }: Profile,
		feet: Vector3,
		last: Vector3,
		studs: number,
		direction: Vector3,
	): void {
		const point = feet.Lerp(last, math.min(studs / math.max(flatDistance(feet, last), 0.1), 1));
		for (const side of [1, -1]) {
			const beside = point.add(direction.Cross(Vector3.yAxis).mul(side * Radii.FromDrop * radius * 0.9));
			if (!filter.floor(beside, step + 1, step + 1))
				this.add(beside, beside.add(direction.mul(radius)), Radii.FromDrop * radius, feet);
		}
	}

	private add(from: Vector3, to: Vector3, reach: number, feet: Vector3): void {
		if (flatDistance(from, to) > 0.01) this.known.push({ from, to, reach, foundAt: time(), height: feet.Y });
	}
}
