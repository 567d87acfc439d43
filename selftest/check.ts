// What a check of the self-test is, and how a list of them is run.

/** Studio has everything. Open Cloud has no frames, physics or Scripts, and the headless world is not the engine. */
export type Venue = "studio" | "cloud" | "headless";

export interface Check {
	readonly name: string;
	readonly venues: ReadonlyArray<Venue>;
	/** Throws if the assumption is wrong. It may return what it measured, or why it could not be made. */
	readonly run: () => string | { readonly skipped: string } | void;
}

export const EVERYWHERE: ReadonlyArray<Venue> = ["studio", "cloud", "headless"];
export const WITH_FRAMES: ReadonlyArray<Venue> = ["studio", "headless"];
export const IN_ROBLOX: ReadonlyArray<Venue> = ["studio", "cloud"];
export const IN_STUDIO: ReadonlyArray<Venue> = ["studio"];

export function withFrames(name: string, run: Check["run"]): Check {
	return { name, venues: WITH_FRAMES, run };
}

/** Prints a line for each and then the totals, which it returns. */
export function runChecks(
	checks: ReadonlyArray<Check>,
	venue: Venue,
	tidyUp: () => void,
): { passed: number; failed: number } {
	let [passed, failed, skipped] = [0, 0, 0];
	const unavailable = { skipped: venue === "headless" ? "not simulated" : "needs frames, physics or Scripts" };
	for (const { name, venues, run } of checks) {
		const [ok, result] = pcall(() => (venues.includes(venue) ? run() : unavailable));
		tidyUp();
		if (!ok) {
			failed += 1;
			print(`FAIL  ${name}: ${result}`);
		} else if (typeIs(result, "table")) {
			skipped += 1;
			print(`SKIP  ${name}: ${result.skipped}`);
		} else {
			passed += 1;
			print(`PASS  ${name}${typeIs(result, "string") ? ` (${result})` : ""}`);
		}
	}
	print(`${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`);
	return { passed, failed };
}
