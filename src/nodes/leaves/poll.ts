//!native
//!optimize 2
// poll: succeeds, and calls its function if it never has or if the interval has passed. A halt forgets the timer.
import type { Compiled } from "../../core/compiled";
import type { Definition, NodeBuilder, NodeBuilderOf } from "../../core/program";
import { numberAt, Slot } from "../../core/state";
import { checkFunction } from "../../core/validate";
import { define } from "../../core/definition";
import { checkDuration, createTimer, Duration, storedLimit, timeLeft } from "../duration";

type Update = (board: unknown, agent: unknown) => void;

function isServed({ treeNode }: NodeBuilder): boolean {
	for (let step = treeNode; step.parent; step = step.parent) {
		if (step.index > 1 && step.parent.definition.kind === "serve") return true;
	}
	return false;
}

function build(builder: NodeBuilderOf<"poll">, interval: Duration, update: Update): Compiled {
	const { id } = builder.treeNode;
	const timer = createTimer(builder, interval);
	const { fixedLimit, readDuration } = timer;
	const slot = builder.allocateShared(timer.slots);
	builder.useClock();
	// An error halts the branch that the poll serves, and a halt resets the poll's timer.
	if (isServed(builder)) builder.clearOnError(slot);
	if (fixedLimit !== false && !builder.isReused()) {
		builder.offerShape({ is: "timer", dueAt: (state) => (numberAt(state, slot) ?? -math.huge) + fixedLimit });
	}
	builder.report((state, _base, now) => {
		const nextIn = timeLeft(timer, state, slot, now);
		if (nextIn === undefined) return { interval: timer.seconds(state, slot) };
		const lastFired = now - (state[slot] as number);
		return { active: nextIn > 0, interval: timer.seconds(state, slot), lastFired, nextIn };
	});

	return {
		tick: (board, agent, _dt, state) => {
			const fired = state[slot] as number | false;
			const now = state[Slot.Now];
			if (fired === false || now - fired >= (fixedLimit === false ? storedLimit(state, slot) : fixedLimit)) {
				readDuration?.(board, agent, state, slot);
				state[Slot.CurrentNode] = id;
				state[slot] = now;
				update(board, agent);
			}
			return "success";
		},
		halt: (_board, _agent, state) => {
			state[slot] = false;
		},
		size: 0,
		peekResult: undefined,
		resetsWhenIdle: true,
	};
}

export function poll(interval: Duration, update: Update): Definition {
	checkDuration("bt.poll", "interval", interval);
	checkFunction("bt.poll", "the callback", update);
	return define({
		kind: "poll",
		canRun: false,
		acts: false,
		callback: update,
		build: (builder) => build(builder, interval, update),
	});
}
