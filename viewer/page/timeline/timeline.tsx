// The timeline: which branch ran when, with errors, restarts, pauses and gaps. It scrubs, zooms and pans.
import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Tick } from "../../recording";
import { Command, useSize } from "../controls";
import { branchSpansOf, changesOf, incidentsOf, runsOf, Stretch } from "../model/history";
import type { Player } from "../model/player";
import { barsOf, Branches, clustersOf, ErrorMark, inView, Pauses, ROWS } from "./strips";
import { describeErrors, describeTick, tickAt } from "./tooltip";
import { useWindow } from "./use-window";

const ZOOM_STEP = 2;
const AXIS_SPACING = 110;
/** Closer than this on average, the marks of changes would only make a bar, so they wait for a zoom. */
const CHANGE_SPACING = 12;
const HEIGHT = ROWS.axis[0] + ROWS.axis[1];

interface TimelineProps {
	readonly player: Player;
	/** The number of the tick that is shown. */
	readonly now: number;
	/** Controls, to go before the timeline's own. */
	readonly children: ComponentChildren;
}

function toStretch(tick: number): Stretch {
	return { first: tick, last: tick };
}

export function Timeline({ player, now, children }: TimelineProps): VNode {
	const { tree, selected } = player;
	const { ticks } = player.recording;
	const element = useRef<SVGSVGElement>(null);
	const width = Math.max(useSize(element).width, 1);
	const { x, zoomBy } = useWindow(element, player, now, width);
	/** `mark` is the first tick of the error mark that the pointer is on. */
	const [hover, setHover] = useState<{ pixel: number; mark?: number } | undefined>(undefined);

	const pixelOf = ({ clientX }: PointerEvent): number => clientX - element.current!.getBoundingClientRect().left;
	const scrub = (event: PointerEvent): void =>
		player.seek(tickAt(player, x, Math.min(Math.max(pixelOf(event), 0), width - 1)));
	const onPress = (event: PointerEvent): void => {
		if (event.button !== 0 || (event.target as Element).closest(".axis")) return;
		element.current!.setPointerCapture(event.pointerId);
		scrub(event);
	};
	const onMove = (event: PointerEvent): void => {
		if (element.current!.hasPointerCapture(event.pointerId)) scrub(event);
		setHover({ pixel: pixelOf(event) });
	};
	const onMarkHover = (event: PointerEvent, cluster: ReadonlyArray<Tick>): void => {
		event.stopPropagation();
		setHover({ pixel: pixelOf(event), mark: cluster[0].tick });
	};

	const { gaps, withErrors, withRestarts } = incidentsOf(ticks);
	const changes = inView(changesOf(ticks, tree).map(toStretch), x);
	const notches = changes.length * CHANGE_SPACING < width ? changes : [];
	const barsAt = (marked: ReadonlyArray<Tick>, row: readonly [number, number]): string =>
		barsOf(
			marked.map(({ tick }) => toStretch(tick)),
			x,
			row,
		);
	const underMarks = [ROWS.marks[1] - 1, ROWS.branches[0] - ROWS.marks[1] + 1] as const;
	const clusters = clustersOf(withErrors, x);
	const hovered = clusters.find(([{ tick }]) => tick === hover?.mark);
	const isZoomed = player.place.window !== undefined;

	return (
		<>
			<div class="tools">
				{children}
				<span class="group">
					<Command
						id="widen"
						label="Zoom the timeline out"
						shortcut="["
						isDisabled={!isZoomed}
						run={() => zoomBy(1 / ZOOM_STEP)}
					>
						−
					</Command>
					<Command id="narrow" label="Zoom the timeline in" shortcut="]" run={() => zoomBy(ZOOM_STEP)}>
						+
					</Command>
					<Command id="all-ticks" label="Show all ticks" shortcut="a" isDisabled={!isZoomed} run={() => zoomBy(0)}>
						All
					</Command>
				</span>
			</div>
			<div id="track">
				<svg
					id="timeline"
					ref={element}
					height={HEIGHT}
					role="slider"
					tabindex={0}
					aria-label="Tick"
					aria-valuemin={ticks[0].tick}
					aria-valuemax={ticks.at(-1)!.tick}
					aria-valuenow={now}
					onPointerDown={onPress}
					onPointerMove={onMove}
					onPointerLeave={() => setHover(undefined)}
				>
					<pattern id="hatch" width={6} height={6} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
						<rect width={3} height={6} />
					</pattern>
					<Branches spans={branchSpansOf(ticks, tree)} tree={tree} x={x} />
					<path class="changes" d={notches.map(({ first }) => `M${x(first)} ${ROWS.branches[0]}l-3 -5h6z`).join("")} />
					<path class="gaps" d={barsOf(gaps, x, ROWS.branches)} />
					<Pauses recording={player.recording} x={x} />
					<path class="restart" d={barsAt(withRestarts, underMarks)} />
					<path class="error" d={barsAt(withErrors, underMarks)} />
					{selected && <path class="selected-runs" d={barsOf(runsOf(ticks, selected), x, ROWS.lane)} />}
					<g class="axis" transform={`translate(0 ${ROWS.axis[0]})`}>
						<rect width={width} height={ROWS.axis[1]} />
						{x
							.ticks(width / AXIS_SPACING)
							.filter((tick) => Number.isInteger(tick) && x(tick) < width - AXIS_SPACING / 3)
							.map((tick) => (
								<g key={tick} transform={`translate(${Math.round(x(tick))} 0)`}>
									<path d="M0.5 0v14" />
									<text x={4} y={13}>
										{tick}
									</text>
								</g>
							))}
					</g>
					<rect id="playhead" x={x(now + 0.5) - 1} y={ROWS.marks[1]} width={2} height={ROWS.axis[0] - ROWS.marks[1]} />
					{clusters.map((cluster) => (
						<ErrorMark
							key={cluster[0].tick}
							cluster={cluster}
							player={player}
							x={x}
							onHover={(event) => onMarkHover(event, cluster)}
						/>
					))}
				</svg>
				{hover && (
					<div id="tooltip" role="tooltip" style={{ "--along": Math.min(Math.max(hover.pixel / width, 0), 1) }}>
						{(hovered ? describeErrors(player, hovered) : describeTick(player, tickAt(player, x, hover.pixel))).map(
							(line) => (
								<div>{line}</div>
							),
						)}
					</div>
				)}
			</div>
		</>
	);
}
