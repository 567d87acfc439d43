// wander: makes one walk to a random point that it can reach. The point is within a radius of the goal `around`, or else of
// where the agent was at the context's first tick.
import type { Compiled } from "../core/compiled";
import { define } from "../core/definition";
import { modelOf } from "../core/model";
import type { Definition } from "../core/program";
import { drawRandom, Slot } from "../core/state";
import type { PerAgent, WanderOptions } from "../types";
import { findLivingBody } from "./body/bodies";
import { locateBody, Location } from "./body/body";
import { goalReader, ReadGoal } from "./goal";
import { findFurthest, floorUnder } from "./navigation/ground";
import { Activity, buildNpcTask, NpcTask, NpcTaskBuilder } from "./npc-task";
import { AMOUNT, describeFixed, Read, valueReader } from "./per-npc";
import { flatDistance, heading, raise, rotate } from "./vectors";
import { flies, hasArrived } from "./walk/arrival";
import { walkOptionsReader, WalkSettings } from "./walk/options";
import { isSeatAt } from "./walk/seats";
import { goTo } from "./walk/step";
import { createWalk } from "./walk/walk";
import type { Walker } from "./walk/walker";

const MAX_POINTS = 12;
/** After this many points that were of no use, it goes straight towards the next only as far as it can, and this far at most. */
const [FAR_POINTS, NEAR_STUDS] = [2, 20];
/** A point's floor may be this much higher or lower than a slope of 45 degrees from the centre would make it. */
const SPARE_HEIGHT = 3;
/** Points that are this far apart in direction miss no side of the disc, as random ones may miss both ends of a narrow hall. */
const GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5));
/** All wanders share one home, also through a change of tree. */
const HOME = {};

/** Returns a function that draws a point, or nil for one that has no floor. `adjust` may move the point before its floor is looked for. */
function pointDrawer(
	{ state, body }: NpcTask<undefined>,
	middle: Vector3,
	radius: number,
	isFlying: boolean,
): (adjust: (point: Vector3) => Vector3) => Vector3 | undefined {
	const filter = body.walkingFilter();
	// Indoors, a floor is looked for only beneath the ceiling, so that the point is not on the roof.
	const ceiling = isFlying ? undefined : filter.ray(raise(middle, SPARE_HEIGHT), new Vector3(0, radius + 0.1, 0));
	const headroom = SPARE_HEIGHT + (ceiling ? ceiling.Distance - 0.1 : radius);
	let angle = drawRandom(state) * 2 * math.pi;
	return (adjust) => {
		angle += GOLDEN_ANGLE;
		// The square root makes every part of the disc as likely as any other.
		const point = adjust(middle.add(rotate(Vector3.xAxis, angle).mul(math.sqrt(drawRandom(state)) * radius)));
		const studs = flatDistance(point, middle);
		return isFlying
			? point
			: filter.floor(point, math.min(studs + SPARE_HEIGHT, headroom), studs + SPARE_HEIGHT)?.Position;
	};
}

function createWander(
	npcTask: NpcTask<undefined>,
	centre: Location,
	isHome: boolean,
	radius: number,
	settings: WalkSettings,
): Activity {
	const isFlying = flies(npcTask.body, settings);
	const middle = isFlying ? centre.position : floorUnder({ filter: npcTask.body.walkingFilter() }, centre);
	const drawPoint = pointDrawer(npcTask, middle, radius, isFlying);
	// A goal that it wanders round may have gone where there is no way back from.
	const demand = { needsWhole: true, needsWayBack: true, home: isHome ? middle : undefined };
	let locate: (() => Location) | undefined;
	let [drawn, problem] = [0, "no path"];
	// A room or a roof may be a small part of the disc. The last point is left where it is, so that one who is caged fails and rests.
	const bringInReach = (walker: Walker, point: Vector3): Vector3 => {
		const [feet, profile] = [walker.feet(), walker.profile()];
		if (isFlying || drawn <= FAR_POINTS || drawn === MAX_POINTS || flatDistance(feet, middle) > radius) return point;
		const studs = math.min(flatDistance(feet, point), NEAR_STUDS);
		return findFurthest(profile, feet, heading(feet, point), studs, profile.clearance);
	};
	return createWalk(npcTask, settings, (walker) => {
		for (;;) {
			while (!locate) {
				if (++drawn > MAX_POINTS) return npcTask.giveUp(problem);
				const position = drawPoint((point) => bringInReach(walker, point));
				const isHere =
					position && drawn < MAX_POINTS && hasArrived(walker.control.seen.location, { position, drop: 0 }, settings);
				if (position && !isHere && !isSeatAt(walker, position)) locate = walker.pin(position);
			}
			const outcome = goTo(walker, locate(), demand);
			if (outcome === undefined) return undefined;
			// All its points share one deadline, or a body that cannot move would stand through each.
			walker.reset(true);
			if (outcome === "arrived") return "success";
			[locate, problem] = [undefined, outcome];
		}
	});
}

function build(
	builder: NpcTaskBuilder,
	readRadius: Read<number>,
	readAround: ReadGoal | undefined,
	readSettings: (board: unknown, agent: unknown, radius: number) => WalkSettings,
): Compiled {
	const homeSlot = builder.allocateShared(1, { byName: false }, HOME);
	builder.onFirstTick((_board, _agent, state) => {
		const model = modelOf(state[Slot.Owner]);
		const body = state[homeSlot] === false && typeIs(model, "Instance") ? findLivingBody(model) : undefined;
		if (body) state[homeSlot] = locateBody(body);
	});
	return buildNpcTask(builder, {
		createMemory: () => undefined,
		begin: (npcTask) => {
			const { board, agent, state, body } = npcTask;
			const refusal = npcTask.failUntilRetry();
			if (refusal !== undefined) return refusal;
			if (state[homeSlot] === false) state[homeSlot] = locateBody(body);
			const centre = readAround ? readAround(board, agent) : (state[homeSlot] as Location);
			if (!centre) return npcTask.fail("no goal");
			const radius = readRadius(board, agent);
			return createWander(npcTask, centre, !readAround, radius, readSettings(board, agent, radius));
		},
	});
}

export function wander(radius: PerAgent<unknown, unknown>, options: WanderOptions = {}): Definition {
	const where = "bt.npc.wander";
	const readRadius = valueReader(where, "the radius", radius, AMOUNT);
	const readGiven = walkOptionsReader(where, options, ["within", "around"]);
	// With the usual `within`, it would be at every point of a small disc already.
	const readSettings = (board: unknown, agent: unknown, studs: number): WalkSettings => {
		const given = readGiven(board, agent);
		return options.within === undefined ? { ...given, within: math.min(given.within, studs / 2) } : given;
	};
	const readAround = options.around === undefined ? undefined : goalReader(where, options.around, "around");
	return define({
		kind: "wander",
		canRun: true,
		acts: true,
		detail: describeFixed(radius),
		build: (builder) => build(builder, readRadius, readAround, readSettings),
	});
}
