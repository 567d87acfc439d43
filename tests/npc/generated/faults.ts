// What a game does to its NPCs while they walk, and what nobody has measured of the engine.
import { PhysicsService, Workspace } from "@rbxts/services";
import { host } from "../../support/host";
import { block, Building, drawSpot, pick } from "./building";
import { Cast, drawFreeSpot, everyone, moveTo, Npc } from "./cast";

/** An NPC is not judged for this long after the game has moved it. */
const RECOVERY_SECONDS = 2;

export function drawUnknowns(random: Random) {
	const { unknowns } = host;
	for (const [name, guess] of pairs(unknowns))
		if (typeIs(guess, "boolean")) unknowns[name] = (random.NextNumber() < 0.5) as never;
	unknowns.pushPace = pick(random, [0, 0.2, 0.2, 0.5]);
	unknowns.slideStuds = pick(random, [1, 4, 8]);
	unknowns.pathLatency = pick(random, [1, 3, 3, 3, 10, 30]);
	unknowns.navmeshDelay = pick(random, [0.2, 1.25, 1.25, 2]);
	host.deferSignals(random.NextNumber() < 0.5);
}

/** The scenery collides with the characters, but not with the group that casts use by default. */
export function useCollisionGroups({ npcs, players, bystanders }: Cast, sight: RaycastParams) {
	for (const group of ["Scenery", "Characters"]) PhysicsService.RegisterCollisionGroup(group);
	PhysicsService.CollisionGroupSetCollidable("Scenery", "Default", false);
	[sight.CollisionGroup, sight.RespectCanCollide, sight.IgnoreWater] = ["Characters", true, true];
	const models: Array<Instance> = [...npcs, ...players, ...bystanders].map(({ model }) => model);
	for (const child of Workspace.GetChildren()) {
		for (const part of child.IsA("Terrain") ? [] : [child, ...child.GetDescendants()])
			if (part.IsA("BasePart")) part.CollisionGroup = models.includes(child) ? "Characters" : "Scenery";
	}
}

export class Faults {
	/** What is to be undone, and when. */
	private pending = new Array<{ at: number; undo: () => void }>();

	constructor(
		private readonly building: Building,
		private readonly cast: Cast,
		private readonly random: Random,
	) {}

	step(dt: number) {
		const { random, cast } = this;
		for (const { at, undo } of this.pending) if (at <= time()) undo();
		this.pending = this.pending.filter(({ at }) => at > time());
		for (const { humanoid, room, roams } of cast.players)
			if (roams && room && random.NextNumber() < dt / 2) humanoid.MoveTo(drawSpot(room, random, 6));
		if (random.NextNumber() < dt / 10) this.shutDoor();
		const npc = pick(random, cast.npcs);
		if (random.NextNumber() < (dt * cast.npcs.size()) / 25 && npc.role !== "idle" && time() > npc.disturbedUntil)
			this.disturb(npc);
	}

	finish() {
		for (const { undo } of this.pending) undo();
	}

	teleport(npc: Npc, height = 0) {
		npc.takenFrom = { position: npc.root.Position, at: time() };
		moveTo(npc, drawFreeSpot(this.building, this.cast, this.random).add(new Vector3(0, height, 0)));
		npc.disturbedUntil = math.max(npc.disturbedUntil, time() + RECOVERY_SECONDS);
	}

	private shutDoor() {
		const spares = this.building.passages.filter(
			({ isSpare, kind }) => isSpare && (kind === "door" || kind === "corridor"),
		);
		if (spares.isEmpty()) return;
		const { frame, width } = pick(this.random, spares);
		if (everyone(this.cast).some(({ root }) => root.Position.sub(frame.Position).Magnitude < 12)) return;
		const door = block("Door", frame, [-0.5, 0.5], [0, 40], [-width / 2, width / 2]);
		door.CollisionGroup = (Workspace.FindFirstChild("Wall") as Part).CollisionGroup;
		this.pending.push({ at: time() + this.random.NextNumber(3, 20), undo: () => door.Destroy() });
	}

	private disturb(npc: Npc) {
		const { random } = this;
		const { humanoid, root, context } = npc;
		const hold = (begin: () => unknown, undo: () => unknown) => {
			const seconds = random.NextNumber(0.1, 3);
			begin();
			this.pending.push({ at: time() + seconds, undo });
			npc.disturbedUntil = time() + seconds + RECOVERY_SECONDS;
		};
		const pause = () =>
			hold(
				() => context.pause(),
				() => context.resume(),
			);
		if (!humanoid) return pick(random, [pause, () => this.teleport(npc)])();
		const slow = (factor: number) => {
			const before = npc.walkSpeed;
			hold(
				() => (humanoid.WalkSpeed = npc.walkSpeed = before * factor),
				() => (humanoid.WalkSpeed = npc.walkSpeed = before),
			);
		};
		pick(random, [
			pause,
			() => this.teleport(npc, pick(random, [0, 0, 12])),
			() => slow(0),
			() => slow(0.5),
			() =>
				hold(
					() => (root.Anchored = true),
					() => (root.Anchored = false),
				),
			() =>
				hold(
					() => (humanoid.PlatformStand = true),
					() => (humanoid.PlatformStand = false),
				),
			() =>
				hold(
					() => (root.AssemblyLinearVelocity = new Vector3(random.NextNumber(-50, 50), 40, random.NextNumber(-50, 50))),
					() => {},
				),
			() => random.NextNumber() < 0.3 && ([humanoid.Health, npc.disturbedUntil] = [0, math.huge]),
		])();
	}
}
