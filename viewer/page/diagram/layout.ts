// Places the boxes that are not folded away, from left to right.
import { max, min, sum } from "d3-array";
import { hierarchy, tree as tidyTree } from "d3-hierarchy";
import type { Box } from "../model/tree";
import { labelOf } from "./label";

/** The room around a box's text: on the left for its glyph, and on the right for its fold. */
export const PADDING = { left: 24, right: 12, vertical: 5 };
const [COLUMN_GAP, ROW_GAP] = [26, 18];

export interface Rectangle {
	readonly x: number;
	readonly y: number;
	readonly width: number;
	readonly height: number;
}

export interface Placed extends Rectangle {
	readonly box: Box;
	/** Boxes that are folded away directly under it, with their descendants. */
	readonly hidden: number;
}

export interface Layout {
	readonly placed: ReadonlyMap<Box, Placed>;
	readonly bounds: Rectangle;
}

function heightOf(box: Box): number {
	return labelOf(box).height + 2 * PADDING.vertical;
}

/** A fold that counts hidden boxes is wider than one that does not. */
export function foldWidthOf(hidden: number): number {
	return hidden > 0 ? 18 + 8 * String(hidden).length : 16;
}

export function layOut(root: Box, isShown: (box: Box) => boolean): Layout {
	const arrange = tidyTree<Box>()
		.nodeSize([1, 1])
		.separation((a, b) => (heightOf(a.data) + heightOf(b.data)) / 2 + ROW_GAP);
	const nodes = arrange(hierarchy(root, ({ children }) => children.filter(isShown))).descendants();

	const sized = nodes.map(({ data: box, depth, x: middle, children = [] }) => ({
		box,
		depth,
		y: Math.round(middle - heightOf(box) / 2),
		width: labelOf(box).width + PADDING.left + PADDING.right,
		height: heightOf(box),
		hidden: box.descendants - sum(children, ({ data }) => data.descendants + 1),
	}));
	// Nodes come level by level, so a column's start is settled before its first box.
	const columnStarts = [0];
	const placed = sized.map(({ depth, ...rest }) => {
		const x = columnStarts[depth];
		const nextStart = x + rest.width + COLUMN_GAP + foldWidthOf(rest.hidden) - foldWidthOf(0);
		columnStarts[depth + 1] = Math.max(columnStarts[depth + 1] ?? 0, nextStart);
		return { ...rest, x };
	});

	const top = min(placed, ({ y }) => y)!;
	const bottom = max(placed, ({ y, height }) => y + height)! + ROW_GAP;
	const bounds = { x: 0, y: top, width: columnStarts.at(-1)! - COLUMN_GAP / 2, height: bottom - top };
	return { placed: new Map(placed.map((item) => [item.box, item])), bounds };
}
