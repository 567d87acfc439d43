// The activity of a node that walks.
import type { Result } from "../../core/compiled";
import type { Activity, NpcTask } from "../npc-task";
import { describeWalk, isStuck } from "./describe";
import { considerGivingWay } from "./giving-way";
import { noteHalt, resume } from "./halted";
import { noteInterruptions } from "./interruptions";
import type { WalkSettings } from "./options";
import { keepOffSeats } from "./seats";
import { Walker } from "./walker";

const HANDLERS = { onAsked: considerGivingWay, onTaken: resume, onObserved: noteInterruptions };

/**
 * `step` is called with the body alive and observed. It returns the node's result, or nil to go on. A node that runs on although
 * it has no way to a goal says so by `lacksWay`.
 */
export function createWalk(
	npcTask: NpcTask<unknown>,
	settings: WalkSettings,
	step: (walker: Walker) => Result | undefined,
	describe = describeWalk,
	lacksWay?: (walker: Walker) => boolean,
): Activity {
	const walker = new Walker(npcTask, settings, HANDLERS);
	let isOver = false;
	return {
		step: () => {
			const result = walker.observe() ? step(walker) : npcTask.fail("dead");
			isOver = result !== undefined;
			if (result !== "failure") keepOffSeats(walker);
			// The next node may seat it.
			if (result === "success") walker.control.driver.setMaySit(true);
			return result ?? walker.nextStep;
		},
		release: (isPause) => {
			if (!isOver) noteHalt(walker);
			walker.release(isPause);
		},
		describe: () => describe(walker),
		isStuck: () => isStuck(walker) || lacksWay?.(walker) === true,
		waitingAt: () => (walker.state.is === "at a link" ? walker.state.link.waitingAt() : undefined),
	};
}
