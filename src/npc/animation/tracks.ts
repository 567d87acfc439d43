// Animations as users give them, and the tracks that one node has loaded for one agent.
import type { ValueKind } from "../per-npc";

/** An Animation, or a whole id such as "rbxassetid://123". */
export type AnimationSource = Animation | string;

export const ANIMATION: ValueKind<AnimationSource> = {
	expected: "an Animation or an asset id",
	convert: (given) => {
		if (typeIs(given, "Instance")) return given.IsA("Animation") ? given : undefined;
		if (typeIs(given, "number")) return given > 0 && given % 1 === 0 ? "rbxassetid://%.0f".format(given) : undefined;
		if (!typeIs(given, "string") || given === "") return undefined;
		// A temporary id from Studio is 32 characters of hexadecimal, which may all be digits.
		return given.size() < 32 && given.match("^%d+$")[0] !== undefined ? `rbxassetid://${given}` : given;
	},
};

export interface LoadedTrack {
	readonly id: string;
	readonly track: AnimationTrack;
	/** When it was first played, on the context's clock. */
	firstPlayedAt?: number;
	/** Whether its asset is known to have arrived. */
	hasLoaded?: boolean;
}

function toAnimation(source: AnimationSource): Animation {
	if (!typeIs(source, "string")) return source;
	const animation = new Instance("Animation");
	animation.AnimationId = source;
	return animation;
}

export class TrackCache {
	private animator?: Animator;
	private readonly tracks = new Map<string, LoadedTrack>();

	/** Each LoadAnimation makes another track, so it is called only if the rig has none for this animation. */
	find(animator: Animator, source: AnimationSource): LoadedTrack {
		if (animator !== this.animator) this.tracks.clear();
		this.animator = animator;
		const id = typeIs(source, "string") ? source : source.AnimationId;
		const loaded = this.tracks.get(id) ?? {
			id,
			track: animator.GetTrackByAnimationId(id) ?? animator.LoadAnimation(toAnimation(source)),
		};
		this.tracks.set(id, loaded);
		return loaded;
	}
}
