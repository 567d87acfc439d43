//!native
//!optimize 2
// The children that a composite has yet to draw. A bag lives in slots, so that a draw allocates nothing.
import { describeValue } from "../../core/naming";
import { drawRandom, Slot, State } from "../../core/state";
import { isFiniteAmount } from "../../core/validate";
import type { PerAgent } from "../../types";

export type Weights = ReadonlyArray<PerAgent<unknown, unknown>>;

/** A bag uses `size` slots, starting at slot `after + 1`. While those are all false, every child is in the bag. */
export interface Bag {
	readonly size: number;
	/** Reads the weights. It is called once in each tick that draws. */
	readonly weigh?: (board: unknown, agent: unknown, state: State, after: number) => void;
	/** Takes a child out of the bag and returns its index, or returns false if none can be drawn. */
	readonly draw: (state: State, after: number) => number | false;
}

/**
 * A bag without weights. Its slots are a list of children, in which the last fills each gap, and then that list's
 * length.
 */
export function evenBag(id: number, count: number): Bag {
	return {
		size: count + 1,
		draw: (state, after) => {
			let left = state[after + count + 1] as number | false;
			if (left === false) left = count;
			if (left === 0) return false;
			state[Slot.CurrentNode] = id;
			const place = math.min(math.floor(drawRandom(state) * left) + 1, left);
			const drawn = state[after + place] as number | false;
			const last = state[after + left] as number | false;
			state[after + place] = last === false ? left : last;
			state[after + count + 1] = left - 1;
			return drawn === false ? place : drawn;
		},
	};
}

/**
 * A bag with weights. Its slots are a binary tree, in which node n has the children 2n and 2n + 1 and holds their sum,
 * so that a draw takes log time. The leaves, from `count` up, hold the weights, or true for a child that has been
 * drawn.
 */
export function weightedBag(id: number, weights: Weights): Bag {
	const count = weights.size();
	const leftmostLeaf = 2 ** math.ceil(math.log(count, 2));
	const weightAt = (state: State, slot: number): number => {
		const weight = state[slot] as number | true;
		return weight === true ? 0 : weight;
	};
	const addUp = (state: State, after: number, node: number): void => {
		state[after + node] = weightAt(state, after + 2 * node) + weightAt(state, after + 2 * node + 1);
	};

	return {
		size: 2 * count - 1,
		weigh: (board, agent, state, after) => {
			for (const [index, source] of ipairs(weights)) {
				const slot = after + count + ((leftmostLeaf + index - 1) % count);
				if (state[slot] === true) continue;
				state[Slot.CurrentNode] = id;
				const weight = typeIs(source, "number") ? source : source(board, agent);
				if (!isFiniteAmount(weight)) {
					error(`weight ${index} returned ${describeValue(weight)}; expected a finite number >= 0`, 0);
				}
				state[slot] = weight;
			}
			for (const node of $range(count - 1, 1, -1)) addUp(state, after, node);
		},
		draw: (state, after) => {
			const total = weightAt(state, after + 1);
			if (total === 0) return false;
			state[Slot.CurrentNode] = id;
			let roll = drawRandom(state) * total;
			let node = 1;
			while (node < count) {
				node *= 2;
				const left = weightAt(state, after + node);
				// Rounding, or a roll of exactly 1, falls to the last child that has any weight.
				if (roll < left || weightAt(state, after + node + 1) === 0) continue;
				roll -= left;
				node += 1;
			}
			const drawn = ((node - leftmostLeaf) % count) + 1;
			state[after + node] = true;
			while (node > 1) addUp(state, after, (node = node.idiv(2)));
			return drawn;
		},
	};
}
