// The candidates that a user's `among` function has returned. Each NPC may have another list, so there is no index, but
// NPCs share the reading of each position.
import type { Body } from "../body/body";
import { Candidate, Candidates, readingSeconds } from "./candidate";

/** Its values are weak, so a candidate lasts only while some sense's latest list holds it. */
const known = setmetatable(new Map<Instance, Candidate>(), { __mode: "v" });

export class ListedCandidates implements Candidates {
	private readonly list = new Array<Candidate>();

	constructor(instances: unknown, interval: number, hasTarget: boolean) {
		if (!typeIs(instances, "table"))
			error(`among returned ${typeOf(instances)}; expected a list of Models, parts or Players`, 0);
		const [now, seconds] = [os.clock(), readingSeconds((instances as Array<Instance>).size(), interval, hasTarget)];
		for (const instance of instances as Array<Instance>) {
			const candidate = known.get(instance) ?? new Candidate(instance);
			known.set(instance, candidate);
			if (math.abs(now - candidate.readAt) >= seconds) candidate.read(now);
			this.list.push(candidate);
		}
	}

	near(): ReadonlyArray<Candidate> {
		return this.list;
	}

	isAll(): boolean {
		return true;
	}

	includes(body: Body): boolean {
		return this.list.some((candidate) => candidate.body === body);
	}
}
