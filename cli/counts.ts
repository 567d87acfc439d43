// The table that `--count` prints: what the game's scripts asked of the engine.

/** What host/engine/counts.luau sends. */
export interface Counts {
	seconds: number;
	rows: Array<{ script: string; member: string; count: number }>;
}

const RAYS = /\.(Raycast|Spherecast|Blockcast|Shapecast|FindPartOnRay\w*)$/;
const PATHS = /\.(ComputeAsync|FindPathAsync)$/;
/** Of each script. The rest are summed in one line. */
const MEMBERS_SHOWN = 8;

export function describeCounts(runs: Array<Counts>): string {
	const seconds = runs.reduce((total, run) => total + run.seconds, 0);
	const byScript = new Map<string, Map<string, number>>();
	for (const { script, member, count } of runs.flatMap(({ rows }) => rows)) {
		const members = byScript.get(script) ?? new Map<string, number>();
		byScript.set(script, members.set(member, (members.get(member) ?? 0) + count));
	}

	type Members = Array<[member: string, count: number]>;
	const sum = (members: Members, pattern = /./): number =>
		members.reduce((total, [member, count]) => total + (pattern.test(member) ? count : 0), 0);
	const line = (label: string, members: Members): string => {
		const rates = [sum(members), sum(members, RAYS), sum(members, PATHS)].map((count) =>
			count === 0 ? "" : (count / (seconds || 1)).toFixed(1),
		);
		return `${rates.map((rate) => rate.padStart(10)).join("")}  ${label}`;
	};

	const scripts = [...byScript].map(([script, members]) => ({
		script,
		members: [...members].sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0])),
	}));
	scripts.sort((a, b) => sum(b.members) - sum(a.members) || a.script.localeCompare(b.script));
	return [
		seconds > 0 ? `For each second, over ${seconds.toFixed(1)} s of game time:` : "In all, since no game time passed:",
		["operations", "rays", "paths"].map((heading) => heading.padStart(10)).join(""),
		line(
			"all scripts",
			scripts.flatMap(({ members }) => members),
		),
		...scripts.flatMap(({ script, members }) => {
			const rest = members.slice(MEMBERS_SHOWN);
			const shown = members.slice(0, MEMBERS_SHOWN).map((entry) => line(`  ${entry[0]}`, [entry]));
			return [line(script, members), ...shown, ...(rest.length > 0 ? [line(`  ${rest.length} more`, rest)] : [])];
		}),
	].join("\n");
}
