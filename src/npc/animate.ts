// animate: plays an animation, calls a function at each of its markers, and succeeds when it stops. A halt stops it.
import type { Compiled } from "../core/compiled";
import { define } from "../core/definition";
import { capture } from "../core/errors";
import { reportFault } from "../core/owner";
import type { Definition } from "../core/program";
import { Slot } from "../core/state";
import { cancelThread } from "../core/threads";
import { checkFunction, checkKeys, checkOptional, refuseValue } from "../core/validate";
import type { AnimateOptions } from "../types";
import { buildNpcTask, NpcTask, NpcTaskBuilder } from "./npc-task";
import { isAlive, isInWorkspace } from "./rig";

const LOAD_SECONDS = 5;

type Markers = NonNullable<AnimateOptions["markers"]>;

interface TrackCache {
	animator?: Animator;
	track?: AnimationTrack;
	/** The time after which the animation counts as having failed to load. */
	loadBy: number;
}

function toAnimation(given: unknown): Animation {
	if (typeIs(given, "Instance") && given.IsA("Animation")) return given;
	if (!(typeIs(given, "string") && given !== "") && !(typeIs(given, "number") && given > 0 && given % 1 === 0)) {
		refuseValue("bt.npc.animate", "the animation", "an Animation or an asset id", given);
	}
	const animation = new Instance("Animation");
	const id = typeIs(given, "number") ? "%.0f".format(given) : given;
	// A temporary id from Studio is 32 characters of hexadecimal, which may all be digits.
	animation.AnimationId = id.size() < 32 && id.match("^%d+$")[0] !== undefined ? `rbxassetid://${id}` : id;
	return animation;
}

/** Each LoadAnimation makes another track, so it is called only if the rig has none for this animation. */
function findTrack({ rig: { humanoid }, memory }: NpcTask<TrackCache>, animation: Animation): AnimationTrack {
	const animator = humanoid.FindFirstChildOfClass("Animator") ?? new Instance("Animator", humanoid);
	if (memory.animator !== animator || memory.track?.Animation?.AnimationId !== animation.AnimationId) {
		memory.track = animator.GetTrackByAnimationId(animation.AnimationId) ?? animator.LoadAnimation(animation);
		memory.animator = animator;
		memory.loadBy = os.clock() + LOAD_SECONDS;
	}
	return memory.track;
}

function build(builder: NpcTaskBuilder, animation: Animation, markers: Markers, warnOnce: () => void): Compiled {
	const { treeNode } = builder;
	const hasNeverLoaded = ({ track, loadBy }: TrackCache): boolean => track?.Length === 0 && os.clock() >= loadBy;
	const failToLoad = (npcTask: NpcTask<TrackCache>): "success" | "failure" => {
		warnOnce();
		return npcTask.fail("the animation has not loaded");
	};
	return buildNpcTask<TrackCache>(builder, {
		createMemory: () => ({ loadBy: 0 }),
		findImmediateResult: (npcTask) => {
			if (!isInWorkspace(npcTask.rig)) return npcTask.fail("not in the Workspace");
			return hasNeverLoaded(npcTask.memory) ? failToLoad(npcTask) : undefined;
		},
		run: (npcTask, scope) => {
			const { board, agent, state, rig, memory, beforePause } = npcTask;
			// This is called again after a pause, in which the rig may have died or left the Workspace.
			if (!isAlive(rig) || !isInWorkspace(rig)) return npcTask.fail("dead");
			const track = findTrack(npcTask, animation);
			npcTask.describe = () =>
				track.Length === 0 ? "loading" : "%.2fs of %.2fs".format(track.TimePosition, track.Length);
			while (track.Length === 0) {
				if (hasNeverLoaded(memory)) return failToLoad(npcTask);
				task.wait();
			}
			const markerThreads = new Set<thread>();
			scope.add(() => markerThreads.forEach((thread) => cancelThread(thread)));
			for (const [name, onReached] of pairs(markers)) {
				const connection = track.GetMarkerReachedSignal(name).Connect(() => {
					if (!isAlive(rig)) return;
					const thread = coroutine.running();
					markerThreads.add(thread);
					const [ok, thrown] = xpcall(onReached, capture, board, agent);
					markerThreads.delete(thread);
					if (!ok) reportFault(state[Slot.Owner], { fault: capture(thrown), treeNode });
				});
				scope.add(connection);
			}
			scope.add(track).Play();
			// After a pause the track goes on from where it was. Otherwise each stun would let one swing strike again.
			if (beforePause.seconds !== undefined) track.TimePosition = beforePause.seconds;
			scope.add(() => (beforePause.seconds = track.IsPlaying ? track.TimePosition : track.Length));
			scope.wait(track.Stopped);
			return isAlive(rig) ? "success" : npcTask.fail("dead");
		},
	});
}

export function animate(given: Animation | string | number, options: AnimateOptions = {}): Definition {
	const where = "bt.npc.animate";
	const animation = toAnimation(given);
	checkKeys(where, "option", options, ["markers"]);
	checkOptional(where, "markers", options.markers, "table");
	const markers = { ...options.markers };
	for (const [name, onReached] of pairs(markers)) {
		if (!typeIs(name, "string")) refuseValue(where, "each key of markers", "a marker's name", name);
		checkFunction(where, `markers.${name}`, onReached);
	}
	let hasWarned = false;
	const warnOnce = (): void => {
		if (!hasWarned) {
			warn(
				`[Canopy] ${where}: "${animation.AnimationId}" has not loaded in ${LOAD_SECONDS} s. Check its id, and that the game may use it.`,
			);
		}
		hasWarned = true;
	};
	return define({
		kind: "animate",
		canRun: true,
		acts: true,
		detail: tostring(given),
		build: (builder) => build(builder, animation, markers, warnOnce),
	});
}
