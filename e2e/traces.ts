// Made-up traces for the viewer's tests.
import type { Trace, TraceAgent, TraceNode, TraceTick, TraceVisit } from "../src/types/trace";

export const GUARD_TREE: Array<TraceNode> = [
	{ kind: "priority", depth: 0 },
	{ kind: "tag", depth: 1, tag: "chase" },
	{ kind: "action", depth: 2, detail: "runAtTarget" },
	{ kind: "tag", depth: 1, tag: "patrol" },
	{ kind: "task", depth: 2, detail: "walkRoute" },
];

export const range = (first: number, last: number) =>
	Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** Fields to add, by tick. */
export type Extras = Record<number, Partial<TraceTick>>;

/** A guard on patrol at 60 ticks a second, whose board counts them. */
export function patrolTicks(first: number, last: number, extras: Extras = {}) {
	const visits = [1, 4, 5].map((node): TraceVisit => [node, "running", 1, 0]);
	return range(first, last).map((tick): TraceTick => {
		const steps = ["steps", "number", String(tick)] as const;
		const whole = { dt: 1 / 60, status: "running", visits, board: [["mood", "string", "calm"], steps] } as const;
		const rest = tick === first ? whole : { changes: [steps] };
		return { tick, time: tick / 60, microseconds: [3, 2, 2], ...rest, ...extras[tick] };
	});
}

export const failing = (message: string) => ({ errors: [{ node: 5, message }] });

export function guard(id: number, ticks: Array<TraceTick>, rest: Partial<TraceAgent> = {}): TraceAgent {
	return { id, number: id, name: "Guard", tree: 1, ticks, ...rest };
}

export function traceOf(agents: Array<TraceAgent>, rest: Partial<Trace> = {}): Trace {
	return { format: "canopy-trace", version: 3, run: "first", trees: [GUARD_TREE], agents, ...rest };
}

export const LONG_NAME = "waitUntilTheDrawbridgeOfTheNorthernGateHasBeenLoweredCompletely";
/** In the large trace, the last branch runs only in these ticks. */
export const RARE_TICKS = [1234, 3777];
export const LARGE_ERRORS = [700, 703, 706, 4100];

/** 501 nodes and 5,000 ticks: 20 tagged branches of 23 actions, which take turns. Node 110 is the costly one. */
export function largeTrace() {
	const branchAt = (index: number): Array<TraceNode> => [
		{ kind: "tag", depth: 1, tag: index === 19 ? "ambush" : `duty ${index + 1}` },
		{ kind: "sequence", depth: 2 },
		...range(1, 23).map((step) => ({
			kind: "action",
			depth: 3,
			detail: index === 19 && step === 23 ? LONG_NAME : undefined,
		})),
	];
	const ticks = range(1, 5000).map((tick): TraceTick => {
		const isRare = RARE_TICKS.includes(tick);
		const tag = 2 + 25 * (isRare ? 19 : Math.floor(tick / 46) % 19);
		const leaf = tag + 2 + (isRare ? 22 : Math.floor((tick % 46) / 2));
		const hasError = LARGE_ERRORS.includes(tick);
		const entered = [0, tick - (tick % 46), tick - (tick % 46), tick - (tick % 2)];
		const visits = [1, tag, tag + 1, leaf].map((node, depth): TraceVisit =>
			hasError && node === leaf
				? [node, "error", 1]
				: [node, "running", 1, (isRare && depth > 0 ? tick : entered[depth]) / 60],
		);
		const cost = leaf === 110 ? 900 : 2;
		return {
			tick,
			time: tick / 60,
			dt: 1 / 60,
			status: "running",
			visits,
			microseconds: [cost + 2, cost + 1, cost + 1, cost],
			board: range(1, 40).map((key) => [
				`key${String(key).padStart(2, "0")}`,
				"number",
				String(key === 1 ? tick : key),
			]),
			errors: hasError
				? [{ node: leaf, message: `no path\nat tick ${tick}`, hook: "start", traceback: "Game.Boss:12\nGame.Boss:40" }]
				: undefined,
		};
	});
	const tree = [{ kind: "select", depth: 0 }, ...range(0, 19).flatMap(branchAt)];
	return traceOf([guard(1, ticks, { name: "Boss" })], { trees: [tree] });
}
