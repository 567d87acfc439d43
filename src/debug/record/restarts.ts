//!native
//!optimize 2
// Finds branches that are halted and entered again, over and over, and the node that causes each halt.
import type { TreeNode } from "../../core/program";
import type { TraceRestart } from "../../types";

/** A branch that is entered more than this long after its halt does not count as restarted. */
const MAX_SECONDS_AWAY = 2;
/** A branch that runs for this many seconds without a halt ends its streak of restarts. */
const CALM_SECONDS = 30;

export interface Streak {
	by: number;
	/** How often the branch has been restarted since `began`. */
	count: number;
	began: number;
	/** When the branch was halted, or false if it has been entered since. */
	haltedAt: number | false;
	enteredAt: number;
}

function isAround(outer: TreeNode, inner: TreeNode): boolean {
	return outer.id <= inner.id && inner.id <= outer.last;
}

/**
 * Returns the node that caused a halt: an ancestor that halted the branch by its own rule, or else the sibling branch
 * that was ticked last.
 */
function findCause(halted: TreeNode, tickedLast: TreeNode): TreeNode {
	if (isAround(halted, tickedLast)) return halted.parent!;
	let branch = tickedLast;
	if (!isAround(branch, halted)) while (!isAround(branch.parent!, halted)) branch = branch.parent!;
	return branch;
}

export class Restarts {
	/** The restarts of this tick. The recorder clears the list when it has stored them. */
	latest?: Array<TraceRestart>;
	private readonly streaks = new Map<number, Streak>();

	/** Called for the top node of a branch that is halted. */
	noteHalt(halted: TreeNode, tickedLast: TreeNode, time: number): void {
		const by = findCause(halted, tickedLast).id;
		const streak = this.streaks.get(halted.id);
		if (streak && time - streak.enteredAt <= CALM_SECONDS) [streak.by, streak.haltedAt] = [by, time];
		else this.streaks.set(halted.id, { by, count: 0, began: time, haltedAt: time, enteredAt: time });
	}

	noteEntry(id: number, time: number): void {
		const streak = this.streaks.get(id);
		if (!streak || streak.haltedAt === false) return;
		if (time - streak.haltedAt > MAX_SECONDS_AWAY) return this.noteFinish(id);
		streak.count += 1;
		streak.haltedAt = false;
		streak.enteredAt = time;
		(this.latest ??= []).push([id, streak.by]);
	}

	noteFinish(id: number): void {
		this.streaks.delete(id);
	}

	forget(): void {
		this.streaks.clear();
	}

	/** Returns the node's streak of restarts, unless that is over. */
	streakOf(id: number, time: number): Streak | undefined {
		const streak = this.streaks.get(id);
		if (!streak) return undefined;
		const isOver =
			streak.haltedAt === false ? time - streak.enteredAt > CALM_SECONDS : time - streak.haltedAt > MAX_SECONDS_AWAY;
		return isOver ? undefined : streak;
	}
}
