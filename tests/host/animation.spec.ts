import { createAnimation, createRig } from "../../selftest/world";
import { contains, same, throws } from "../support/assert";
import { host } from "../support/host";
import { createLog } from "../support/script";

export = () => {
	it("lists a track that has stopped until it has faded out", () => {
		const animator = createRig().humanoid.FindFirstChildOfClass("Animator")!;
		const track = animator.LoadAnimation(createAnimation(5));
		track.Play();
		track.Stop(0.5);
		task.wait(0.4);
		same([track.IsPlaying, animator.GetPlayingAnimationTracks().size()], [false, 1]);
		track.Ended.Wait();
		same(animator.GetPlayingAnimationTracks(), []);
	});

	it("plays a track to its markers and its end, once it has loaded", () => {
		const log = createLog();
		const animator = createRig().humanoid.FindFirstChildOfClass("Animator")!;
		const track = animator.LoadAnimation(createAnimation(1, { Hit: 0.5 }));
		track.GetMarkerReachedSignal("Hit").Once(() => log.add(`hit at ${math.round(track.TimePosition * 10) / 10}`));
		same(track.Length, 0);
		track.Play();
		track.Stopped.Wait();
		same([log.take(), track.Length, track.IsPlaying], ["hit at 0.5", 1, false]);

		animator.LoadAnimation(new Instance("Animation"));
		contains(host.takeWarnings()[0], "never load");
		throws(() => new Instance("Animator").LoadAnimation(createAnimation(1)), "AnimationClipProvider");
	});
};
