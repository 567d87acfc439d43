// What one tick says about the tree: who was visited, what is running, and in which branch.
import { bisector } from "d3-array";
import type { TraceVisit } from "../../../src/types/trace";
import type { Tick } from "../../recording";
import { cached } from "./cached";
import { Box, lineageOf, Tree } from "./tree";

export interface Running {
	readonly box: Box;
	/** When it was entered. */
	readonly since?: number;
	/** None of its children is running. */
	readonly isLeaf: boolean;
}

const byNode = bisector(([node]: TraceVisit) => node);

export function visitOf(tick: Tick | undefined, { id }: Box): TraceVisit | undefined {
	const visit = tick?.visits[byNode.left(tick.visits, id)];
	return visit?.[0] === id ? visit : undefined;
}

/** In the order of the tree. */
export function runningIn(visits: ReadonlyArray<TraceVisit>, tree: Tree): Array<Running> {
	const running = visits.filter(([node, result]) => result === "running" && tree.boxOf(node).id === node);
	return running.map(([node, , , since], index) => {
		const box = tree.boxOf(node);
		const next = running.at(index + 1);
		return { box, since, isLeaf: next === undefined || tree.boxOf(next[0]).parent !== box };
	});
}

/**
 * The running leaves of that tick. A parent with no running child counts as a leaf, but only from its
 * last visit to a child: a loop that is between two turns has not hung, however old it is.
 */
export function leavesAt(ticks: ReadonlyArray<Tick>, index: number, tree: Tree): Array<Running> {
	const stillSince = ({ box, since }: Running): number | undefined => {
		if (since === undefined || box.children.length === 0) return since;
		for (let earlier = index; earlier >= 0 && ticks[earlier].time > since; earlier--) {
			if (box.children.some((child) => visitOf(ticks[earlier], child))) return ticks[earlier].time;
		}
		return since;
	};
	const leaves = runningIn(ticks[index]?.visits ?? [], tree).filter(({ isLeaf }) => isLeaf);
	return leaves.map((leaf) => ({ ...leaf, since: stillSince(leaf) }));
}

const branchIn = cached((visits: ReadonlyArray<TraceVisit>, status: string, tree: Tree) => {
	// A tick that finishes is named after the branch that gave it its result.
	const deciding = visits.filter(([, result]) => result === status).map(([node]) => tree.boxOf(node));
	const leaf = deciding.at(-1);
	const named = deciding.findLast(({ isTagged }) => isTagged) ?? leaf;
	const key = runningIn(visits, tree).map(({ box }) => box.id);
	return { status, label: named?.name ?? status, key: key.join() };
});

/** `key` is equal for two ticks if the same nodes are running. */
export function branchOf({ visits, status }: Tick, tree: Tree): { label: string; key: string } {
	const branch = branchIn(visits, status, tree);
	// Ticks that share their visits nearly always share their status.
	return branch.status === status ? branch : branchIn([...visits], status, tree);
}

/** The tagged boxes above a leaf, and the leaf. */
export function landmarksOf(leaf: Box): Array<Box> {
	return lineageOf(leaf).filter((box) => box.isTagged || box === leaf);
}
