// The shapes of the blocks that casts have hit. One ray and a block's shape tell what many rays would.
import { flatten } from "./vectors";

/** All shapes are forgotten this often. */
const KEEP_SECONDS = 15;
/** A door or a bridge may slide along its own face, which no hit shows. So a shape is read again this often, for sight and for walks. */
const [HIDING_SECONDS, WALKING_SECONDS] = [1, 5];
/** Where the shape of a wall is not known, it is taken to reach this far to each side of the hit. */
const GUESSED_STUDS = 1.5;
const AXES = ["X", "Y", "Z"] as const;

interface Block {
	readonly frame: CFrame;
	readonly half: Vector3;
	readonly readAt: number;
	/** The shape of one that has a velocity, such as a ship's deck, holds only for the frame in which it was read. */
	readonly isMoving: boolean;
}

type Hit = Pick<RaycastResult, "Instance" | "Position" | "Normal">;

function isOnSurface({ frame, half }: Block, point: Vector3): boolean {
	const { X, Y, Z } = frame.PointToObjectSpace(point).Abs().sub(half);
	return math.abs(math.max(X, Y, Z)) < 0.1;
}

/** Returns how far one can go from a point on a block, along its surface, and stay `inset` from its edges. */
function measureAlong({ frame, half }: Block, from: Vector3, direction: Vector3, inset: number): number {
	const [point, along] = [frame.PointToObjectSpace(from), frame.VectorToObjectSpace(direction)];
	let studs = math.huge;
	for (const axis of AXES) {
		const [offset, rate, limit] = [point[axis], along[axis], half[axis]];
		const isFace = math.abs(math.abs(offset) - limit) < 1e-2 && math.abs(rate) < 1e-3;
		if (isFace) continue;
		if (math.abs(offset) > limit - inset) return 0;
		studs = math.min(studs, (limit - inset - offset * math.sign(rate)) / math.abs(rate));
	}
	return studs;
}

export class Blocks {
	/** A part that is not a block is kept as false. */
	private readonly known = new Map<BasePart, Block | false>();
	private clearedAt = -math.huge;

	/** Returns how far the level floor that was hit is known to go on in that direction, `inset` or more from its edges. */
	measureFloor(hit: Hit, direction: Vector3, inset: number, mayRead: boolean): number {
		const block = hit.Normal.Y > 0.9999 && this.find(hit, mayRead);
		return block ? measureAlong(block, hit.Position, direction, inset) : 0;
	}

	/** Returns the two ends of the face that was hit, level with the hit. `across` is along that face. */
	measureFace(hit: RaycastResult, across = flatten(hit.Normal).Cross(Vector3.yAxis).Unit): [Vector3, Vector3] {
		const block = this.find(hit, true);
		const reach = (direction: Vector3): Vector3 =>
			hit.Position.add(direction.mul(block ? measureAlong(block, hit.Position, direction, -0.01) : GUESSED_STUDS));
		return [reach(across), reach(across.mul(-1))];
	}

	/** Whether the part that was hit is known to be between two points. */
	isBetween(hit: RaycastResult, from: Vector3, to: Vector3): boolean {
		const block = this.find(hit, true, HIDING_SECONDS);
		if (!block) return false;
		const [start, finish] = [block.frame.PointToObjectSpace(from), block.frame.PointToObjectSpace(to)];
		const line = finish.sub(start);
		const [first, second] = [block.half.mul(-1).sub(start).div(line), block.half.sub(start).div(line)];
		const [enter, leave] = [first.Min(second), first.Max(second)];
		return math.max(0, enter.X, enter.Y, enter.Z) < math.min(1, leave.X, leave.Y, leave.Z);
	}

	/** With `mayRead`, it asks the engine for a shape that it does not know. */
	private find({ Instance: part, Position }: Hit, mayRead: boolean, seconds = WALKING_SECONDS): Block | undefined {
		if (math.abs(time() - this.clearedAt) >= KEEP_SECONDS) {
			this.known.clear();
			this.clearedAt = time();
		}
		const known = this.known.get(part);
		if (known === false) return undefined;
		if (known && time() - known.readAt <= (known.isMoving ? 0 : seconds) && isOnSurface(known, Position)) return known;
		if (!mayRead && !known) return undefined;
		const isBlock = known !== undefined || (part.IsA("Part") && part.Shape === Enum.PartType.Block);
		const isMoving = isBlock && part.AssemblyLinearVelocity !== Vector3.zero;
		const block = isBlock && { frame: part.CFrame, half: part.Size.div(2), readAt: time(), isMoving };
		this.known.set(part, block);
		return block && isOnSurface(block, Position) ? block : undefined;
	}
}
