//!native
//!optimize 2
// Bounds the passes that nodes whose blueprint has `repeats` make in one tick, so that no tick hangs.
//
// A loop inside another is ticked many times in one tick, and their passes would multiply. It keeps count of the
// passes that it has left in a slot, which the outermost loop refills.
import type { Position, Site } from "../core/program";
import type { State } from "../core/state";

const MAX_PASSES = 10_000;

export interface Allowance {
	/** The passes that this tick of the node may make. */
	readonly take: (state: State) => number;
	readonly giveBack: (state: State, passes: number) => void;
}

function slotsWithin(site: Site, outermost: Position): Array<number> {
	return site.share(outermost, () => new Array<number>());
}

function outermostLoopAround({ parent }: Position): Position | undefined {
	let outermost: Position | undefined;
	for (let around = parent; around; around = around.parent) if (around.definition.repeats) outermost = around;
	return outermost;
}

export function allowPasses(site: Site): Allowance {
	const outermost = outermostLoopAround(site.position);
	if (outermost) {
		const slot = site.reserve();
		slotsWithin(site, outermost).push(slot);
		return { take: (state) => state[slot] as number, giveBack: (state, passes) => (state[slot] = passes) };
	}
	const innerSlots = slotsWithin(site, site.position);
	return {
		take: (state) => {
			for (const slot of innerSlots) state[slot] = MAX_PASSES;
			return MAX_PASSES;
		},
		giveBack: () => {},
	};
}
