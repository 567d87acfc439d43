// What debuggers are told of a walk.
import { Seconds } from "../tuning";
import { FOLLOWING, hasDeadline } from "./state";
import type { Walker } from "./walker";

function describePlace({ router: { corridor }, settings }: Walker): string {
	if (corridor && !corridor.route.isLine) return `corner ${corridor.index} of ${corridor.route.corners.size() - 1}`;
	return corridor || !settings.path ? "straight ahead" : "waiting for a path";
}

function describeState(walker: Walker): string {
	const { state } = walker;
	switch (state.is) {
		case "resting":
			return "resting";
		case "planning":
			return "waiting for a path";
		case "following":
			return describePlace(walker);
		case "queueing":
			return `waiting behind ${state.behind.body.instance.Name}`;
		case "giving way":
			return `giving way to ${state.to.body.instance.Name}`;
		case "searching":
			return "looking for a way round";
		case "jumping":
		case "climbing":
		case "gliding":
			return `${state.to.action === "climb" ? "climbing" : "jumping"}, ${describePlace(walker)}`;
		case "at a link":
			return `at the link "${state.link.label}"`;
		case "falling":
			return "waiting: in mid-air";
		case "held":
			return `waiting: ${state.by}`;
		case "keeping up":
			return state.isBehind ? "waiting behind the others" : "keeping up";
	}
}

export function describeWalk(walker: Walker): string {
	const { state, progress, obstacle, control } = walker;
	const seconds = hasDeadline(state) ? progress.ownStalledSeconds : 0;
	const cause = state === FOLLOWING && obstacle !== undefined ? `, ${obstacle}` : "";
	const delay = seconds < Seconds.Review ? "" : `${cause}, no nearer for ${"%.1f".format(seconds)}s`;
	return describeState(walker) + delay + control.describeSpeed();
}

/** A link's function has no deadline, but one that takes as long as any other wait may have hung. */
export function isStuck({ state, progress }: Walker): boolean {
	if (state.is === "at a link") return time() - state.link.begunAt >= Seconds.GiveUp;
	return hasDeadline(state) && progress.secondsOnClock() >= Seconds.Retry;
}
