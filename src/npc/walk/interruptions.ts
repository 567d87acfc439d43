// Enters and leaves the states that the game puts a walk in: held, and falling.
import { FALLING, PLANNING, RESTING, WalkState } from "./state";
import type { Walker } from "./walker";

function findHold({ control }: Walker): Extract<WalkState, { is: "held" }>["by"] | undefined {
	const { footing, speed } = control.seen;
	if (!control.isDriving()) return "another walk has its body";
	if (footing !== "standing" && footing !== "swimming" && footing !== "climbing") return footing;
	return speed === 0 ? "its speed is 0" : undefined;
}

export function noteInterruptions(walker: Walker): void {
	const { control, state, progress } = walker;
	const { isAirborne, wasDisplaced } = control.seen;
	if (state.is === "at a link") return;
	const hold = findHold(walker);
	const isFalling = isAirborne && (wasDisplaced || state === FALLING || state === RESTING || state.is === "held");
	if (hold !== undefined) walker.state = { is: "held", by: hold };
	else if (isFalling) walker.state = FALLING;
	else if (state.is === "held") walker.state = RESTING;
	// Its deadline begins again, unless it has got nowhere since it last landed, as on a trampoline.
	else if (state === FALLING || wasDisplaced) walker.state = progress.noteLanding() ? RESTING : PLANNING;
	else return;
	if (state.is === "held" && hold === undefined) control.driver.take();
	walker.router.relocate();
	walker.avoidance.boundary.forget();
}
