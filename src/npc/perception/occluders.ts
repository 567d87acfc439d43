// The walls that one sense's rays have lately hit. A candidate behind one of them is very likely hidden too, so the few rays
// of a look go to the others first.
const SECONDS = 2;
const MAX_OCCLUDERS = 16;
/** Where the wall's shape is not known, it is taken for a cube round the hit, with this half-size for each stud of distance. */
const GUESSED_SIZE = 0.2;

interface Box {
	readonly frame: CFrame;
	readonly half: Vector3;
	readonly expiresAt: number;
}

/** One axis of a box, with the eye's place along it, as plain numbers. */
type Slab = readonly [x: number, y: number, z: number, eye: number, half: number];

function crosses(slabs: ReadonlyArray<Slab>, x: number, y: number, z: number): boolean {
	let [enter, leave] = [0, 1];
	for (const [axisX, axisY, axisZ, eye, half] of slabs) {
		const along = axisX * x + axisY * y + axisZ * z;
		const [first, second] = [(-half - eye) / along, (half - eye) / along];
		[enter, leave] = [math.max(enter, math.min(first, second)), math.min(leave, math.max(first, second))];
		if (enter > leave) return false;
	}
	return true;
}

export class Occluders {
	private boxes = new Array<Box>();
	private views = new Array<ReadonlyArray<Slab>>();
	private eye = Vector3.zero;

	/** Begins a look from that point. */
	lookFrom(eye: Vector3): void {
		this.eye = eye;
		if (this.boxes.isEmpty()) return;
		this.boxes = this.boxes.filter((box) => os.clock() < box.expiresAt);
		this.views = this.boxes.map((box) => this.view(box));
	}

	/** Whether a known wall is on the line that goes from the eye by that offset. */
	hide(x: number, y: number, z: number): boolean {
		for (const slabs of this.views) if (crosses(slabs, x, y, z)) return true;
		return false;
	}

	add({ Instance: part, Position: position }: RaycastResult): void {
		const guess = GUESSED_SIZE * position.sub(this.eye).Magnitude;
		const size = part.IsA("Part") && part.Shape === Enum.PartType.Block ? part.Size : Vector3.zero;
		// A small block, such as a brick or a post, says less than a guess that there is more wall beside it.
		const [frame, half] =
			size.Magnitude > 2 * guess ? [part.CFrame, size.div(2)] : [new CFrame(position), Vector3.one.mul(guess)];
		this.boxes.unshift({ frame, half, expiresAt: os.clock() + SECONDS });
		this.views.unshift(this.view(this.boxes[0]));
		if (this.boxes.size() <= MAX_OCCLUDERS) return;
		this.boxes.pop();
		this.views.pop();
	}

	isEmpty(): boolean {
		return this.boxes.isEmpty();
	}

	clear(): void {
		[this.boxes, this.views] = [[], []];
	}

	private view({ frame, half }: Box): Array<Slab> {
		const offset = this.eye.sub(frame.Position);
		const slab = (axis: Vector3, size: number): Slab => [axis.X, axis.Y, axis.Z, axis.Dot(offset), size];
		return [slab(frame.XVector, half.X), slab(frame.YVector, half.Y), slab(frame.ZVector, half.Z)];
	}
}
