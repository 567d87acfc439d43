// The activity of a node that walks.
import type { Result } from "../../core/compiled";
import type { Activity, NpcTask } from "../npc-task";
import type { WalkSettings } from "./walk-options";
import { Walker } from "./walker";

/** `step` is called with the body alive and its position read. It returns the node's result, or nil to go on. */
export function createWalk(
	npcTask: NpcTask<unknown>,
	settings: WalkSettings,
	step: (walker: Walker, dt: number) => Result | undefined,
	describe = (walker: Walker): string | undefined => walker.describe(),
): Activity {
	const walker = new Walker(npcTask, settings);
	return {
		step: (dt) => (walker.update(dt) ? (step(walker, dt) ?? walker.nextStep) : npcTask.fail("dead")),
		release: (isPause) => walker.release(isPause),
		describe: () => describe(walker),
	};
}
