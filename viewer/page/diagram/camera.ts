// Decides what part of the diagram is in view, until the user pans or zooms.
import { select, Selection } from "d3-selection";
import { D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import type { Rectangle } from "./layout";

const MARGIN = 16;
const SCALES: [number, number] = [0.01, 3];
/** A pointer that moves no more than this still clicks. */
const CLICK_DISTANCE = 4;

/** The offset that centres the content if it fits, and otherwise centres `point` as far as the content's edges allow. */
function offsetFor(view: number, start: number, length: number, point: number): number {
	if (length + 2 * MARGIN <= view) return (view - length) / 2 - start;
	return Math.min(Math.max(view / 2 - point, view - MARGIN - start - length), MARGIN - start);
}

export class Camera {
	/** In `focus`, the diagram is at its readable size. */
	mode: "focus" | "whole" | "free" = "focus";
	private readonly behavior = zoom<SVGSVGElement, unknown>().scaleExtent(SCALES).clickDistance(CLICK_DISTANCE);
	private readonly view: Selection<SVGSVGElement, unknown, null, undefined>;

	constructor(
		private readonly element: SVGSVGElement,
		drawing: SVGGElement,
	) {
		this.behavior.on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
			if (sourceEvent) this.mode = "free";
			drawing.setAttribute("transform", transform.toString());
		});
		this.view = select(element).call(this.behavior).on("dblclick.zoom", null);
	}

	zoomBy(factor: number): void {
		this.mode = "free";
		this.behavior.scaleBy(this.view, factor);
	}

	/** Moves with a box that the layout has moved. */
	keepStill(before: Rectangle, after: Rectangle): void {
		this.behavior.translateBy(this.view, before.x - after.x, before.y - after.y);
	}

	frame(bounds: Rectangle, focus: Rectangle): void {
		if (this.mode === "free") return;
		const { width, height } = this.element.getBoundingClientRect();
		const fitting = Math.min((width - 2 * MARGIN) / bounds.width, (height - 2 * MARGIN) / bounds.height, 1);
		const scale = this.mode === "whole" ? Math.max(fitting, SCALES[0]) : 1;
		const x = offsetFor(width, bounds.x * scale, bounds.width * scale, (focus.x + focus.width / 2) * scale);
		const y = offsetFor(height, bounds.y * scale, bounds.height * scale, (focus.y + focus.height / 2) * scale);
		this.behavior.transform(this.view, zoomIdentity.translate(Math.round(x), Math.round(y)).scale(scale));
	}
}
