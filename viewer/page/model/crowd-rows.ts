// One row for each agent, as it stood in its latest tick, and the orders in which rows can be put.
import type { Recording, Tick } from "../../recording";
import { branchOf, landmarksOf, leavesAt } from "./activity";
import { incidentsOf } from "./history";
import type { Entry } from "./library";
import type { TimedLeaf } from "./overdue";
import { noteOf } from "./places";
import { joinNames, treeOf } from "./tree";

export interface Row {
	readonly entry: Entry;
	readonly agent: string;
	readonly source: string;
	readonly branch: string;
	readonly isRunning: boolean;
	/** The line at which the branch's leaf is waiting, or else an NPC node's note. */
	readonly waiting: string;
	/** How long the leaf has run, or -1 if none is running. */
	readonly seconds: number;
	/** Those seconds as a multiple of the leaf's usual time. */
	readonly overdue: number;
	readonly errors: number;
	readonly restarts: number;
	readonly ticks: number;
	readonly missing: number;
}

export type SortKey = Exclude<keyof Row, "entry" | "isRunning">;

export interface Order {
	readonly key: SortKey;
	readonly isDescending: boolean;
}

const COLLATOR = new Intl.Collator("en", { numeric: true });

function failureOf(tick: Tick): string | undefined {
	const walk = tick.walks.find(({ failed }) => failed);
	return walk && (noteOf(tick, walk.node) ?? "failed");
}

/** Says what a stopped agent was last doing, and why its last walk failed, if one did. */
function describeStop({ ticks, tree: { nodes }, lastRealIndex }: Recording): Pick<Row, "branch" | "waiting"> {
	const [last, tree] = [ticks[lastRealIndex], treeOf(nodes)];
	const leaf = leavesAt(ticks, lastRealIndex, tree).at(-1)?.box;
	const failed = ticks.findLast((tick) => failureOf(tick) !== undefined);
	const notes = [failed !== last && leaf && noteOf(last, leaf.id), failed && `last failure: ${failureOf(failed)}`];
	const { label } = branchOf(last, tree);
	const result = label === last.status ? label : `${label}: ${last.status}`;
	return {
		branch: leaf ? `stopped in ${joinNames(landmarksOf(leaf))}` : `stopped after ${result}`,
		waiting: notes.filter(Boolean).join("; "),
	};
}

export function toRow(entry: Entry, source: string, leaf: TimedLeaf | undefined): Row {
	const { ticks, agent } = entry.recording;
	const last = ticks.at(-1);
	const noted = last?.walks.find(({ failed }) => failed)?.node ?? leaf?.box.id ?? 0;
	const { errorCount, restartCount, missingCount } = incidentsOf(ticks);
	return {
		entry,
		agent: entry.label,
		source,
		branch: leaf ? joinNames(landmarksOf(leaf.box)) : (last?.status ?? "no ticks"),
		isRunning: leaf !== undefined,
		waiting: agent.waiting?.find(([node]) => node === leaf?.box.id)?.[1] ?? (last && noteOf(last, noted)) ?? "",
		seconds: leaf?.seconds ?? -1,
		overdue: leaf?.overdue ?? -1,
		errors: errorCount,
		restarts: restartCount,
		ticks: ticks.length,
		missing: missingCount,
		...(entry.recording.endsWithStop && !leaf && describeStop(entry.recording)),
	};
}

/** Equal rows keep their order. */
export function sortRows(rows: ReadonlyArray<Row>, { key, isDescending }: Order): Array<Row> {
	return rows.toSorted(({ [key]: a }, { [key]: b }) => {
		if (a === b) return 0;
		const difference = typeof a === "number" ? a - Number(b) : COLLATOR.compare(a, String(b));
		return isDescending ? -difference : difference;
	});
}
