// The last resort of two NPCs that cannot get past each other: they stop colliding, until they are clear.
import { isNpc } from "../body/body";
import type { Neighbor } from "./neighbors";

/** Two that have not passed in this long go back to colliding, once they do not overlap. */
const SLIP_SECONDS = 3;

export class Slip {
	private readonly constraints = new Array<NoCollisionConstraint>();
	private readonly begunAt = time();
	private hasOverlapped = false;
	readonly finish = (): void => {
		const { own, other } = this;
		while (!this.constraints.isEmpty()) this.constraints.pop()!.Destroy();
		own.passesThrough.delete(other);
		other.passesThrough.delete(own);
		other.body.onContextStopped.delete(this.finish);
	};

	constructor(
		private readonly own: Neighbor,
		private readonly other: Neighbor,
	) {
		const others = other.body.colliders();
		for (const part of own.body.colliders()) {
			for (const otherPart of others) {
				const constraint = new Instance("NoCollisionConstraint");
				[constraint.Part0, constraint.Part1, constraint.Parent] = [part, otherPart, part];
				this.constraints.push(constraint);
			}
		}
		own.passesThrough.add(other);
		other.passesThrough.add(own);
		other.body.onContextStopped.add(this.finish);
	}

	/** Finishes it if they are clear. Returns whether it goes on. */
	update(): boolean {
		const { own, other } = this;
		const { X, Z } = other.body.position();
		const gap = math.sqrt((X - own.x) ** 2 + (Z - own.z) ** 2) - own.radius - other.radius;
		this.hasOverlapped ||= gap < 0;
		// Two that jump past each other would collide in the air.
		const isJumping = own.peer?.otherEnd !== undefined || other.peer?.otherEnd !== undefined;
		const isOver =
			(gap > 0 && !isJumping && (this.hasOverlapped || time() - this.begunAt >= SLIP_SECONDS)) ||
			!own.passesThrough.has(other) ||
			!(other.peer !== undefined || isNpc(other.body));
		if (isOver) this.finish();
		return !isOver;
	}
}
