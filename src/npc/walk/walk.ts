// The activity of a node that walks.
import type { Result } from "../../core/compiled";
import type { Activity, NpcTask } from "../npc-task";
import { Seconds } from "../tuning";
import { describeWalk, isStuck } from "./describe";
import { considerGivingWay } from "./giving-way";
import { noteHalt } from "./halted";
import type { WalkSettings } from "./options";
import { isAtOtherSeat, keepOffSeats } from "./seats";
import { Walker } from "./walker";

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
	const walker = new Walker(npcTask, settings, considerGivingWay);
	/** When a walk that has arrived beside a seat is at rest. A limb that brushed the seat as it stopped would have it seated. */
	let restsAt: number | undefined;
	let isOver = false;
	const findResult = (): Result | undefined => {
		if (!walker.observe()) return npcTask.fail("dead");
		const result = restsAt === undefined ? step(walker) : "success";
		if (result !== "failure") keepOffSeats(walker);
		if (result !== "success") return result;
		restsAt ??= time() + (isAtOtherSeat(walker) ? Seconds.Settle : 0);
		if (time() < restsAt) {
			walker.rest();
			return undefined;
		}
		// The next node may seat it.
		walker.control.driver.setMaySit(true);
		return result;
	};
	return {
		step: () => {
			const result = findResult();
			isOver = result !== undefined;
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
