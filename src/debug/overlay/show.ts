// bt.show and bt.showAll: draw over the NPCs in the game itself. An overlay only reads its contexts, from outside, so a
// context costs the same whether it is shown or not.
import { contextOf } from "../../agent/context";
import { isDestroyed } from "../../agent/life-cycle";
import type { ContextRecord } from "../../agent/record";
import { startedContexts } from "../../agent/registry";
import { modelOf } from "../../core/model";
import { onOwnThread } from "../../core/own-thread";
import { Slot } from "../../core/state";
import { checkKeys, refuse, refuseValue } from "../../core/validate";
import type { Context, ShowOptions } from "../../types";
import { findRootPart } from "../root-part";
import { Drawing } from "./drawing";

const REFRESH_SECONDS = 0.1;

/** Returns the part to draw over, or nil if the agent has none in the Workspace. */
function findAnchor(context: ContextRecord): BasePart | undefined {
	const model = modelOf(context);
	if (!typeIs(model, "Instance") || !model.IsDescendantOf(game.GetService("Workspace"))) return undefined;
	return (
		findRootPart(model) ??
		(model.IsA("Model") ? model.PrimaryPart : undefined) ??
		model.FindFirstChildWhichIsA("BasePart", true)
	);
}

class Overlay {
	private folder?: Folder;
	private drawings = new Map<ContextRecord, Drawing>();

	constructor(private readonly player: Player | undefined) {}

	draw(contexts: ReadonlyArray<ContextRecord>): void {
		// Roblox empties a PlayerGui when its player respawns.
		if (!this.folder?.Parent) this.createFolder();
		const before = this.drawings;
		this.drawings = new Map();
		for (const context of contexts) {
			const [anchor, old] = [findAnchor(context), before.get(context)];
			if (!anchor) continue;
			if (old?.anchor === anchor) before.delete(context);
			this.drawings.set(context, old?.anchor === anchor ? old : new Drawing(context, anchor, this.folder!));
		}
		for (const [, drawing] of before) drawing.destroy();
		for (const [, drawing] of this.drawings) drawing.update();
	}

	clear(): void {
		this.folder?.Destroy();
		this.drawings.clear();
	}

	private createFolder(): void {
		this.clear();
		this.folder = new Instance("Folder");
		this.folder.Name = "CanopyOverlay";
		// What is in a PlayerGui is sent to that player alone.
		this.folder.Parent = this.player ? this.player.FindFirstChildOfClass("PlayerGui") : game.GetService("Workspace");
	}
}

/** `list` returns the contexts to draw, or nil once there will never be any. */
function startOverlay(
	where: string,
	options: ShowOptions,
	list: () => ReadonlyArray<ContextRecord> | undefined,
): () => void {
	checkKeys(where, "option", options, ["player"]);
	const { player } = options;
	if (player !== undefined && !(typeIs(player, "Instance") && player.IsA("Player")))
		refuseValue(where, "player", "a Player", player);
	const runService = game.GetService("RunService");
	if (!player && !runService.IsStudio()) {
		warn(
			`[Canopy] ${where}: outside Studio it needs { player = ... }, so that other players see nothing. Nothing is drawn.`,
		);
		return () => {};
	}
	let overlay: Overlay | undefined = new Overlay(player);
	let sinceRefresh = math.huge;
	const remove = (): void => {
		connection.Disconnect();
		overlay?.clear();
		// The user may keep this function, which must not keep the contexts alive.
		[overlay, list] = [undefined, () => undefined];
	};
	const onFrame = (dt: number): void => {
		if ((sinceRefresh += dt) < REFRESH_SECONDS) return;
		sinceRefresh = 0;
		const contexts = list();
		if (contexts && (!player || player.Parent)) overlay!.draw(contexts);
		else remove();
	};
	const connection: RBXScriptConnection = onOwnThread(() => runService.Heartbeat.Connect(onFrame));
	return remove;
}

export function show(given: Context, options: ShowOptions = {}): () => void {
	const context = contextOf("bt.show", given);
	const lifetime = context.state[Slot.Lifetime];
	if (!lifetime)
		refuse("bt.show", "the context has nothing to draw over: its agent is no Instance, and it has no model option");
	return startOverlay("bt.show", options, () =>
		isDestroyed(context) || lifetime.isDestroyed() ? undefined : [context],
	);
}

export function showAll(options: ShowOptions = {}): () => void {
	return startOverlay("bt.showAll", options, startedContexts);
}
