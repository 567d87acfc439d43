//!native
//!optimize 2
// limit: lets its child finish a number of times, and fails from then on.
import type { Compiled } from "../../core/compiled";
import type { Definition, SiteOf } from "../../core/program";
import { numberAt, State } from "../../core/state";
import { checkCount } from "../../core/validate";
import { define } from "../../core/definition";
import { interruptible } from "../tracked";

function build(site: SiteOf<"limit">, child: Compiled, times: number): Compiled {
	const [inner, interrupt] = interruptible(child, site.isReused());
	const { tick } = inner;
	const slot = site.remember(1);
	const usedIn = (state: State): number => numberAt(state, slot) ?? 0;
	site.report((state) => ({ times, used: usedIn(state) }));

	return {
		...inner,
		tick: (board, agent, dt, state, base) => {
			if (usedIn(state) >= times) {
				interrupt?.(board, agent, state, base);
				return "failure";
			}
			const status = tick(board, agent, dt, state, base);
			if (status !== "running") state[slot] = usedIn(state) + 1;
			return status;
		},
	};
}

export function limit(child: Definition, times: number): Definition {
	checkCount("node:limit", "times", times, 0);
	return define({ kind: "limit", children: [child], build: (site, [compiled]) => build(site, compiled, times) });
}
