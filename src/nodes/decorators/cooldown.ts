//!native
//!optimize 2
// cooldown: fails, without ticking its child, until its duration has passed since the child's last success.
import type { Compiled } from "../../core/compiled";
import type { Definition, SiteOf } from "../../core/program";
import { Slot } from "../../core/state";
import { define } from "../../core/definition";
import { checkDuration, createTimer, Duration, storedLimit, timeLeft } from "../duration";
import { interruptible } from "../tracked";

function build(site: SiteOf<"cooldown">, child: Compiled, duration: Duration): Compiled {
	const [inner, interrupt] = interruptible(child, site.isReused());
	const { tick } = inner;
	const timer = createTimer(site, duration);
	const { fixedLimit, readDuration } = timer;
	const slot = site.remember(timer.slots);
	site.useClock();
	site.report((state, _base, now) => {
		const remaining = timeLeft(timer, state, slot, now) ?? 0;
		return { active: remaining > 0, seconds: timer.seconds(state, slot), blocked: remaining > 0, remaining };
	});

	return {
		...inner,
		tick: (board, agent, dt, state, base) => {
			const began = state[slot] as number | false;
			if (began !== false && state[Slot.Now] - began < (fixedLimit === false ? storedLimit(state, slot) : fixedLimit)) {
				interrupt?.(board, agent, state, base);
				return "failure";
			}
			const status = tick(board, agent, dt, state, base);
			if (status === "success") {
				readDuration?.(board, agent, state, slot);
				state[slot] = state[Slot.Now];
			}
			return status;
		},
	};
}

export function cooldown(child: Definition, seconds: Duration): Definition {
	checkDuration("node:cooldown", "seconds", seconds);
	return define({ kind: "cooldown", children: [child], build: (site, [compiled]) => build(site, compiled, seconds) });
}
