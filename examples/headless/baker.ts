// A baker whose errand goes on where it was, after a dialogue.
import canopy from "@rbxts/canopy";

export interface Board {
	readonly well: Vector3;
	readonly oven: Vector3;
	buckets: number;
	loaves: number;
	speaker?: Model;
}

const bt = canopy.typed<Board, Model>();
const { npc } = bt;

const errand = bt.steps([
	npc.walkTo("well"),
	bt.call((board) => (board.buckets += 1)),
	npc.walkTo("oven"),
	bt.wait(2),
	bt.call((board) => (board.loaves += 1)),
]);

export const bakerTree = bt.priority([npc.face("speaker"), errand]);
