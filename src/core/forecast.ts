//!native
//!optimize 2
// What a node says of its next ticks, so that a context can sleep through those that would do nothing.
//
// A tick does nothing if it calls no user function, and changes nothing but the progress of waits. A forecast changes
// no state. It tells its nap what it has assumed, and the context sleeps for as long as all of that holds.
import type { Result } from "./compiled";
import { extendPlan, Need } from "./plan";
import type { Forecast, Kind, Nap, Position, Site } from "./program";

export function assume(nap: Nap, need: Need): void {
	nap.plan = nap.plan.next.get(need) ?? extendPlan(nap.plan, need);
}

export function stayAwake(nap: Nap, culprit: Position): undefined {
	nap.culprit = culprit;
	return undefined;
}

/** That of a node which says nothing. */
export function sleepless(position: Position): Forecast {
	return { rests: (nap) => stayAwake(nap, position) ?? false, answers: (nap) => stayAwake(nap, position) };
}

/** From 0. */
export function forecastsOfChildren({ position }: Site): Array<Forecast> {
	return position.children.map((child) => child.forecast);
}

/** Makes an `assume` for a need that depends on where the node's slots are. Plans tell needs apart by identity. */
export function assumingByBase(create: (base: number) => Need): (nap: Nap, base: number) => void {
	const needs = new Map<number, Need>();
	return (nap, base) => {
		let need = needs.get(base);
		if (!need) needs.set(base, (need = create(base)));
		assume(nap, need);
	};
}

/** For a decorator that does nothing but change its child's result. */
export function offerMappedForecast(site: Site, change: (result: Result) => Result | undefined): void {
	const [{ rests, answers }] = forecastsOfChildren(site);
	site.offerForecast({
		rests,
		answers: (nap, state) => {
			const result = answers(nap, state);
			return result === undefined ? undefined : change(result);
		},
	});
}

/**
 * Whether only tags, serves and `alsoUnder` are above it. Those do nothing before their children, so a
 * tick that calls this node first, and then begins at the root, is no different.
 */
export function leadsTree({ position }: Site, alsoUnder?: Kind): boolean {
	for (let above = position.parent; above; above = above.parent) {
		const { kind } = above.definition;
		if (kind !== "tag" && kind !== "serve" && kind !== alsoUnder) return false;
	}
	return true;
}
