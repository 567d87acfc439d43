//!native
//!optimize 2
// Under a priority or a utility, a node that acts first has the running child of that composite halted.
import type { Halt } from "../core/compiled";
import type { Position, Site } from "../core/program";

/** Filled in by the composite, which is built after the nodes beneath it. */
interface Preemption {
	/** Holds the composite's base, which may differ from one entry to the next. */
	readonly baseSlot: number;
	runningOffset: number;
	halt?: Halt;
}

function preemptionOf(site: Site, composite: Position): Preemption {
	return site.share<Preemption>(composite, () => ({ baseSlot: site.reserve(), runningOffset: 0 }));
}

/** For a composite whose blueprint has `preempts`. */
export function preempt(site: Site, runningOffset: number, halt: Halt): void {
	const preemption = preemptionOf(site, site.position);
	const { baseSlot } = preemption;
	preemption.runningOffset = runningOffset;
	preemption.halt = halt;
	site.wrapTick((tick) => (board, agent, dt, state, base) => {
		state[baseSlot] = base;
		return tick(board, agent, dt, state, base);
	});
}

/** What a node must call just before it acts on the world, if it is beneath such a composite. */
export function findMakeWay(site: Site): Halt | undefined {
	const rivals = new Array<{ readonly preemption: Preemption; readonly index: number }>();
	for (let step = site.position; step.parent; step = step.parent) {
		if (step.parent.definition.preempts)
			rivals.push({ preemption: preemptionOf(site, step.parent), index: step.index });
	}
	if (rivals.isEmpty()) return undefined;
	return (board, agent, state) => {
		for (const { preemption, index } of rivals) {
			const compositeBase = state[preemption.baseSlot] as number;
			const running = state[compositeBase + preemption.runningOffset];
			if (running !== false && running !== index) preemption.halt!(board, agent, state, compositeBase);
		}
	};
}

/** For a node that acts in each of its ticks. Returns whether it has a composite to make way in. */
export function declareActing(site: Site): boolean {
	const makeWay = findMakeWay(site);
	if (!makeWay) return false;
	site.wrapTick((tick) => (board, agent, dt, state, base) => {
		makeWay(board, agent, state, base);
		return tick(board, agent, dt, state, base);
	});
	return true;
}
