// Keeps NPCs that are not needed out of the game, and brings them back as new.
import type { Context } from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";

type Pooled = Context<{ target?: Model }, Model>;

export function putAway(context: Pooled): void {
	context.stop();
	context.agent.Parent = undefined;
}

export function bringBack(context: Pooled, at: CFrame): void {
	context.board.target = undefined; // The board is yours, so `stop` has left it alone.
	context.agent.PivotTo(at);
	context.agent.Parent = Workspace;
	context.start(); // At the rate that it had.
}
