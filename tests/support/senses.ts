import bt from "@rbxts/canopy";
import { createBox, createRig } from "../../selftest/world";
import { forever } from "./script";

const { npc } = bt;

export interface Board {
	target?: Model;
	seenAt?: Vector3;
	food?: Model;
}
type Options = Partial<Parameters<typeof npc.sense<Board, Model>>[1]>;

/** It stands at the origin, and looks along -Z. */
export function startWatcher(...senses: Array<Options>) {
	const { model } = createRig();
	const board: Board = {};
	const polls = senses.map((options) => npc.sense<Board, Model>("target", { range: 50, among: "Prey", ...options }));
	const context = bt.run(forever.serve(...polls), board, model, 10);
	const after = (seconds = 0.6) => {
		task.wait(seconds);
		return board.target?.Name ?? "nobody";
	};
	return { model, board, context, after };
}

export function createPrey(x: number, z: number, name = "Prey") {
	const rig = createRig(x, z, name);
	rig.model.AddTag("Prey");
	return rig;
}

export function createDummy(x: number, z: number, tag = "Prey") {
	const part = createBox(x, 3, z, 1, 1, 1);
	part.CanCollide = false;
	part.AddTag(tag);
	return part;
}
