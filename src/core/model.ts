// The Instance that stands for an agent: the context's `model` option, or else the agent itself.
import type { Owner } from "./state";

/** By agent, or by board where there is no agent. Weak, so that it keeps no context alive. */
const latestTicked = setmetatable(new Map<defined, Owner>(), { __mode: "kv" });

function keyOf(board: unknown, agent: unknown): defined {
	return agent ?? board ?? false;
}

export function modelOf({ settings, agent }: Owner): unknown {
	return settings.model ?? agent;
}

/** Called before each tick of a context that has the option, since several contexts may have one agent or one board. */
export function publishModel(owner: Owner): void {
	latestTicked.set(keyOf(owner.board, owner.agent), owner);
}

/** As `modelOf`, for a plain condition such as `isWithin`, which is not told of its context. */
export function findModel(board: unknown, agent: unknown): unknown {
	return latestTicked.get(keyOf(board, agent))?.settings.model ?? agent;
}
