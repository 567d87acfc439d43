// wander: makes one walk to a random point that it can reach, within a radius of where the agent was at the
// context's first tick.
import type { Compiled } from "../core/compiled";
import { define } from "../core/definition";
import { modelOf } from "../core/model";
import type { Definition } from "../core/program";
import { drawRandom, Slot, State } from "../core/state";
import { checkAmount } from "../core/validate";
import type { WalkOptions } from "../types";
import { buildNpcTask, NpcTaskBuilder } from "./npc-task";
import { flatDistance, livingRigOf } from "./rig";
import { readWalkOptions, WalkSettings } from "./walk-options";
import { Walker } from "./walker";

const MAX_POINTS = 8;
/** All wanders share one home, also through a change of tree. */
const HOME = {};

function drawPoint(state: State, home: Vector3, radius: number): Vector3 {
	const angle = drawRandom(state) * 2 * math.pi;
	// The square root makes every part of the disc as likely as any other.
	const studs = math.sqrt(drawRandom(state)) * radius;
	return home.add(new Vector3(math.cos(angle) * studs, 0, math.sin(angle) * studs));
}

function build(builder: NpcTaskBuilder, radius: number, settings: WalkSettings): Compiled {
	const homeSlot = builder.allocateShared(1, { byName: false }, HOME);
	builder.onFirstTick((_board, _agent, state) => {
		if (state[homeSlot] === false) state[homeSlot] = livingRigOf(modelOf(state[Slot.Owner]))?.root.Position ?? false;
	});
	return buildNpcTask(builder, {
		createMemory: () => undefined,
		findImmediateResult: (npcTask) => npcTask.failUntilRetry(),
		run: (npcTask, scope) => {
			const { state, rig } = npcTask;
			const home = (state[homeSlot] = (state[homeSlot] as Vector3 | false) || rig.root.Position);
			const walker = new Walker(npcTask, settings, scope);
			const hasArrived = (point: Vector3): boolean => flatDistance(rig.root.Position, point) <= settings.within;
			for (const number of $range(1, MAX_POINTS)) {
				const point = drawPoint(state, home, radius);
				if (hasArrived(point) && number < MAX_POINTS) continue;
				const failure = walker.walk({ readGoal: () => point, hasArrived });
				if (failure === undefined) return "success";
				if (failure === "dead") return npcTask.fail(failure);
				if (failure === "stuck") return npcTask.giveUp(failure);
			}
			return npcTask.giveUp("no path");
		},
	});
}

export function wander(radius: number, options: WalkOptions = {}): Definition {
	checkAmount("bt.npc.wander", "the radius", radius);
	const settings = readWalkOptions("bt.npc.wander", options, ["within"]);
	return define({
		kind: "wander",
		canRun: true,
		acts: true,
		detail: tostring(radius),
		build: (builder) => build(builder, radius, settings),
	});
}
