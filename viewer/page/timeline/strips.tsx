// What the timeline draws: the branches that ran, and the marks above them.
import { groups, sum } from "d3-array";
import type { VNode } from "preact";
import type { Recording, Tick } from "../../recording";
import { cached } from "../model/cached";
import { lengthOf, Span, Stretch } from "../model/history";
import type { Player } from "../model/player";
import type { Tree } from "../model/tree";
import { formatSeconds } from "../text";
import type { Scale } from "./use-window";

/** The top and the height of each row. */
export const ROWS = { marks: [0, 18], branches: [22, 28], lane: [52, 6], axis: [60, 18] } as const;
/** Even a run of one tick among thousands gets so many pixels. */
export const MIN_WIDTH = 2;
/** Errors that are closer than this share a mark, which counts them. */
const MARK_SPACING = 40;
const CHARACTER_WIDTH = 7.5;
/** Keeps each new hue far from those before it. */
const GOLDEN_RATIO = 0.618;
/** From orange to blue, since red marks an error and purple a restart. */
const [FIRST_HUE, HUE_SPAN] = [30, 210];

const huesOf = cached((_tree: Tree) => new Map<string, number>());

/** A branch keeps its colour as ticks come and go, and in every agent that has the tree. */
export function colourOf(tree: Tree, label: string, lightness = 36): string {
	const hues = huesOf(tree);
	if (!hues.has(label)) hues.set(label, FIRST_HUE + ((HUE_SPAN * (0.85 + hues.size * GOLDEN_RATIO)) % HUE_SPAN));
	return `hsl(${hues.get(label)} ${lightness + 6}% ${lightness}%)`;
}

export function inView<Item extends Stretch>(stretches: ReadonlyArray<Item>, x: Scale): Array<Item> {
	const [start, end] = x.domain();
	return stretches.filter(({ first, last }) => last + 1 > start && first < end);
}

/** Its left edge and its width, within the view. */
export function extentOf({ first, last }: Stretch, x: Scale): [left: number, width: number] {
	const [, edge] = x.range();
	const left = Math.min(Math.max(Math.round(x(first)), 0), edge - MIN_WIDTH);
	return [left, Math.max(Math.min(Math.round(x(last + 1)), edge) - left, MIN_WIDTH)];
}

/** One path for any number of stretches, since an element for each would be slow. */
export function barsOf(stretches: ReadonlyArray<Stretch>, x: Scale, [top, height]: readonly [number, number]): string {
	const bars = inView(stretches, x).map((stretch) => {
		const [left, width] = extentOf(stretch, x);
		return `M${left} ${top}h${width}v${height}h${-width}z`;
	});
	return [...new Set(bars)].join("");
}

export function Branches({ spans, tree, x }: { spans: ReadonlyArray<Span>; tree: Tree; x: Scale }): VNode {
	const visible = inView(spans, x);
	const byLabel = groups(visible, ({ label }) => label).map(([label, own]) => ({
		label,
		own,
		colour: colourOf(tree, label),
	}));
	// Short runs are drawn over long ones, and rare branches over common ones, so that nothing unusual is hidden.
	byLabel.sort((a, b) => sum(b.own, lengthOf) - sum(a.own, lengthOf));
	const isShort = (span: Span): boolean => extentOf(span, x)[1] === MIN_WIDTH;
	const layer = (short: boolean): Array<VNode> =>
		byLabel.map(({ label, own, colour }) => {
			const bars = barsOf(
				own.filter((span) => isShort(span) === short),
				x,
				ROWS.branches,
			);
			return <path key={label} class={short ? "short" : "long"} data-label={label} fill={colour} d={bars} />;
		});
	return (
		<g id="branches">
			<g>{layer(false)}</g>
			<g>{layer(true)}</g>
			{visible.map((span) => {
				const [left, width] = extentOf(span, x);
				const fits = width > span.label.length * CHARACTER_WIDTH + 8;
				return (
					fits && (
						<text key={span.first} x={left + 5} y={ROWS.branches[0] + 18}>
							{span.label}
						</text>
					)
				);
			})}
		</g>
	);
}

/** A pause has no ticks, so it is a bar between the two that it parts, with its length if there is room. */
export function Pauses({ recording, x }: { recording: Recording; x: Scale }): VNode {
	const [, edge] = x.range();
	const marks = (recording.agent.pauses ?? []).flatMap(([from, to]) => {
		const { tick, time } = recording.tickAtTime(from)!;
		const left = Math.round(x(tick + 1));
		const text = to === undefined ? "paused" : `paused ${formatSeconds(to - from)}`;
		return time > from || left < 0 || left > edge ? [] : [{ left, text }];
	});
	return (
		<g>
			{marks.map(({ left, text }, index) => {
				const room = (text.length + 1) * CHARACTER_WIDTH;
				const fitsAfter = (marks[index + 1]?.left ?? edge) - left > room;
				const fitsBefore = left - (marks[index - 1]?.left ?? -room) > 2 * room;
				return (
					<g class="pause" transform={`translate(${left} 0)`}>
						<title>{text}</title>
						<rect x={-3} y={2} width={6} height={ROWS.lane[0] - 2} />
						{(fitsAfter || fitsBefore) && (
							<text x={fitsAfter ? 7 : -7} y={13} text-anchor={fitsAfter ? "start" : "end"}>
								{text}
							</text>
						)}
					</g>
				);
			})}
		</g>
	);
}

/** Ticks with errors, in groups that each have room for a mark. */
export function clustersOf(ticks: ReadonlyArray<Tick>, x: Scale): Array<Array<Tick>> {
	const [start, end] = x.domain();
	const clusters: Array<Array<Tick>> = [];
	for (const tick of ticks.filter(({ tick: number }) => number + 1 > start && number < end)) {
		const open = clusters.at(-1);
		if (open && x(tick.tick) - x(open[0].tick) < MARK_SPACING) open.push(tick);
		else clusters.push([tick]);
	}
	return clusters;
}

interface MarkProps {
	readonly cluster: ReadonlyArray<Tick>;
	readonly player: Player;
	readonly x: Scale;
	readonly onHover: (event: PointerEvent) => void;
}

/** Each press goes to the next of its errors. */
export function ErrorMark({ cluster, player, x, onHover }: MarkProps): VNode {
	const count = sum(cluster, ({ errors }) => errors.length);
	const text = count === 1 ? "!" : count > 99 ? "99+" : String(count);
	const width = 10 + 8 * text.length;
	const left = Math.min(Math.max(x(cluster[0].tick + 0.5) - width / 2, 0), x.range()[1] - width);
	const onPress = (event: PointerEvent): void => {
		event.stopPropagation();
		player.seek((cluster.find(({ tick }) => tick > player.tick!.tick) ?? cluster[0]).tick);
	};
	return (
		<g class="mark error" transform={`translate(${left} 0)`} onPointerDown={onPress} onPointerMove={onHover}>
			<rect width={width} height={16} rx={8} />
			<text x={width / 2} y={12.5}>
				{text}
			</text>
		</g>
	);
}
