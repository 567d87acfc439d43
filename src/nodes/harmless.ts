// The library's own conditions. They call none of the user's code, so a sleeping context can ask them in place of a tick.
import type { Test } from "../core/compiled";
import { assume, stayAwake } from "../core/forecast";
import type { Need } from "../core/plan";
import type { Foresee } from "../core/program";
import { Slot, State } from "../core/state";

/** With what each asks, for `explain` and traces. */
const harmless = new WeakMap<Test, string>();

export function markHarmless(test: Test, detail: string): Test {
	harmless.set(test, detail);
	return test;
}

export function describeIfHarmless(test: Test): string | undefined {
	return harmless.get(test);
}

/** `ask` gives nothing if a tick would throw, or call the user's code. */
export function foreseeByAsking(ask: (board: unknown, state: State) => boolean | undefined): Foresee {
	const passes: Need = { is: "other", holds: (board, state) => ask(board, state) === true };
	const fails: Need = { is: "other", holds: (board, state) => ask(board, state) === false };
	return (position, onPass) => (nap, state, base) => {
		const verdict = ask(nap.board, state);
		if (verdict === undefined) return stayAwake(nap, position);
		assume(nap, verdict ? passes : fails);
		return verdict ? onPass(nap, state, base) : "failure";
	};
}

export function foreseeIfHarmless(test: Test): Foresee | undefined {
	if (!harmless.has(test)) return undefined;
	return foreseeByAsking((board, state) => {
		const [ok, verdict] = pcall(test, board, state[Slot.Owner].agent);
		return ok ? verdict : undefined;
	});
}
