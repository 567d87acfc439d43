// Enters and leaves the states that a walk does not choose: held, falling, and a climb that it has been jostled into.
import { Studs } from "../tuning";
import { FALLING, PLANNING, RESTING, WalkState } from "./state";
import { climbIfCaught } from "./take-off";
import type { Walker } from "./walker";

function findHold({ control }: Walker): Extract<WalkState, { is: "held" }>["by"] | undefined {
	const { footing, speed } = control.seen;
	if (!control.isDriving()) return "another walk has its body";
	if (footing !== "standing" && footing !== "swimming" && footing !== "climbing") return footing;
	return speed === 0 ? "its speed is 0" : undefined;
}

/** A route is followed in plan view, so a walker that has come to another floor would run on beneath or above it. */
function hasLeftLevel(walker: Walker): boolean {
	const [{ corridor }, { feet, footing, wasReviewed }] = [walker.router, walker.control.seen];
	if (!corridor || corridor.route.isLine || footing !== "standing" || walker.isCommitted()) return false;
	// One that goes as it was told has not fallen, although a long leg may not follow the floor, and it may back down a flight.
	if (!wasReviewed || walker.state.is === "giving way") return false;
	const height = feet.Y - corridor.nearestPoint(feet).Y;
	return height > Studs.Storey || -height > math.max(walker.control.body.dimensions().height, Studs.Landed);
}

export function noteInterruptions(walker: Walker): void {
	const { control, state, progress } = walker;
	if (state.is === "at a link") return;
	const [{ isAirborne }, wasDisplaced] = [control.seen, control.seen.wasDisplaced || hasLeftLevel(walker)];
	const hold = findHold(walker);
	const isFalling = isAirborne && (wasDisplaced || state === FALLING || state === RESTING || state.is === "held");
	if (hold !== undefined) walker.state = { is: "held", by: hold };
	else if (isFalling) walker.state = FALLING;
	else if (state.is === "held") walker.state = RESTING;
	// Its deadline begins again, unless it has got nowhere since it last landed, as on a trampoline.
	else if (state === FALLING || wasDisplaced) walker.state = progress.noteLanding() ? RESTING : PLANNING;
	else return climbIfCaught(walker);
	if (state.is === "held" && hold === undefined) control.driver.take();
	walker.router.relocate();
	walker.avoidance.boundary.forget();
}
