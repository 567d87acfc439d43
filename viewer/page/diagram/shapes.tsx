// One box of the diagram, and the edge that leads to it.
import type { VNode } from "preact";
import type { TraceResult } from "../../../src/types/trace";
import { GLYPHS } from "../text";
import { FONTS, labelOf, LINE_HEIGHT } from "./label";
import { foldWidthOf, PADDING, Placed } from "./layout";

/** From the top of a line to its baseline. */
const ASCENT = 12;
/** How far before a box its edge turns. */
const ELBOW = 9;

interface NodeProps {
	readonly placed: Placed;
	readonly result?: TraceResult;
	readonly isSelected: boolean;
	/** Shown under the box. */
	readonly note?: string;
	readonly onSelect: () => void;
	readonly onFold: () => void;
}

export function NodeShape({ placed, result, isSelected, note, onSelect, onFold }: NodeProps): VNode {
	const { box, x, y, width, height, hidden } = placed;
	const foldWidth = foldWidthOf(hidden);
	return (
		<g
			class={`node ${result ?? "idle"}${isSelected ? " selected" : ""}`}
			transform={`translate(${x} ${y})`}
			data-node={box.id}
		>
			<g class="body" onClick={onSelect}>
				<title>{`${box.name}: ${result ?? "not visited"}`}</title>
				<rect width={width} height={height} rx={6} />
				<text class="glyph" x={PADDING.left / 2 + 1} y={height / 2 + 4}>
					{result ? GLYPHS[result] : "·"}
				</text>
				{labelOf(box).lines.map(({ kind, text }, index) => (
					<text
						class={kind}
						style={{ font: FONTS[kind] }}
						x={PADDING.left}
						y={PADDING.vertical + ASCENT + index * LINE_HEIGHT}
					>
						{text}
					</text>
				))}
			</g>
			{note && (
				<text class="note" x={PADDING.left} y={height + ASCENT + 2}>
					{note}
				</text>
			)}
			{box.children.length > 0 && (
				<g class="fold" transform={`translate(${width - 8} ${height / 2 - 8})`} onClick={onFold}>
					<title>{hidden > 0 ? "Unfold" : "Fold"}</title>
					<rect width={foldWidth} height={16} rx={8} />
					<text x={foldWidth / 2} y={ASCENT}>
						{hidden > 0 ? `+${hidden}` : "−"}
					</text>
				</g>
			)}
		</g>
	);
}

export function edgeBetween(parent: Placed, child: Placed): string {
	const start = `M${parent.x + parent.width} ${parent.y + parent.height / 2}`;
	return `${start}H${child.x - ELBOW}V${child.y + child.height / 2}H${child.x}`;
}
