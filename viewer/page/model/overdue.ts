// Finds the leaf that an agent is stuck in. A patrol or a watcher runs for ever in every agent, so a leaf's time counts
// only against the time that it usually takes in the agents that have the same tree.
import { ascending, greatest, group } from "d3-array";
import type { Recording, Tick } from "../../recording";
import { leavesAt, runningIn } from "./activity";
import { cached } from "./cached";
import { Box, Tree, treeOf } from "./tree";

export interface TimedLeaf {
	readonly box: Box;
	/** How long it has run, without pauses. */
	readonly seconds: number;
	/** Those seconds as a multiple of its usual time. It is infinite for a callback that holds up its tick. */
	readonly overdue: number;
}

/** A leaf's usual time is this far up the agents' longest runs of it, rounded down, so that a few which hang do not set it. */
const USUAL_SHARE = 0.75;
/** Added to each usual time, so that a leaf which is rarely entered is not overdue at once. */
const GRACE_SECONDS = 1;
/** These kinds are meant to last, or end by themselves, so they are never overdue. */
const LASTING_KINDS = new Set(["patrol", "wander", "follow", "wait"]);

const longestRunsOf = cached((ticks: ReadonlyArray<Tick>, recording: Recording, tree: Tree) => {
	const longest = new Map<Box, number>();
	ticks.forEach(({ visits, time }, index) => {
		// A run is at its longest in the last of the ticks that share their visits.
		if (ticks[index + 1]?.visits === visits) return;
		for (const { box, since, isLeaf } of runningIn(visits, tree)) {
			if (isLeaf && since !== undefined)
				longest.set(box, Math.max(longest.get(box) ?? 0, recording.unpausedSeconds(since, time)));
		}
	});
	return longest;
});

function mostOverdueIn(recording: Recording, tree: Tree, usualTimeOf: (box: Box) => number): TimedLeaf | undefined {
	const { ticks, agent } = recording;
	if (agent.stalled) return { box: tree.boxOf(agent.stalled[0]), seconds: agent.stalled[1], overdue: Infinity };
	const leaves = leavesAt(ticks, ticks.length - 1, tree).map(({ box, since }): TimedLeaf => {
		const seconds = since === undefined ? 0 : recording.unpausedSeconds(since, ticks.at(-1)!.time);
		const isLasting = LASTING_KINDS.has(recording.tree.nodes[box.id - 1].kind);
		return { box, seconds, overdue: isLasting ? 0 : seconds / (usualTimeOf(box) + GRACE_SECONDS) };
	});
	return greatest(leaves, (a, b) => a.overdue - b.overdue || a.seconds - b.seconds);
}

/** Returns each agent's most overdue leaf in its latest tick. An agent with nothing running has none. */
export function findMostOverdue(recordings: ReadonlyArray<Recording>): Map<Recording, TimedLeaf | undefined> {
	const leaves = new Map<Recording, TimedLeaf | undefined>();
	for (const [{ nodes }, peers] of group(recordings, ({ tree }) => tree)) {
		const tree = treeOf(nodes);
		const usualTimeOf = cached((box: Box): number => {
			const times = peers.map((peer) => longestRunsOf(peer.ticks, peer, tree).get(box) ?? 0).sort(ascending);
			return times[Math.floor(USUAL_SHARE * (times.length - 1))];
		});
		for (const peer of peers) leaves.set(peer, mostOverdueIn(peer, tree, usualTimeOf));
	}
	return leaves;
}
