// sense: a poll that keeps an entry of the board the nearest living Model that the agent perceives, or nil. A crowd's
// looks are spread over the interval.
import { Compiled, statelessLeaf } from "../core/compiled";
import { define } from "../core/definition";
import type { Definition, NodeBuilderOf } from "../core/program";
import { spreadFraction } from "../core/spread";
import { numberAt, Slot, State } from "../core/state";
import { checkAmount, checkKey, checkKeys, checkNotNegative, checkOptional, refuseValue } from "../core/validate";
import type { SenseOptions } from "../types";
import { bodyOf } from "./goal";
import { TargetMemory, look, Senses } from "./perception";
import { rigFinder } from "./rig";

const OPTIONS: ReadonlyArray<keyof SenseOptions> = ["range", "angle", "sight", "memory", "interval", "among"];
/** A look may come this much early, so that rounding cannot make it a tick late. */
const ROUNDING = 1e-9;

let phaseFrame = -1;
let phasesTaken = 0;

/**
 * Returns the fraction of an interval that an NPC waits for its first look. The first in a frame gets 0, so a lone NPC
 * looks at once.
 */
function takePhase(): number {
	if (phaseFrame !== time()) [phaseFrame, phasesTaken] = [time(), 0];
	return spreadFraction(phasesTaken++);
}

/** Its two memory slots hold the time of its next look, and its TargetMemory. */
function build(builder: NodeBuilderOf<"sense">, key: string | number, senses: Senses): Compiled {
	const { id } = builder.treeNode;
	const { interval } = senses;
	const slot = builder.allocateShared(2);
	const findRig = rigFinder(builder);
	builder.useClock();
	const dueAt = (state: State): number => numberAt(state, slot) ?? -math.huge;
	builder.offerShape({ is: "timer", dueAt });
	builder.report((state, _base, now) => {
		const targetMemory = state[slot + 1] as TargetMemory | false;
		if (!targetMemory) return {};
		const isLost = now - targetMemory.perceivedAt > 2 * interval;
		return {
			note: targetMemory.target
				? `${isLost ? "remembers" : "perceives"} ${targetMemory.target.Name}`
				: "perceives nobody",
		};
	});

	return statelessLeaf((board, agent, _dt, state) => {
		const now = state[Slot.Now];
		const due = numberAt(state, slot) ?? now + takePhase() * interval;
		state[slot] = due;
		if (now + ROUNDING < due) return "success";
		// The next look is a whole number of intervals on, so that a long frame does not bunch a crowd together.
		if (interval > 0) state[slot] = due + interval * (math.floor((now + ROUNDING - due) / interval) + 1);

		state[Slot.CurrentNode] = id;
		const entries = board as Record<string | number, unknown>;
		const targetMemory = (state[slot + 1] = (state[slot + 1] as TargetMemory | false) || { perceivedAt: now });
		// A target that the game has named, such as an attacker, counts as just seen.
		const named = entries[key];
		if (named !== targetMemory.target) {
			targetMemory.target = typeIs(named, "Instance") ? bodyOf(named as Model) : undefined;
			targetMemory.perceivedAt = now;
		}
		const rig = findRig(state);
		if (rig) look(rig, senses, targetMemory, now, board, agent);
		else targetMemory.target = undefined;
		entries[key] = targetMemory.target;
		return "success";
	});
}

export function sense(key: string | number, options: SenseOptions): Definition {
	const where = "bt.npc.sense";
	checkKey(where, key, "a key of the board");
	checkKeys(where, "option", options, OPTIONS);
	const { range, angle = 360, sight = true, memory = 2, interval = 0.25, among } = options;
	checkNotNegative(where, "range", range);
	checkNotNegative(where, "memory", memory);
	checkAmount(where, "angle", angle);
	checkAmount(where, "interval", interval);
	checkOptional(where, "sight", sight, "boolean");
	if (among !== undefined && !typeIs(among, "string") && !typeIs(among, "function")) {
		refuseValue(where, "among", "a tag, or a function that returns Models", among);
	}
	const senses = { range, angle, sight, memory, interval, among };
	return define({
		kind: "sense",
		canRun: false,
		acts: false,
		detail: tostring(key),
		build: (builder) => build(builder, key, senses),
	});
}
