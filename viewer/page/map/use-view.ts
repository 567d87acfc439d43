// Which part of the world the map shows. Its transform takes X and Z in studs to pixels, so -Z is up.
import { extent } from "d3-array";
import { select } from "d3-selection";
import { D3ZoomEvent, zoom, zoomIdentity, ZoomTransform } from "d3-zoom";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { TracePoint, TracePose } from "../../../src/types/trace";
import type { Run } from "../../recording";
import { useSize } from "../controls";
import { cached } from "../model/cached";

/** It is in studs, so it holds when the map changes its size. */
interface View {
	/** In `fit`, the view widens whenever the agent leaves it. In `follow`, it is centred on the agent. */
	mode: "fit" | "follow" | "free";
	/** The X and Z at the middle of the map, and its pixels a stud. It is absent until the map has been fitted. */
	camera?: { readonly x: number; readonly z: number; readonly scale: number };
}

/** In pixels a stud. */
const SCALES: [number, number] = [0.02, 60];
const MARGIN_STUDS = 24;
/** Following starts with at least this many studs across the map in view. */
const FOLLOW_STUDS = 120;
/** A pointer that moves no more than this still clicks. */
const CLICK_DISTANCE = 4;

/** A run has one view, so the map holds still when another of its agents is chosen. */
const viewOf = cached((_run: Run): View => ({ mode: "fit" }));

interface Subject {
	readonly run: Run;
	readonly pose?: TracePose;
	/** Returns the places that a fitted view must hold. */
	readonly listPlaces: () => ReadonlyArray<TracePoint | TracePose>;
	readonly changed: () => void;
}

interface Controls {
	readonly transform: ZoomTransform;
	readonly width: number;
	readonly height: number;
	readonly isFollowing: boolean;
	readonly zoomBy: (factor: number) => void;
	readonly fit: () => void;
	readonly toggleFollowing: () => void;
}

function fitTo(places: ReadonlyArray<TracePoint | TracePose>, width: number, height: number): View["camera"] {
	const [[west = 0, east = 0], [north = 0, south = 0]] = [0, 2].map((axis) => extent(places, (place) => place[axis]));
	const scale = Math.min(width / (east - west + 2 * MARGIN_STUDS), height / (south - north + 2 * MARGIN_STUDS));
	return { x: (west + east) / 2, z: (north + south) / 2, scale: Math.max(scale, SCALES[0]) };
}

export function useView(
	element: RefObject<SVGSVGElement | null>,
	{ run, pose, listPlaces, changed }: Subject,
): Controls {
	const { width, height } = useSize(element);
	const view = viewOf(run);
	const isInView = ({ x, z, scale }: NonNullable<View["camera"]>): boolean =>
		!pose || (Math.abs(pose[0] - x) * scale < width / 2 && Math.abs(pose[2] - z) * scale < height / 2);
	if (width > 0 && (!view.camera || (view.mode === "fit" && !isInView(view.camera))))
		view.camera = fitTo(listPlaces(), width, height);
	if (view.camera && view.mode === "follow" && pose) view.camera = { ...view.camera, x: pose[0], z: pose[2] };
	const { x = 0, z = 0, scale = 1 } = view.camera ?? {};
	const transform = zoomIdentity.translate(width / 2 - x * scale, height / 2 - z * scale).scale(scale);

	const behavior = useMemo(() => zoom<SVGSVGElement, unknown>().scaleExtent(SCALES).clickDistance(CLICK_DISTANCE), []);
	useLayoutEffect(() => void select(element.current!).call(behavior).on("dblclick.zoom", null), []);
	useLayoutEffect(() => {
		behavior.on("zoom", ({ transform: moved }: D3ZoomEvent<SVGSVGElement, unknown>) => {
			const [centreX, centreZ] = moved.invert([width / 2, height / 2]);
			// A zoom keeps following the agent, but a pan lets go of it.
			if (view.mode !== "follow" || moved.k === scale) view.mode = "free";
			view.camera = { x: centreX, z: centreZ, scale: moved.k };
			changed();
		});
		// Set directly, because `behavior.transform` would report it as a gesture.
		select(element.current!).property("__zoom", transform);
	});

	const change = (mode: View["mode"], camera: View["camera"]): void => {
		Object.assign(view, { mode, camera });
		changed();
	};
	return {
		transform,
		width,
		height,
		isFollowing: view.mode === "follow",
		zoomBy: (factor) => behavior.scaleBy(select(element.current!), factor),
		fit: () => change("fit", undefined),
		toggleFollowing: () =>
			view.mode === "follow"
				? change("free", view.camera)
				: change("follow", { x, z, scale: Math.max(scale, width / FOLLOW_STUDS) }),
	};
}
