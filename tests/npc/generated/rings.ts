// Followers round a character who stands in a furnished room. Walls and furniture take many places of their rings, and yet all must
// come to rest near it.
import bt from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { createFloor, createRig, studsBetween, watch } from "../../../selftest/world";
import { block, createWalls, pick } from "./building";
import { createBody, moveTo } from "./cast";
import { beginWorld } from "./play";

const HALF = 20;
/** They have the first of these times to settle. In the second, none may walk further than that many studs. */
const [SETTLE_SECONDS, REST_SECONDS, MOST_STUDS] = [20, 20, 15];

/** Throws if a follower does not come to rest, none is within reach of the goal, or that is pushed. Returns how many are within reach. */
export function playRings(seed: number) {
	const random = beginWorld(seed);
	createFloor(200);
	const room = new CFrame(random.NextNumber(0, 4), 0, random.NextNumber(0, 4));
	const turn = (frame: CFrame, angle: number) => frame.mul(CFrame.Angles(0, angle, 0));
	const drawPoint = () => room.mul(new Vector3(random.NextNumber(-18, 18), 0, random.NextNumber(-18, 18)));
	createWalls(room, HALF, 1);
	for (const _piece of $range(1, random.NextInteger(0, 8))) {
		const [x, z, height] = [random.NextNumber(0.5, 4), random.NextNumber(0.5, 4), pick(random, [2, 3, 12, 12])];
		block("Furniture", turn(new CFrame(drawPoint()), random.NextNumber(0, 7)), [-x, x], [0, height], [-z, z]);
	}
	const drawSpot = () => {
		for (;;) {
			const spot = drawPoint();
			if (Workspace.GetPartBoundsInBox(new CFrame(spot.X, 3, spot.Z), new Vector3(5, 5, 5)).isEmpty()) return spot;
		}
	};
	const [goal, place] = [{ ...createRig(0, 0, "Goal"), scale: 1 }, drawSpot()];
	moveTo(goal, place);
	const followers = table.create(pick(random, [2, 4, 8, 12]), 0).map((_, index) => {
		const body = createBody(random, `Follower ${index + 1}`, 0);
		moveTo(body, drawSpot());
		return body;
	});
	task.wait(2.1);

	const [scheduler, within] = [bt.scheduler(), pick(random, [3, 3, 5, 8])];
	const follow = bt.npc.follow(goal.model, { within });
	const contexts = followers.map(({ model }) => scheduler.run(follow, {}, model as Model, 10));
	task.wait(SETTLE_SECONDS);
	const tracks = followers.map(({ root }) => ({ root, last: root.Position, studs: 0 }));
	watch(REST_SECONDS, () =>
		tracks.forEach((track, index) => {
			const { Position } = track.root;
			// A rig that is wedged between two others trembles.
			if (studsBetween(track.last, Position) < 0.3) return;
			[track.studs, track.last] = [track.studs + studsBetween(track.last, Position), Position];
			if (track.studs > MOST_STUDS) error(`it does not rest, at ${Position}: ${bt.explain(contexts[index])}`, 0);
		}),
	);
	assert(studsBetween(goal.root.Position, place) < 1, "the goal has been pushed");
	const near = followers.filter(({ root }) => studsBetween(root.Position, place) <= within + 0.5).size();
	assert(near > 0, `none is near ${place}: ${bt.explain(contexts[0])}`);
	return near;
}
