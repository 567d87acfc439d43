// What a walk that was halted or paused leaves for its node's next one. A tree may start a walk again every few seconds, and no
// one of those would wait for long enough to try another door, or to slip.
import { Seconds, Studs } from "../tuning";
import { hasDeadline, PLANNING } from "./state";
import type { Walker } from "./walker";

export function noteHalt(walker: Walker): void {
	const { node, state, progress, remedies, router } = walker;
	if (!hasDeadline(state)) return;
	const { stalledSeconds } = progress;
	node.halted = { at: time(), feet: walker.feet(), stalledSeconds, remedies, barriers: router.barriers.list() };
}

/** To be called in a walk's first step, and in the first after a pause. */
export function resume(walker: Walker): void {
	walker.progress.restart();
	const last = walker.node.halted;
	walker.node.halted = undefined;
	if (!last || time() - last.at > Seconds.Retry) return;
	for (const barrier of last.barriers) walker.router.barriers.add(barrier);
	if (walker.control.seen.isAirborne || walker.feet().sub(last.feet).Magnitude > Studs.Displaced) return;
	// A walk that has been resting would start its clocks again.
	[walker.state, walker.remedies] = [PLANNING, last.remedies];
	walker.progress.resumeStall(last.stalledSeconds);
}
