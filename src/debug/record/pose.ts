//!native
//!optimize 2
// Follows where a context's body is and which way it faces, at the cost of one Instance read a tick.
import { modelOf } from "../../core/model";
import type { Owner } from "../../core/state";
import { findRootPart } from "../root-part";

/** The part to read is looked up again after this many reads, since a rig may gain or change its root. */
const READS_A_LOOKUP = 64;

export class PoseTracker {
	/** False until the body has been read once. */
	isKnown = false;
	/** Whether the latest read differs from the one before. */
	hasChanged = false;
	x = 0;
	y = 0;
	z = 0;
	/** Radians about the Y axis. */
	heading = 0;
	private part?: BasePart;
	private model?: Model;
	private hasPrimaryPart = false;
	private readsLeft = 0;

	private constructor(private readonly body: Model | BasePart | Humanoid) {}

	/** Returns nil for a context that has no body. */
	static of(owner: Owner): PoseTracker | undefined {
		const body = modelOf(owner);
		if (!typeIs(body, "Instance")) return undefined;
		return body.IsA("Model") || body.IsA("BasePart") || body.IsA("Humanoid") ? new PoseTracker(body) : undefined;
	}

	read(): void {
		const frame = --this.readsLeft >= 0 && this.part ? this.part.CFrame : this.findFrame();
		this.hasChanged = false;
		if (!frame) return;
		const [x, y, z, , , backX, , , , , , backZ] = frame.GetComponents();
		const heading = math.atan2(backX, backZ);
		if (this.isKnown && x === this.x && y === this.y && z === this.z && heading === this.heading) return;
		this.x = x;
		this.y = y;
		this.z = z;
		this.heading = heading;
		this.isKnown = true;
		this.hasChanged = true;
	}

	private findFrame(): CFrame | undefined {
		const { body } = this;
		if (this.readsLeft < 0) {
			this.readsLeft = READS_A_LOOKUP;
			// A rig's root is preferred to its pivot, which stays behind if the rig has no PrimaryPart.
			this.part = findRootPart(body);
			this.model = !this.part && body.IsA("Model") && !body.FindFirstChildOfClass("Humanoid") ? body : undefined;
			this.hasPrimaryPart = this.model?.PrimaryPart !== undefined;
		}
		if (this.part) return this.part.CFrame;
		// A Model with no PrimaryPart keeps its pivot when its parts move, so it is where its bounding box is.
		return this.model && (this.hasPrimaryPart ? this.model.GetPivot() : this.model.GetBoundingBox()[0]);
	}
}
