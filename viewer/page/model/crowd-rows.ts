// One row for each agent, as it stood in its latest tick, and the orders in which rows can be put.
import { landmarksOf, oldestLeafAt } from "./activity";
import { incidentsOf } from "./history";
import type { Entry } from "./library";
import { joinNames, treeOf } from "./tree";

export interface Row {
	readonly entry: Entry;
	readonly agent: string;
	readonly source: string;
	readonly branch: string;
	readonly isRunning: boolean;
	/** Where the branch's task is waiting, if it is one. */
	readonly waiting: string;
	/** How long the longest-running leaf has run, or -1 if none is running. */
	readonly seconds: number;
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

export function toRow(entry: Entry, source: string): Row {
	const { ticks, agent } = entry.recording;
	const tree = treeOf(entry.recording.tree.nodes);
	const last = ticks.at(-1);
	const leaf = oldestLeafAt(ticks, ticks.length - 1, tree);
	const { errorCount, restartCount, missingCount } = incidentsOf(ticks);
	return {
		entry,
		agent: entry.label,
		source,
		branch: leaf ? joinNames(landmarksOf(leaf.box)) : (last?.status ?? "no ticks"),
		isRunning: leaf !== undefined,
		waiting: agent.waiting?.find(([node]) => node === leaf?.box.id)?.[1] ?? "",
		seconds: leaf?.since === undefined ? -1 : Math.max(last!.time - leaf.since, 0),
		errors: errorCount,
		restarts: restartCount,
		ticks: ticks.length,
		missing: missingCount,
	};
}

/** Equal rows keep their order. */
export function sortRows(rows: ReadonlyArray<Row>, { key, isDescending }: Order): Array<Row> {
	return rows.toSorted(({ [key]: a }, { [key]: b }) => {
		const difference = typeof a === "number" ? a - Number(b) : COLLATOR.compare(a, String(b));
		return isDescending ? -difference : difference;
	});
}
