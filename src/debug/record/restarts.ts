// Finds branches that are halted and entered again, over and over, and who has them halted.
import type { TreeNode } from "../../core/program";
import type { TraceRestart } from "../../types";

/** A branch that stays away for longer than this was not restarted: something else had its turn. */
const MAX_SECONDS_AWAY = 2;
/** A run this long ends a streak. */
const CALM_SECONDS = 30;

export interface Streak {
	by: number;
	/** Restarts since it began. */
	count: number;
	began: number;
	/** When it was halted, until it is entered again. */
	haltedAt: number | false;
	enteredAt: number;
}

function isAround(outer: TreeNode, inner: TreeNode): boolean {
	return outer.id <= inner.id && inner.id <= outer.last;
}

/** A node above `halted` that has halted it by its own rule, or else the rival branch that was ticked last. */
function findCause(halted: TreeNode, tickedLast: TreeNode): TreeNode {
	if (isAround(halted, tickedLast)) return halted.parent!;
	let branch = tickedLast;
	if (!isAround(branch, halted)) while (!isAround(branch.parent!, halted)) branch = branch.parent!;
	return branch;
}

export class Restarts {
	/** Those of this tick. Whoever takes them clears it. */
	latest?: Array<TraceRestart>;
	private readonly streaks = new Map<number, Streak>();

	/** For the top of a branch that is halted. */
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

	/** One that may still go on. */
	streakOf(id: number, time: number): Streak | undefined {
		const streak = this.streaks.get(id);
		if (!streak) return undefined;
		const isOver =
			streak.haltedAt === false ? time - streak.enteredAt > CALM_SECONDS : time - streak.haltedAt > MAX_SECONDS_AWAY;
		return isOver ? undefined : streak;
	}
}
