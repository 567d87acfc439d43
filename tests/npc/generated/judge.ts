// Checks the guarantees of a walk from outside, as a game would see them.
import bt from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { studsBetween } from "../../../selftest/world";
import { Building, drawSpot, hasWay, pick, roomAt } from "./building";
import { Cast, everyone, Npc } from "./cast";
import type { Faults } from "./faults";

const [FROZEN_SECONDS, FROZEN_STUDS] = [10.5, 1.5];
const FALL_SECONDS = 2;
/** Waits last seconds, and finding whether there is a way is slow. */
const FRAMES_BETWEEN_TIMINGS = 10;

interface Watch {
	/** Where it last was when it had moved, and when. */
	anchor: Vector3;
	movedAt: number;
	/** When it last moved. `movedAt` is set for one that is content to stand, too. */
	anchoredAt: number;
	/** When the game may last have moved it. */
	excusedAt: number;
	/** Where it last was when it was not sitting. */
	stoodAt: Vector3;
	/** For how much of the time since then it has waited in a queue that moves. */
	queuedSeconds: number;
	/** When its errand or its lap began, or it was last disturbed. */
	begunAt: number;
	/** The posts that a patrol has been at in this lap. */
	readonly visited: Set<Vector3>;
}

export class Judge {
	arrivals = 0;
	/** Errands that have ended either way, and laps and wanders that have succeeded. */
	walks = 0;
	/** The pairs that have slipped through each other. */
	readonly slips = new Set<string>();
	private frames = 0;
	private readonly steppedOnPart = new Set<Npc>();
	private readonly watches = new Map<Npc, Watch>();

	constructor(
		private readonly building: Building,
		private readonly cast: Cast,
		private readonly faults: Faults,
		private readonly random: Random,
	) {
		for (const npc of cast.npcs)
			this.watches.set(npc, {
				anchor: npc.root.Position,
				movedAt: time(),
				anchoredAt: time(),
				excusedAt: 0,
				stoodAt: npc.root.Position,
				queuedSeconds: 0,
				begunAt: time(),
				visited: new Set(),
			});
	}

	step() {
		const timesWaits = ++this.frames % FRAMES_BETWEEN_TIMINGS === 0;
		for (const npc of this.cast.npcs) {
			const problem =
				this.checkBody(npc) ?? this.checkEndings(npc) ?? (timesWaits ? this.checkProgress(npc) : undefined);
			if (problem !== undefined)
				error(
					`${npc.model.Name} (scale ${npc.scale}) ${problem}, at ${npc.root.Position}. ${bt.explain(npc.context)}`,
					0,
				);
		}
	}

	/** To be called for each Instance that comes into the Workspace. */
	checkAdded(instance: Instance) {
		if (!instance.IsA("NoCollisionConstraint")) return;
		const owners = [instance.Part0!, instance.Part1!].map(
			(part) => this.cast.npcs.find(({ model }) => part === model || part.IsDescendantOf(model)) ?? false,
		);
		const names = owners.map((npc) => (npc ? npc.model.Name : error("an NPC slipped through a player or the scenery")));
		// A Humanoid steps onto a low part, whether or not it collides with that.
		if (owners.some((npc) => npc && !npc.humanoid)) for (const npc of owners) if (npc) this.steppedOnPart.add(npc);
		this.slips.add(names.sort().join(" and "));
	}

	/** Whether the game, and no walk, may have moved it: it was disturbed, or is next to a player or to one that was. */
	private isExcused(npc: Npc, studs = 5, position = npc.root.Position) {
		const isNear = ({ root }: { root: BasePart }) => root.Position.sub(position).Magnitude < studs;
		return (
			time() < npc.disturbedUntil ||
			this.cast.npcs.some(
				(other) => time() < other.disturbedUntil && other.disturbedUntil < math.huge && isNear(other),
			) ||
			this.cast.players.some((player) => player.roams && isNear(player))
		);
	}

	/** Whether a player who walks about is pressing on an NPC that touches it. */
	private isShovedByPlayer(npc: Npc) {
		const touches = ({ root, scale }: Npc, other: BasePart, otherScale: number) =>
			root.Position.sub(other.Position).Magnitude < scale + otherScale + 0.75;
		return this.cast.npcs.some(
			(between) =>
				touches(between, npc.root, npc.scale) &&
				this.cast.players.some((player) => player.roams && touches(between, player.root, 1)),
		);
	}

	private checkBody(npc: Npc) {
		const { humanoid, root, role } = npc;
		const watch = this.watches.get(npc)!;
		if (!humanoid) {
			const hits = Workspace.GetPartBoundsInRadius(
				root.Position,
				0.32 * math.min(root.Size.X, root.Size.Z),
				this.sceneryOnly(root),
			);
			const wall = hits.find(
				({ Name, CanCollide }) => CanCollide && Name !== "Ramp" && Name.match("%d")[0] === undefined,
			);
			return wall && wall.Parent === Workspace ? `is inside a ${wall.Name}` : undefined;
		}
		if (humanoid.WalkSpeed !== npc.walkSpeed || !humanoid.AutoRotate)
			return "has had its WalkSpeed or AutoRotate changed";
		// A seat moves the one that it takes.
		if (!humanoid.Sit) watch.stoodAt = root.Position;
		else if (role !== "idle" && !this.isExcused(npc, 5, watch.stoodAt)) return "sits";
		else humanoid.Sit = false;
		if (root.Position.Y < (roomAt(this.building, root.Position)?.centre.Y ?? -4) - 8 && humanoid.Health > 0) {
			if (time() - watch.excusedAt > FALL_SECONDS) return "has fallen";
			this.faults.teleport(npc);
		}
		if (role !== "idle" || root.Position === watch.anchor) return;
		if (this.isExcused(npc, 5, watch.stoodAt) || this.isShovedByPlayer(npc) || this.steppedOnPart.has(npc))
			watch.anchor = root.Position;
		if (studsBetween(root.Position, watch.anchor) > 1) return "has been pushed";
	}

	private sceneryOnly(root: BasePart) {
		const params = new OverlapParams();
		params.CollisionGroup = root.CollisionGroup;
		return params;
	}

	/** Whether the plan has a way from where it is to that point, on which nobody stands. */
	private canReach(npc: Npc, goal: Vector3) {
		const here = npc.root.Position;
		const passage = this.building.passages.find(({ frame }) => studsBetween(frame.Position, here) < 12);
		const from =
			roomAt(this.building, here) ??
			(passage && !passage.isSpare && npc.canTake(passage) ? passage.rooms[0] : undefined);
		// One that was teleported off the goal just now was in the way for all of the walk's wait.
		const placeOf = ({ root, takenFrom }: Pick<Npc, "root" | "takenFrom">) =>
			takenFrom && time() - takenFrom.at < 0.5 ? takenFrom.position : root.Position;
		const isStanding = (other: { root: BasePart }) => other.root !== npc.root && studsBetween(placeOf(other), goal) < 5;
		// A patrol that can reach only one of its posts stands there for good.
		const movesOn = (other: Npc) =>
			other.role === "errands" ||
			(other.role === "patrol" && time() - this.watches.get(other)!.anchoredAt < FROZEN_SECONDS - 2);
		const standers = everyone(this.cast).filter(
			(other) => !this.cast.npcs.some((known) => known === other && movesOn(known)),
		);
		return from !== undefined && hasWay(from, roomAt(this.building, goal)!, npc.canTake) && !standers.some(isStanding);
	}

	private checkEndings(npc: Npc) {
		const { role, board, posts, within, endings } = npc;
		const watch = this.watches.get(npc)!;
		const isDisturbed = time() < npc.disturbedUntil;
		// The tick that reports an arrival comes a little after it.
		const isAt = (position: Vector3, goal: Vector3) => studsBetween(position, goal) <= within + 1.5;
		for (const post of role === "patrol" ? posts : []) if (isAt(npc.root.Position, post)) watch.visited.add(post);
		const ending = endings.pop();
		endings.clear();
		if (!ending || ending.outcome === "halted" || npc.humanoid?.Health === 0) return;
		[watch.movedAt, watch.begunAt] = [time(), time()];
		if (role !== "flee" && (role === "errands" || ending.outcome === "success")) this.walks += 1;
		if (role === "errands") {
			if (ending.outcome === "success" && !isAt(ending.position, board.goal) && !this.isExcused(npc, 8) && !isDisturbed)
				return `succeeded far from ${board.goal}`;
			if (ending.outcome === "failure" && !isDisturbed && this.canReach(npc, board.goal))
				return `failed to reach ${board.goal}`;
			board.goal = drawSpot(pick(this.random, this.building.rooms), this.random);
		} else if (role === "patrol" && ending.outcome === "success") {
			if (watch.visited.size() < posts.size()) return "finished a lap without each of its posts";
			watch.visited.clear();
		}
		if (ending.outcome === "success" && role !== "flee") this.arrivals += 1;
	}

	private checkProgress(npc: Npc) {
		const { role, root, board, posts } = npc;
		const watch = this.watches.get(npc)!;
		if (this.isExcused(npc, 6)) watch.excusedAt = time();
		if (role === "idle") return;
		const player = board.player.PrimaryPart!.Position;
		const isContent =
			role === "follow"
				? studsBetween(root.Position, player) < 16 || !this.canFollow(npc, player)
				: role === "patrol" && !posts.every((post) => this.canReach(npc, post));
		if (time() < npc.disturbedUntil || isContent) [watch.movedAt, watch.begunAt] = [time(), time()];
		if (root.Position.sub(watch.anchor).Magnitude > FROZEN_STUDS)
			[watch.anchor, watch.movedAt, watch.anchoredAt] = [root.Position, time(), time()];

		const seconds = time() - watch.movedAt;
		if (seconds < 1) watch.queuedSeconds = 0;
		else if (this.isInMovingQueue(npc)) watch.queuedSeconds += FRAMES_BETWEEN_TIMINGS / 60;
		if (seconds - watch.queuedSeconds > FROZEN_SECONDS) return "is frozen";
		const longestWalk = (this.building.rooms.size() * 70) / npc.speed + 20 + this.cast.npcs.size();
		if (time() - watch.begunAt > longestWalk * (role === "patrol" ? 4 : 1)) return "has been on its way for too long";
	}

	private isInMovingQueue({ context, root }: Npc) {
		const text = bt.explain(context);
		const isMovingNear = (other: Npc) =>
			other.root !== root &&
			other.role !== "idle" &&
			time() - this.watches.get(other)!.movedAt < FROZEN_SECONDS &&
			studsBetween(other.root.Position, root.Position) < 30;
		return (
			["waiting behind", "giving way"].some((state) => text.find(state)[0] !== undefined) &&
			this.cast.npcs.some(isMovingNear)
		);
	}

	private canFollow(npc: Npc, player: Vector3) {
		const [from, to] = [roomAt(this.building, npc.root.Position), roomAt(this.building, player)];
		return (
			this.building.passages.every(npc.canTake) ||
			(from !== undefined && to !== undefined && hasWay(from, to, npc.canTake))
		);
	}
}
