import type { Check } from "../../selftest/check";
import { createFloor } from "../../selftest/world";
import { host, SIGNAL_MODES } from "./host";

/** For a `beforeEach` under one of `SIGNAL_MODES`: a floor that NPCs can walk on. */
export function setUpWorld(deferred: boolean) {
	host.deferSignals(deferred);
	createFloor();
}

/** Declares the self-test's checks as tests, under each signal mode. TestEZ gives `it` to a spec's own script alone. */
export function playChecks(it: (name: string, body: () => void) => void, checks: ReadonlyArray<Check>) {
	for (const [mode, deferred] of SIGNAL_MODES) {
		for (const { name, run } of checks) {
			it(`${name} (${mode} signals)`, () => {
				host.deferSignals(deferred);
				run();
			});
		}
	}
}

/** The Instance operations that the library makes while `body` runs. */
export function countOperations(body: () => void) {
	const rows = host.countOperations(body).filter((row) => row.script.find("canopy/out", 1, true)[0] !== undefined);
	return rows.reduce((sum, { count }) => sum + count, 0);
}
