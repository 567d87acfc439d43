//!native
//!optimize 2
// Turns a plan into the checks that a pacer makes of a sleeping context, in place of each tick.
import type { Tick } from "./compiled";
import type { Holds, Key, Need, Plan, Reading, Vigil } from "./plan";

type Entries = Readonly<Record<Key, unknown>>;
/** Typed as boolean, an entry is tested by Luau's rule. */
type Flags = Readonly<Record<Key, boolean>>;

/** The usual needs of a ladder of guards, in one call: flags that are off, and health that is high enough. */
function checkUsual(unset: Array<Key>, range: (Need & { is: "atLeast" }) | undefined): Holds {
	const first = unset.pop();
	const second = unset.pop() ?? first!;
	if (!range) return (board) => !((board as Flags)[first!] || (board as Flags)[second]);
	const { key, least } = range;
	if (first === undefined) {
		return (board) => {
			const entry = (board as Entries)[key];
			return typeIs(entry, "number") && entry >= least;
		};
	}
	return (board) => {
		if ((board as Flags)[first] || (board as Flags)[second]) return false;
		const entry = (board as Entries)[key];
		return typeIs(entry, "number") && entry >= least;
	};
}

function checkAll(checks: ReadonlyArray<Holds>): Holds | false {
	if (checks.size() <= 1) return checks[0] ?? false;
	return (board, state) => {
		for (const holds of checks) if (!holds(board, state)) return false;
		return true;
	};
}

/** In the order of a tick. */
function listNeeds(plan: Plan): Array<Need> {
	const lastFirst = new Array<Need>();
	for (let link = plan; link.need; link = link.before!) lastFirst.push(link.need);
	return lastFirst.map((_need, index) => lastFirst[lastFirst.size() - 1 - index]);
}

export function createVigil(plan: Plan): Vigil {
	const waits = new Array<Need & { is: "wait" }>();
	const ranges = new Array<Need & { is: "atLeast" }>();
	const [unset, polls] = [new Array<Key>(), new Array<Tick>()];
	const [timers, alarms] = [new Array<Reading>(), new Array<Reading>()];
	const [checks, checksBeforePolls] = [new Array<Holds>(), new Array<Holds>()];
	let isLeading = true;
	for (const need of listNeeds(plan)) {
		// A poll may kill the agent, so what comes after asking that must wait for the answer.
		isLeading &&= need.is === "poll" || need.is === "present" || (need.is === "alive" && polls.isEmpty());
		if (need.is === "wait") waits.push(need);
		else if (need.is === "unset") unset.push(need.key);
		else if (need.is === "atLeast") ranges.push(need);
		else if ("holds" in need)
			for (const list of isLeading ? [checks, checksBeforePolls] : [checks]) list.push(need.holds);
		else {
			alarms.push(need.dueAt);
			if (need.is === "poll" && isLeading) polls.push(need.tick);
			else timers.push(need.dueAt);
		}
	}
	while (!unset.isEmpty() || !ranges.isEmpty()) checks.push(checkUsual(unset, ranges.pop()));
	const holdsBeforePolls = checkAll(checksBeforePolls);
	return { waits, polls: !polls.isEmpty() && polls, holdsBeforePolls, timers, alarms, holds: checkAll(checks) };
}
