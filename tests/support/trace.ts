// Reads traces as docs/trace-format.md says to.
import bt, { Context, Trace } from "@rbxts/canopy";

export type Agent = Trace["agents"][number];
type Tick = Agent["ticks"][number];
export type WholeTick = Tick & Required<Pick<Tick, "dt" | "status" | "visits" | "board">>;

/** With what each tick leaves out filled in. */
export function wholeTicks({ ticks }: Agent) {
	let before = {} as WholeTick;
	return ticks.map((tick) => {
		const { dt = before.dt, status = before.status, visits = before.visits, changes = [] } = tick;
		const kept = tick.board ?? before.board.filter(([key]) => !changes.some(([changed]) => changed === key));
		const board = [...kept, ...changes.filter(([, kind]) => kind !== "nil")];
		if (!changes.isEmpty()) board.sort(([a], [b]) => a < b);
		return (before = { ...tick, dt, status, visits, board });
	});
}

export function ticksOf(context: Context) {
	return wholeTicks(bt.export(context).agents[0]);
}

/** It is called Guard, and its timers go by dt. */
export function traced(tree: bt.Node, board: unknown = {}) {
	const context = bt.bind(tree, board, undefined, { name: "Guard", clock: "dt" });
	context.trace();
	return context;
}
