// Checks what the NPCs' senses perceive against rays of its own, at many more points of the target than a sense tries.
import { Workspace } from "@rbxts/services";
import { Cast, Npc, SIGHT_STUDS } from "./cast";

/** A target in plain view is perceived within the first of these times. One that is wholly hidden is dropped within the second. */
const [PLAIN_SECONDS, HIDDEN_SECONDS] = [1, 0.6];
const FRAMES_BETWEEN = 3;

function listPoints({ CFrame: frame, Size }: BasePart) {
	const points = new Array<Vector3>();
	for (const y of [1.5, 0, -1.5])
		for (const [x, z] of [
			[0, 0],
			[1, 1],
			[-1, -1],
			[1, -1],
			[-1, 1],
		])
			points.push(frame.mul(new Vector3(0.45 * x * Size.X, y, 0.45 * z * Size.Z)));
	return points;
}

export class SightJudge {
	/** How many times a sense has been found right to perceive, and right not to. */
	readonly counts = { seen: 0, hidden: 0 };
	private frames = 0;
	private readonly wrongSince = new Map<Npc, number>();
	private readonly scenery = new RaycastParams();
	/** An NPC with no Humanoid is scenery to a sense while it stands still, so a player behind one is not in plain view. */
	private readonly sceneryAndParts = new RaycastParams();

	constructor(private readonly cast: Cast) {
		const everyone = [...cast.npcs, ...cast.players, ...cast.bystanders];
		this.scenery.FilterDescendantsInstances = everyone.map(({ model }) => model);
		this.sceneryAndParts.FilterDescendantsInstances = everyone
			.filter(({ humanoid }) => humanoid !== undefined)
			.map(({ model }) => model);
		for (const params of [this.scenery, this.sceneryAndParts]) {
			[params.RespectCanCollide, params.IgnoreWater] = [true, true];
			params.CollisionGroup = cast.players[0].root.CollisionGroup;
		}
	}

	step() {
		const isDue = ++this.frames % FRAMES_BETWEEN === 0;
		// A sense that seems wrong is judged on every frame, since it may have caught a glimpse that lasts for only one.
		for (const npc of this.cast.npcs.filter((npc) => npc.hasSense && (isDue || this.wrongSince.has(npc)))) {
			const isJudged = time() > npc.disturbedUntil;
			const problem = isJudged ? this.findProblem(npc) : undefined;
			if (problem === undefined) this.wrongSince.delete(npc);
			else if (!this.wrongSince.has(npc)) this.wrongSince.set(npc, time());
			else if (time() - this.wrongSince.get(npc)! > (npc.board.seen ? HIDDEN_SECONDS : PLAIN_SECONDS))
				error(`${npc.model.Name} ${problem}, at ${npc.root.Position}`, 0);
		}
	}

	private findProblem({ root, scale, board }: Npc) {
		const eye = root.Position.add(new Vector3(0, math.min(1.5, 1.5 * scale), 0));
		const shows = (params: RaycastParams) => (point: Vector3) => !Workspace.Raycast(eye, point.sub(eye), params);
		if (board.seen) {
			if (!listPoints(board.seen.PrimaryPart!).some(shows(this.scenery)))
				return `perceives ${board.seen.Name}, who is wholly hidden`;
			this.counts.seen += 1;
			return undefined;
		}
		const inRange = this.cast.players.filter(
			(player) => player.root.Position.sub(root.Position).Magnitude < SIGHT_STUDS - 1,
		);
		const plain = inRange.find((player) => listPoints(player.root).every(shows(this.sceneryAndParts)));
		if (plain) return `does not perceive ${plain.model.Name}, who is in plain view`;
		this.counts.hidden += inRange.size();
	}
}
