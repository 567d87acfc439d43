// Which ticks the timeline shows. It is kept in tick numbers, so it holds still while a live recording grows.
import { scaleLinear, ScaleLinear } from "d3-scale";
import { select } from "d3-selection";
import { D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Player } from "../model/player";

/** From a tick's number to its left edge. */
export type Scale = ScaleLinear<number, number>;

const FEWEST_TICKS = 10;

/** The wheel zooms anywhere. A drag pans only on the axis, since elsewhere it scrubs. */
function isZoomGesture({ type, target }: Event): boolean {
	return type === "wheel" || (target as Element).closest(".axis") !== null;
}

export function useWindow(
	element: RefObject<SVGSVGElement | null>,
	player: Player,
	now: number,
	width: number,
): { x: Scale; zoomBy: (factor: number) => void } {
	const { place, recording } = player;
	const [first, end] = [recording.ticks[0].tick, recording.ticks.at(-1)!.tick + 1];
	const whole = scaleLinear([first, end], [0, width]);
	const length = Math.min(place.window ? place.window[1] - place.window[0] : Infinity, end - first);

	// A move to a tick that is out of view takes the window with it.
	const shown = useRef(now);
	let wanted = place.window?.[0] ?? first;
	if (shown.current !== now && (now < wanted || now + 1 > wanted + length)) wanted = now - length / 2;
	shown.current = now;
	const start = Math.min(Math.max(wanted, first), end - length);
	place.window &&= [start, start + length];
	const x = scaleLinear([start, start + length], [0, width]);

	const behavior = useMemo(() => zoom<SVGSVGElement, unknown>().filter(isZoomGesture), []);
	useLayoutEffect(() => void select(element.current!).call(behavior).on("dblclick.zoom", null), []);
	useLayoutEffect(() => {
		behavior
			.scaleExtent([1, Math.max((end - first) / FEWEST_TICKS, 1)])
			.translateExtent([
				[0, -Infinity],
				[width, Infinity],
			])
			.on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => {
				place.window = transform.k > 1 ? (transform.rescaleX(whole).domain() as [number, number]) : undefined;
				player.changed();
			});
		// Set directly, because `behavior.transform` would report it as a gesture.
		select(element.current!).property("__zoom", zoomIdentity.scale((end - first) / length).translate(-whole(start), 0));
	});

	const zoomBy = (factor: number): void => {
		const playhead = Math.min(Math.max(x(now + 0.5), 0), width);
		behavior.scaleBy(select(element.current!), factor, [playhead, 0]);
	};
	return { x, zoomBy };
}
