// The scenery of one run, gathered from the parts of its stream.
import { TraceFormat } from "../src/types/constants";
import type { TraceBox } from "../src/types/trace";

export class Scenery {
	/** The list is replaced at each change, so it can be a key for what is derived from it. */
	boxes: ReadonlyArray<TraceBox> = [];
	/** The store's revision when it last changed. */
	revision = 0;
	private readonly known = new Set<string>();

	/** A box that is held already is kept once. */
	merge(boxes: ReadonlyArray<TraceBox>, revision: number): void {
		const { known } = this;
		const added = boxes.filter(
			(box) => known.size < TraceFormat.MaxBoxes && !known.has(box.join()) && known.add(box.join()),
		);
		if (added.length === 0) return;
		this.boxes = this.boxes.concat(added);
		this.revision = revision;
	}
}
