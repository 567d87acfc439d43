// One walker's place on a route. It only ever moves forward.
import { onOwnThread } from "../../core/own-thread";
import { flatDistance, fractionAlong, heading } from "../vectors";
import type { Corner, Route } from "./route";

/** A walker joins a route only where that passes no further away than this. */
const JOIN_STUDS = 12;

/** A point on a route, and the index of the corner after it. */
export interface RoutePoint {
	readonly point: Vector3;
	readonly index: number;
}

/** A jump, a climb or a link can be joined only at its start. */
function findNearestOnLeg({ points, corners }: Route, index: number, feet: Vector3): Vector3 {
	const [from, to] = [points[index - 1], points[index]];
	return corners[index].action === "walk" ? from.Lerp(to, fractionAlong(feet, from, to)) : from;
}

export class Corridor {
	/** Whether the leg is as it was when it was planned. If not, the walker looks before each move, and wants another route. */
	isTrusted = true;
	private connection?: RBXScriptConnection;

	/** `index` is that of the corner that the walker is going to. */
	constructor(
		readonly route: Route,
		public index = 1,
	) {}

	/** Returns a corridor at the leg that is nearest to the walker, and the nearest point of that leg. */
	static nearest(route: Route, feet: Vector3, first = 1): [Corridor, Vector3] | undefined {
		let [best, least]: [[Corridor, Vector3] | undefined, number] = [undefined, JOIN_STUDS];
		for (const index of $range(first, route.points.size() - 1)) {
			const point = findNearestOnLeg(route, index, feet);
			const studs = flatDistance(feet, point) + 2 * math.max(math.abs(point.Y - feet.Y) - 1, 0);
			if (studs < least) [best, least] = [[new Corridor(route, index), point], studs];
		}
		return best;
	}

	/** Moves on to a later leg, if the walker is within `studs` of one. */
	skipAhead(feet: Vector3, studs: number): void {
		const [later, point] = Corridor.nearest(this.route, feet, this.index + 1) ?? [];
		if (later && point!.sub(feet).Magnitude <= studs) this.index = later.index;
	}

	from(): Vector3 {
		return this.route.points[this.index - 1];
	}

	corner(): Corner {
		return this.route.corners[this.index];
	}

	/** The corner after the one that the walker is going to. */
	following(): Corner | undefined {
		return this.route.corners[this.index + 1];
	}

	remaining(feet: Vector3): number {
		return this.corner().position.sub(feet).Magnitude + this.route.remaining[this.index];
	}

	/** Returns the point of its leg that is nearest in plan view. */
	nearestPoint(feet: Vector3): Vector3 {
		return findNearestOnLeg(this.route, this.index, feet);
	}

	/** Returns the point that is a stud further along the route, or the next corner if that is nearer or cannot be walked to. */
	after({ point, index }: RoutePoint): RoutePoint {
		const { position, action } = this.route.corners[index];
		const studs = action === "walk" ? flatDistance(point, position) : 0;
		return studs > 1 ? { point: point.Lerp(position, 1 / studs), index } : { point: position, index: index + 1 };
	}

	/** Returns points a stud apart along the route, from `first` on. */
	sample(first: RoutePoint, most: number): Array<RoutePoint> {
		const samples = [first];
		for (let last = first; samples.size() < most && last.index < this.route.corners.size();)
			samples.push((last = this.after(last)));
		return samples;
	}

	/** Whether a jump, a climb or a link starts at its corner, so that the walker must come to that very place. */
	leadsToTakeOff(): boolean {
		return (this.following()?.action ?? "walk") !== "walk";
	}

	/** Whether the walker is within `lead` of its corner, or has gone by one that is no take-off. */
	hasReached(feet: Vector3, lead: number): boolean {
		const { position } = this.corner();
		if (flatDistance(feet, position) <= lead) return true;
		return !this.leadsToTakeOff() && position.sub(feet).Dot(heading(this.from(), position)) <= 0;
	}

	/** Calls `onBlocked` when the engine finds the path blocked ahead of where `readFeet` says that the walker is. */
	watch(readFeet: () => Vector3, onBlocked: () => void): void {
		const { route } = this;
		if (this.connection || !route.path) return;
		this.connection = onOwnThread(() =>
			route.path!.Blocked.Connect((number) => {
				route.isBlocked = true;
				if ((route.remainingAtWaypoints![number - 1] ?? 0) > this.remaining(readFeet())) return;
				this.isTrusted = false;
				onBlocked();
			}),
		);
	}

	close(): void {
		this.connection?.Disconnect();
		this.connection = undefined;
	}
}
