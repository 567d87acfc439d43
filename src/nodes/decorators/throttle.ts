//!native
//!optimize 2
// throttle: repeats its child's last success or failure until its duration has passed. A running child is always ticked.
import type { Compiled } from "../../core/compiled";
import type { Definition, SiteOf } from "../../core/program";
import { isStopped, Slot } from "../../core/state";
import type { Status } from "../../types";
import { define } from "../../core/definition";
import { checkDuration, createTimer, Duration, storedLimit, timeLeft } from "../duration";
import type { OnEnd } from "../ending";
import { recordingEnds } from "../limiter";
import { tracked } from "../tracked";

function build(site: SiteOf<"throttle">, child: Compiled, duration: Duration): Compiled {
	const timer = createTimer(site, duration);
	const { fixedLimit, readDuration } = timer;
	const resultSlot = site.remember(1 + timer.slots, timer.carried);
	const slot = resultSlot + 1;
	const cache: OnEnd = (board, agent, outcome, state) => {
		if (outcome === "halted") return;
		readDuration?.(board, agent, state, slot, isStopped(state));
		state[resultSlot] = outcome;
		state[slot] = state[Slot.Now];
	};
	const { recorded, onResult, findUnrecorded } = recordingEnds(site, child, cache);
	const inner = tracked(recorded);
	const { tick } = inner;
	const runningOffset = recorded.size;
	site.useClock();
	site.report((state, base, now) => {
		const remaining = timeLeft(timer, state, slot, now);
		const always = { seconds: timer.seconds(state, slot), childRunning: base !== undefined || undefined };
		if (remaining === undefined) return always;
		const cached = state[resultSlot] as "success" | "failure";
		return { ...always, active: remaining > 0, cached, fresh: remaining > 0, remaining };
	});

	return {
		...inner,
		tick: (board, agent, dt, state, base) => {
			const cachedAt = state[slot] as number | false;
			if (cachedAt !== false && state[base + runningOffset] === false) {
				const limit = fixedLimit === false ? storedLimit(state, slot) : fixedLimit;
				if (state[Slot.Now] - cachedAt < limit) return state[resultSlot] as Status;
				state[slot] = false;
			}
			const unrecorded = findUnrecorded && duration !== 0 && findUnrecorded(state);
			if (unrecorded) return unrecorded[0];
			const status = tick(board, agent, dt, state, base);
			if (status !== "running" && onResult) onResult(board, agent, status, state, base);
			return status;
		},
	};
}

export function throttle(child: Definition, seconds: Duration): Definition {
	checkDuration("node:throttle", "seconds", seconds);
	return define({ kind: "throttle", children: [child], build: (site, [compiled]) => build(site, compiled, seconds) });
}
