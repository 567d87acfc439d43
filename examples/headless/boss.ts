// A boss with three phases, weighted attacks on cooldowns, a wind-up, and a flinch that interrupts.
import canopy from "@rbxts/canopy";

export interface Board {
	health: number;
	readonly hit: RBXScriptSignal;
	readonly announce: (event: string) => void;
}

const bt = canopy.typed<Board>();

function phaseOf(board: Board): 1 | 2 | 3 {
	return board.health > 66 ? 1 : board.health > 33 ? 2 : 3;
}

function attack(name: string, windUp: number): canopy.Node<Board> {
	return bt.action({
		state: () => ({ charged: 0 }),
		tick: (board, _agent, dt, state) => {
			state.charged += dt;
			if (state.charged < windUp) return "running";
			board.announce(name);
			return "success";
		},
		halt: (board) => board.announce(`${name} interrupted`),
	});
}

// One node in every phase, so a change of phase does not reset its cooldown.
const slam = attack("slam", 1).cooldown((board) => 8 - 2 * phaseOf(board));
// Being interrupted uses it up too.
const meteor = attack("meteor", 2).cooldown(10, "end");
const swipe = attack("swipe", 0.5);

const fight = bt.switch(phaseOf, {
	1: bt.shuffle([slam, swipe], [1000, 1]),
	2: bt.shuffle([slam, meteor, swipe], [1000, 5, 1]),
	3: bt.shuffle([slam, meteor, swipe], [1000, 1000, 1]),
});

const flinch = bt.sequence([
	bt.fired((board) => board.hit),
	bt.call((board) => board.announce("flinch")),
	bt.wait(0.5),
]);

export const bossTree = bt.priority([flinch, fight.loop()]);
