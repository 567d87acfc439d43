// A trace's flat list of nodes as a tree of boxes, and the names by which the page calls them.
import { group } from "d3-array";
import type { TraceNode } from "../../../src/types/trace";
import { cached } from "./cached";

/** A node together with the tags that name it. */
export interface Box {
	/** The node's number in the trace. */
	readonly id: number;
	/** Like the name, it has a number if a sibling would be named the same. */
	title: string;
	readonly subtitle: string;
	readonly isTagged: boolean;
	readonly parent?: Box;
	readonly children: Array<Box>;
	/** What the page calls it outside the diagram. */
	name: string;
	/** Boxes below it. */
	descendants: number;
}

export interface Tree {
	readonly root: Box;
	/** In the order of the tree. */
	readonly boxes: ReadonlyArray<Box>;
	/** A tag's number gives the box of what it names. */
	readonly boxOf: (node: number) => Box;
}

/** A longer path keeps only its end. */
const MAX_PATH_STEPS = 8;

function nameOf({ title, subtitle, isTagged }: Pick<Box, "title" | "subtitle" | "isTagged">): string {
	return isTagged ? title : `${title} ${subtitle}`.trim();
}

function numberNamesakes(siblings: ReadonlyArray<Box>): void {
	for (const namesakes of group(siblings, ({ name }) => name).values()) {
		if (namesakes.length === 1) continue;
		namesakes.forEach((box, index) => {
			box.title += ` (${index + 1})`;
			box.name = nameOf(box);
		});
	}
}

export const treeOf = cached((nodes: ReadonlyArray<TraceNode>): Tree => {
	const byNode: Array<Box> = [];
	const path: Array<{ box: Box; depth: number }> = [];
	nodes.forEach((node, index) => {
		if (node.kind === "tag" && nodes[index + 1]?.depth === node.depth + 1) return;
		const members = nodes.slice(byNode.length, index + 1);
		while (path.length > 1 && path.at(-1)!.depth >= members[0].depth) path.pop();
		const tags = members.flatMap(({ tag }) => tag ?? []);
		const isTagged = tags.length > 0;
		const prefix = members[0].case === undefined ? "" : `[${members[0].case}] `;
		const title = prefix + (isTagged ? tags.join(" · ") : node.kind);
		const subtitle = `${isTagged ? node.kind : ""} ${node.detail ?? ""}`.trim();
		const name = nameOf({ title, subtitle, isTagged });
		const parent = path.at(-1)?.box;
		const box: Box = { id: index + 1, title, subtitle, name, isTagged, parent, children: [], descendants: 0 };
		parent?.children.push(box);
		for (const ancestor of path) ancestor.box.descendants += 1;
		path.push({ box, depth: node.depth });
		while (byNode.length <= index) byNode.push(box);
	});
	const boxes = [...new Set(byNode)];
	for (const { children } of boxes) numberNamesakes(children);
	return { root: boxes[0], boxes, boxOf: (node) => byNode[node - 1] };
});

/** From the root down to the box itself. */
export function lineageOf(box: Box): Array<Box> {
	const lineage: Array<Box> = [];
	for (let step: Box | undefined = box; step; step = step.parent) lineage.push(step);
	return lineage.reverse();
}

export function joinNames(boxes: ReadonlyArray<Box>): string {
	const names = boxes.slice(-MAX_PATH_STEPS).map(({ name }) => name);
	return (boxes.length > MAX_PATH_STEPS ? ["…", ...names] : names).join(" › ");
}

/** Where it is: the names above it. */
export function pathOf(box: Box): string {
	return joinNames(lineageOf(box).slice(0, -1));
}
