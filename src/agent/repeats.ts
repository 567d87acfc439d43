// Keeps a crowd that hits one bug on every tick from flooding the output.

const QUIET_SECONDS = 10;
const MAX_KINDS = 100;
const MAX_COUNTED_AGENTS = 1000;
/** Kinds of error past the limit count as one. */
const OTHERS = "";

interface ErrorCount {
	readonly shownAt: number;
	readonly agents: Set<number>;
	agentCount: number;
	hidden: number;
}

const errorCounts = new Map<string, ErrorCount>();
let kinds = 0;
/** Until then, no kind has been quiet for long enough to be forgotten. */
let fullUntil = -math.huge;

function hasRoom(now: number): boolean {
	if (kinds < MAX_KINDS || now < fullUntil) return kinds < MAX_KINDS;
	fullUntil = now + QUIET_SECONDS;
	for (const [key, { shownAt }] of errorCounts) {
		if (key === OTHERS || now - shownAt < QUIET_SECONDS) continue;
		errorCounts.delete(key);
		kinds -= 1;
	}
	return kinds < MAX_KINDS;
}

function describeTally({ hidden, agentCount }: ErrorCount, key: string): string {
	if (hidden === 0) return "";
	const agents = agentCount === 1 ? "1 agent" : `${agentCount}${agentCount === MAX_COUNTED_AGENTS ? "+" : ""} agents`;
	if (key === OTHERS) return `(${hidden} errors of other kinds, in ${agents}, were not shown)`;
	return `(repeated ${hidden} times, in ${agents}, since it was last shown)`;
}

/** Counts an error of one kind. Returns a note on its repeats if it is to be shown, and else nothing. */
export function admitError(kind: string, agentNumber: number): string | undefined {
	const now = os.clock();
	const key = errorCounts.has(kind) || hasRoom(now) ? kind : OTHERS;
	const errorCount = errorCounts.get(key);
	if (errorCount && now - errorCount.shownAt < QUIET_SECONDS) {
		errorCount.hidden += 1;
		if (errorCount.agentCount < MAX_COUNTED_AGENTS && !errorCount.agents.has(agentNumber)) {
			errorCount.agents.add(agentNumber);
			errorCount.agentCount += 1;
		}
		return undefined;
	}
	if (!errorCount && key !== OTHERS) kinds += 1;
	errorCounts.set(key, { shownAt: now, agents: new Set(), agentCount: 0, hidden: 0 });
	return errorCount ? describeTally(errorCount, key) : "";
}

/** For `canopy test`, which loads this module itself: an error that one test has shown must still fail the next. */
export function forgetErrors(): void {
	errorCounts.clear();
	kinds = 0;
	fullUntil = -math.huge;
}
