// A squad in which two attack at a time, and the rest wait in cover that each has reserved.
import canopy from "@rbxts/canopy";

/** One for the whole squad. */
export interface Squad {
	attackers: number;
	readonly freeCover: Array<Vector3>;
}

export interface Board {
	readonly squad: Squad;
	readonly strike: () => void;
	target?: Model;
	cover?: Vector3;
}

const bt = canopy.typed<Board, Model>();
const { npc } = bt;

const strike = bt.call((board) => board.strike()).cooldown(1);

const attack = bt
	.sequence([npc.walkTo("target"), strike.always("success")])
	.loop()
	.holding(
		({ squad }) => (squad.attackers += 1),
		({ squad }) => (squad.attackers -= 1),
	);

const hide = bt.sequence([npc.walkTo("cover"), bt.wait(math.huge)]).holding(
	(board) => (board.cover = board.squad.freeCover.pop()),
	(board, _model, spot) => board.squad.freeCover.push(spot),
);

export const soldierTree = npc.whileAlive(
	bt.priority([
		bt.sequence([bt.when("target"), bt.check(({ squad }) => squad.attackers < 2), attack.cooldown(3, "failure")]),
		hide.cooldown(3, "failure"),
	]),
);
