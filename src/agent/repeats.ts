// Keeps a crowd that hits one bug on every tick from flooding the output.

const QUIET_SECONDS = 10;
const MAX_KINDS = 100;
const MAX_COUNTED_AGENTS = 1000;
/** Kinds of error past the limit count as one. */
const OTHERS = "";

interface Tally {
	readonly shownAt: number;
	readonly agents: Set<number>;
	agentCount: number;
	hidden: number;
}

const tallies = new Map<string, Tally>();
let kinds = 0;
/** Until then, no kind has been quiet for long enough to be forgotten. */
let fullUntil = -math.huge;

function hasRoom(now: number): boolean {
	if (kinds < MAX_KINDS || now < fullUntil) return kinds < MAX_KINDS;
	fullUntil = now + QUIET_SECONDS;
	for (const [key, { shownAt }] of tallies) {
		if (key === OTHERS || now - shownAt < QUIET_SECONDS) continue;
		tallies.delete(key);
		kinds -= 1;
	}
	return kinds < MAX_KINDS;
}

function describeTally({ hidden, agentCount }: Tally, key: string): string {
	if (hidden === 0) return "";
	const agents = agentCount === 1 ? "1 agent" : `${agentCount}${agentCount === MAX_COUNTED_AGENTS ? "+" : ""} agents`;
	if (key === OTHERS) return `(${hidden} errors of other kinds, in ${agents}, were not shown)`;
	return `(repeated ${hidden} times, in ${agents}, since it was last shown)`;
}

/** Counts an error of one kind. Returns a note on its repeats if it is to be shown, and else nothing. */
export function admitError(kind: string, agentNumber: number): string | undefined {
	const now = os.clock();
	const key = tallies.has(kind) || hasRoom(now) ? kind : OTHERS;
	const tally = tallies.get(key);
	if (tally && now - tally.shownAt < QUIET_SECONDS) {
		tally.hidden += 1;
		if (tally.agentCount < MAX_COUNTED_AGENTS && !tally.agents.has(agentNumber)) {
			tally.agents.add(agentNumber);
			tally.agentCount += 1;
		}
		return undefined;
	}
	if (!tally && key !== OTHERS) kinds += 1;
	tallies.set(key, { shownAt: now, agents: new Set(), agentCount: 0, hidden: 0 });
	return tally ? describeTally(tally, key) : "";
}

/** For `canopy test`, which loads this module itself: an error that one test has shown must still fail the next. */
export function forgetErrors(): void {
	tallies.clear();
	kinds = 0;
	fullUntil = -math.huge;
}
