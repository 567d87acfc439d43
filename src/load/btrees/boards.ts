// The boards that BTrees' tasks expect on their agent, and the Blackboard Query that reads them.
import type { Test } from "../../core/compiled";
import { define } from "../../core/definition";
import { describeValue } from "../../core/naming";
import type { Definition, NodeBuilder } from "../../core/program";
import { Slot } from "../../core/state";
import { buildCheck } from "../../nodes/leaves/check";
import type { LoadOptions } from "../../types";

type Board = Readonly<Record<string, unknown>>;

/** What one call of `bt.load` was given. */
export interface Boards {
	readonly shared: LoadOptions["shared"];
}

interface Entity {
	Blackboard?: unknown;
	SharedBlackboards?: unknown;
}

const KEYWORDS: Readonly<Record<string, ((entry: unknown) => boolean) | undefined>> = {
	true: (entry) => entry === true,
	false: (entry) => entry === false,
	set: (entry) => entry !== undefined,
	unset: (entry) => entry === undefined,
	nil: (entry) => entry === undefined,
};

/** Has the boards put on the agent before the first tick. Every node that passes the agent to user code calls this. */
export function attachBoards(builder: NodeBuilder, boards: Boards): void {
	builder.share(boards, () => {
		builder.onFirstTick((board, agent, state) => {
			state[Slot.CurrentNode] = builder.treeNode.id;
			if (!typeIs(agent, "table")) {
				error(`a BTrees tree needs the table that its tasks expect as its agent; got ${describeValue(agent)}`, 0);
			}
			const entity = agent as Entity;
			if (entity.Blackboard === undefined) entity.Blackboard = board;
			if (entity.SharedBlackboards === undefined && boards.shared) entity.SharedBlackboards = boards.shared;
		});
		return true;
	});
}

/** Makes a Blackboard Query. With no `sharedName`, it reads the agent's own board. */
export function query(boards: Boards, sharedName: string | undefined, key: string, value: string): Definition {
	const matches = KEYWORDS[value.lower()] ?? ((entry: unknown) => tostring(entry) === value);
	const test: Test = (_board, agent) => {
		const board = sharedName === undefined ? (agent as Entity).Blackboard : boards.shared![sharedName];
		return matches((board as Board)[key]);
	};
	return define({
		kind: "check",
		canRun: false,
		acts: false,
		detail: `${sharedName === undefined ? "" : `${sharedName}.`}${key} is ${value}`,
		build: (builder) => {
			attachBoards(builder, boards);
			return buildCheck(builder, test);
		},
	});
}
