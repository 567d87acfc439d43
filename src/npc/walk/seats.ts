// A seat takes any Humanoid that touches it. A walker refuses seats only while it is about to touch one, so that the game can still
// seat it anywhere else.
import { gapBetween, isWallBetween } from "../goal";
import { isPartOf } from "../scenery";
import { Seconds } from "../tuning";
import { flatten, raise } from "../vectors";
import { wantsToTouch, withinOf } from "./arrival";
import { FALLING, hasDeadline } from "./state";
import type { Walker } from "./walker";

/** A survey reaches only so far down, so one from the air is made from this much lower. */
const LANDING_STUDS = 4;
/** Limbs swing as it walks. */
const SPARE_STUDS = 0.75;

/** How far its limbs reach, whichever way it turns. */
function reachOf({ control }: Walker): number {
	return 1.15 * control.body.dimensions().radius + SPARE_STUDS;
}

/** Returns the seats that are within `studs` of it, seen from above. */
function findSeats({ avoidance, control }: Walker, studs: number): Array<Seat | VehicleSeat> {
	return avoidance.seats.mapFiltered(({ part, frame, half }) => {
		const point = frame.PointToObjectSpace(control.seen.feet);
		const offset = frame.VectorToWorldSpace(point.sub(point.Min(half).Max(half.mul(-1))));
		return flatten(offset).Magnitude < studs ? part : undefined;
	});
}

function isGoingTo({ node, goal }: Walker, seat: BasePart): boolean {
	return node.treeNode.definition.kind === "walkTo" && isPartOf(seat, goal?.body?.instance);
}

/** Whether a seat that is not its goal would take it if its walk ended where it is. */
export function isAtOtherSeat(walker: Walker): boolean {
	const seats = findSeats(walker, reachOf(walker));
	return !seats.isEmpty() && !seats.some((seat) => isGoingTo(walker, seat));
}

/**
 * Stops a walker whose walk is to end beside a seat, since a limb that brushed the seat as it stopped would have it seated. Returns
 * whether its walk must last for one more step.
 */
export function comeToRest(walker: Walker): boolean {
	if (!hasDeadline(walker.state) || walker.state === FALLING || !isAtOtherSeat(walker)) return false;
	walker.rest();
	return true;
}

/** Whether a seat might take it if its walk ended at that point. It asks the engine. */
export function isSeatAt(walker: Walker, point: Vector3): boolean {
	return walker.control.body.hasHumanoid && !walker.avoidance.surveyRound(point, reachOf(walker)).isEmpty();
}

/** To be called at the end of each step. */
export function keepOffSeats(walker: Walker): void {
	const { control, avoidance, peer, state, settings } = walker;
	const { body, driver, seen, order } = control;
	if (!control.isDriving() || !body.hasHumanoid) return;
	avoidance.survey(raise(seen.feet, seen.isAirborne ? -LANDING_STUDS : 0), peer.wish, order.Magnitude);
	// It may have left a conveyor since it last looked at its floor, so its order and its drift are not taken to cancel.
	const pace = seen.isAirborne ? seen.speed : order.Magnitude + seen.drift.Magnitude;
	const seats = findSeats(walker, reachOf(walker) + pace * (walker.nextStep + Seconds.QuickStep));
	const isNearOwn = seats.some((seat) => isGoingTo(walker, seat));
	// An arm reaches through a thin wall.
	const isOpen = isNearOwn && !isWallBetween(seen.location, walker.goal!);
	driver.setMaySit(seen.footing === "seated" || seats.every((seat) => isOpen && isGoingTo(walker, seat)));
	// In a row of seats, its arms would touch another as soon as its own.
	if (state.is === "held" || !wantsToTouch(settings) || !isNearOwn) return;
	const own = findSeats(walker, reachOf(walker)).find((seat) => isGoingTo(walker, seat));
	// Its height above the seat is measured as for an arrival, or a small rig could succeed on the table beside that.
	const { location } = seen;
	const rise = own ? own.Position.Y - location.position.Y : math.huge;
	const gap = gapBetween(location, { position: raise(location.position, rise), drop: 0 });
	if (own && isOpen && gap <= withinOf(body, walker.goal!, 0)) driver.sit(own);
	walker.stepWithin(Seconds.QuickStep / 2);
}
