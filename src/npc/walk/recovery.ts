// What a walker tries when it is getting no nearer: one list, in order. The walk's deadline ends it if nothing helps.
import { feetOf, isStanding } from "../avoidance/neighbors";
import { isUpright } from "../navigation/ground";
import { lastOf } from "../navigation/route";
import { Seconds, Studs } from "../tuning";
import { flatDistance, heading, raise } from "../vectors";
import { landElsewhere } from "./landing";
import { searchIfDue } from "./searching";
import { slipIfDue } from "./slipping";
import { covers, findWallAhead, findWallOnRoute, Stall, standsAtGoal } from "./stall";
import { hop } from "./take-off";

/** Those who stand this near are gone round together with the one who is in the way. */
const GROUP_STUDS = 8;
/** A door that opens by itself is given this long. */
const DOOR_SECONDS = 1.8;

/** Whether it is on top of something that its route leads through, so that the floor ahead is known although it is lower. */
function isOnHurdle({ walker }: Stall): boolean {
	const [{ corridor }, feet, { step, radius }] = [walker.router, walker.feet(), walker.profile()];
	if (!corridor?.isTrusted) return false;
	const target = corridor.corner().action === "walk" ? corridor.corner().position : corridor.from();
	return feet.Y - math.max(corridor.from().Y, target.Y) > step && flatDistance(feet, target) > radius + 1;
}

function jump(stall: Stall): void {
	const { walker } = stall;
	if (stall.blocker && walker.control.seen.footing !== "swimming") return landElsewhere(stall, stall.blocker);
	const height = walker.profile().jumpHeight;
	if (height === 0 || height === math.huge) return;
	const isWanted = findWallAhead(stall) ? !findWallAhead(stall, height) : isOnHurdle(stall);
	const blocker = isWanted ? hop(walker, stall.direction) : undefined;
	blocker?.peer?.askToGiveWay(walker.avoidance.entry!);
	slipIfDue({ ...stall, blocker });
}

function planAgain({ walker, goal, blocker }: Stall): void {
	// A detour may end beside the goal, where another has come to stand since.
	const last = walker.router.corridor && lastOf(walker.router.corridor.route);
	const isTaken =
		blocker && last && covers(walker, blocker, last) && flatDistance(last, goal.position) > Studs.Progress;
	if (!blocker || (isTaken && walker.wouldArrive(last, goal))) walker.planAgain();
}

function goRoundCharacters(stall: Stall): void {
	const { walker, blocker, direction } = stall;
	if (!blocker || !walker.settings.path) return;
	const [found, { corridor }] = [blocker.peer?.listBarriers() ?? [], walker.router];
	// A jump out of a marker is a short way through it, so a path would else take that rather than turn back.
	const isAtJump = corridor && (corridor.corner().action !== "walk" || corridor.leadsToTakeOff());
	const back = isAtJump ? direction.mul(-1) : undefined;
	for (const other of isStanding(blocker) ? walker.avoidance.around(feetOf(blocker)) : []) {
		const feet = feetOf(other);
		if (!isStanding(other) || standsAtGoal(stall, other) || flatDistance(feet, feetOf(blocker)) > GROUP_STUDS) continue;
		const across = direction.Cross(Vector3.yAxis).mul(other.radius + walker.control.profile().radius + 0.5);
		found.push({ from: feet.sub(across), to: feet.add(across), body: other.body, back });
	}
	let isNew = false;
	for (const barrier of found) if (walker.router.barriers.add(barrier)) isNew = true;
	if (isNew) walker.planAgain(true);
}

/** Returns the two ends of the scenery that holds it up, if any does. */
function measureObstacle(stall: Stall): [Vector3, Vector3] | undefined {
	const [{ walker, direction }, wall] = [stall, findWallAhead(stall)];
	const { filter, radius } = walker.profile();
	if (wall && isUpright(wall)) return filter.blocks.measureFace(wall);
	// What has no upright face, such as the wedge between a slope and an overhang, is taken to lie just across its way.
	const [ahead, across] = [walker.feet().add(direction.mul(radius)), direction.Cross(Vector3.yAxis).mul(radius)];
	return walker.control.seen.stoppedAt > walker.progress.movedAt ? [ahead.sub(across), ahead.add(across)] : undefined;
}

function markWall({ walker, direction }: Stall, [from, to]: [Vector3, Vector3]): void {
	// A path keeps no distance from a marker, so that reaches past the wall's ends.
	const [beyond, drop] = [heading(from, to).mul(walker.profile().clearance + 0.5), walker.feet().Y - from.Y];
	const back = direction.mul(-1);
	walker.router.barriers.add({ from: raise(from.sub(beyond), drop), to: raise(to.add(beyond), drop), back });
}

function goRoundWall(stall: Stall): void {
	const ends = stall.blocker || !stall.walker.settings.path ? undefined : measureObstacle(stall);
	if (ends) markWall(stall, ends);
	planAgain(stall);
}

/** Those who crowd at a shut door each have another in their way, and would blame only that. */
function markWallOnRoute(stall: Stall): void {
	const { walker } = stall;
	const wall = walker.settings.path && walker.progress.stalledSeconds >= DOOR_SECONDS && findWallOnRoute(stall);
	if (wall && isUpright(wall)) markWall(stall, walker.profile().filter.blocks.measureFace(wall));
}

/** Each is tried that many seconds after the one before, unless the walker is moving. After the last, the list begins again. */
const REMEDIES: ReadonlyArray<readonly [seconds: number, remedy: (stall: Stall) => void]> = [
	[0.35, jump],
	[0.35, goRoundCharacters],
	[0.3, planAgain],
	[0.4, jump],
	[0.4, goRoundWall],
	[0.3, goRoundCharacters],
	[0.3 + Seconds.NavmeshLag, planAgain],
];

/** Tries the next remedy, if it is due. */
export function tryRemedy(stall: Stall): void {
	const { progress, control, remedies } = stall.walker;
	slipIfDue(stall);
	if (searchIfDue(stall)) return;
	// A swimmer has no way onto a bank but to jump.
	if (control.seen.footing === "swimming" && progress.ownStalledSeconds > Seconds.QuickReview) jump(stall);
	if (progress.stalledSeconds < REMEDIES[0][0]) {
		remedies.count = 0;
		return;
	}
	const [seconds, remedy] = REMEDIES[remedies.count % REMEDIES.size()];
	if (time() - math.max(remedies.triedAt, progress.movedAt) < seconds) return;
	[remedies.count, remedies.triedAt] = [remedies.count + 1, time()];
	markWallOnRoute(stall);
	remedy(stall);
}
