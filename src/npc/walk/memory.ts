// What a walk remembers of being held up, which its node keeps through a halt.
import type { Barrier } from "../navigation/barriers";

/** How many remedies it has tried since it last made progress, when it tried the last, and when it last looked for a way round. */
export interface Remedies {
	count: number;
	triedAt: number;
	searchedAt: number;
}

export interface Halted {
	readonly at: number;
	readonly feet: Vector3;
	readonly stalledSeconds: number;
	readonly remedies: Remedies;
	readonly barriers: ReadonlyArray<Barrier>;
}
