//!native
//!optimize 2
// Forecasts for composites that ask their children in turn, for as long as each gives the result `proceed`.
import type { Result } from "../../core/compiled";
import { column } from "../../core/column";
import { forecastsOfChildren } from "../../core/forecast";
import type { Answers, Rests, Site } from "../../core/program";

export function answersInTurn(site: Site, proceed: Result): Answers {
	const forecasts = forecastsOfChildren(site);
	return (nap, state) => {
		for (const { answers } of forecasts) {
			const result = answers(nap, state);
			if (result !== proceed) return result;
		}
		return proceed;
	};
}

/** For one that begins at its first child on every tick. Its slots are a contest's. */
export function restsAfterAsking(site: Site, proceed: Result, runningOffset: number): Rests {
	const forecasts = forecastsOfChildren(site);
	const answers = column(forecasts, (forecast) => forecast.answers);
	const rests = column(forecasts, (forecast) => forecast.rests);
	return (nap, state, base) => {
		const running = state[base + runningOffset] as number;
		for (const index of $range(1, running - 1)) if (answers[index](nap, state) !== proceed) return false;
		return rests[running](nap, state, state[base + runningOffset + 1] as number);
	};
}
