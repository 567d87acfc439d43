// The characters of a generated world: NPCs of mixed sizes and speeds with every kind of walk, and players.
import bt, { Context, Node, Outcome, Scheduler } from "@rbxts/canopy";
import { createBox, createRig, Rig, studsBetween } from "../../../selftest/world";
import { headless } from "../../support/host";
import { Building, drawSpot, Passage, pick, Room } from "./building";

const { npc } = bt;
export const SIGHT_STUDS = 70;
const ROLES = [
	"errands",
	"errands",
	"errands",
	"errands",
	"patrol",
	"patrol",
	"wander",
	"follow",
	"flee",
	"idle",
] as const;

export interface Character {
	readonly model: Model | BasePart;
	readonly root: BasePart;
	/** Nil for a part that walks. */
	readonly humanoid?: Humanoid;
	readonly scale: number;
}

export interface Npc extends Character {
	readonly role: (typeof ROLES)[number];
	readonly speed: number;
	readonly within: number;
	readonly canTake: (passage: Passage) => boolean;
	readonly hasSense: boolean;
	readonly board: { goal: Vector3; player: Model; seen?: Model };
	readonly posts: Array<Vector3>;
	readonly context: Context;
	/** How its walks have ended, since this was last emptied, and where it then was. */
	readonly endings: Array<{ outcome: Outcome; position: Vector3 }>;
	/** What the game last set it to. */
	walkSpeed: number;
	/** Until when the game is holding it, or has only just moved it. */
	disturbedUntil: number;
	/** Its last teleport. */
	takenFrom?: { readonly position: Vector3; readonly at: number };
}

export interface Cast {
	/** Its own, so that the phases of its contexts do not depend on earlier worlds. */
	readonly scheduler: Scheduler;
	readonly sight: RaycastParams | true;
	readonly npcs: Array<Npc>;
	readonly players: Array<Rig & { readonly room?: Room; readonly roams: boolean }>;
	/** Rigs that have no context, so that nobody may slip through them. */
	readonly bystanders: Array<Rig>;
}

export function everyone({ npcs, players, bystanders }: Cast): Array<{ readonly root: BasePart }> {
	return [...npcs, ...players, ...bystanders];
}

export function drawFreeSpot(building: Building, cast: Cast, random: Random, reach?: number) {
	for (;;) {
		const spot = drawSpot(pick(random, building.rooms), random, reach);
		if (everyone(cast).every(({ root }) => studsBetween(root.Position, spot) > 3.5)) return spot;
	}
}

export function moveTo({ model, humanoid, scale }: Character, floor: Vector3) {
	model.PivotTo(new CFrame(floor.add(new Vector3(0, humanoid ? 3 * scale : 1, 0))));
}

function addPlayer(building: Building, cast: Cast, random: Random) {
	const model = headless.addPlayer().Character!;
	const humanoid = model.FindFirstChildOfClass("Humanoid")!;
	const spare = building.passages.find(({ isSpare, kind }) => isSpare && (kind === "door" || kind === "corridor"));
	// The first player is the one who is followed, so it keeps out of doors.
	const door = cast.players.size() === 1 ? spare?.frame.Position : undefined;
	const spot = door ?? drawFreeSpot(building, cast, random, 6);
	const room = building.rooms.find(({ centre }) => studsBetween(centre, spot) < 18);
	const player = {
		model,
		humanoid,
		root: humanoid.RootPart!,
		room,
		roams: !door && !room?.hasPit && random.NextNumber() < 0.5,
	};
	moveTo({ ...player, scale: 1 }, spot);
	cast.players.push(player);
}

/** A row or an arc, with gaps that are too narrow to pass. It leaves a way round by the walls. */
function addBystanders({ centre, furniture, hasPit }: Room, cast: Cast, random: Random) {
	const [count, bend] = [random.NextInteger(2, 5), pick(random, [0, 0.5, 1])];
	let frame = new CFrame(centre).mul(CFrame.Angles(0, random.NextNumber(0, 7), 0)).mul(new CFrame(0, 0, 5));
	const isFree = (spot: Vector3) =>
		furniture.every((piece) => studsBetween(piece, spot) > 4) &&
		everyone(cast).every(({ root }) => studsBetween(root.Position, spot) > 2.4);
	for (const _bystander of $range(1, hasPit ? 0 : count)) {
		if (isFree(frame.Position)) {
			const rig = createRig(0, 0, `Bystander ${cast.bystanders.size() + 1}`);
			moveTo({ ...rig, scale: 1 }, frame.Position);
			cast.bystanders.push(rig);
		}
		frame = frame.mul(new CFrame(0, 0, -random.NextNumber(2.5, 3.5))).mul(CFrame.Angles(0, bend, 0));
	}
}

export function createBody(random: Random, name: string, partChance: number): Character {
	if (partChance > 0 && random.NextNumber() < partChance) {
		const part = createBox(0, 0, 0, pick(random, [1, 2, 2]), 2, pick(random, [1, 2, 2, 4]));
		part.Name = name;
		return { model: part, root: part, scale: 1 };
	}
	const [scale, { R6, R15 }] = [pick(random, [0.7, 1, 1, 1, 1, 1.4]), Enum.HumanoidRigType];
	return { ...createRig(0, 0, name, scale, pick(random, [R6, R15])), scale };
}

function addNpc(building: Building, cast: Cast, random: Random) {
	const role = pick(random, ROLES);
	const body = createBody(random, `${role} ${cast.npcs.size() + 1}`, role === "errands" || role === "patrol" ? 0.1 : 0);
	moveTo(body, drawFreeSpot(building, cast, random));
	const [walkSpeed, within] = [pick(random, [12, 16, 16, 16, 28]), pick(random, [2, 3, 3, 5])];
	const limit = pick(random, [8, 12, false, false, false, false, false, false] as const) || undefined;
	const jumps = body.humanoid !== undefined && random.NextNumber() < 0.9;
	if (body.humanoid) body.humanoid.WalkSpeed = walkSpeed;
	if (body.humanoid && !jumps) body.humanoid.SetStateEnabled(Enum.HumanoidStateType.Jumping, false);

	const options = { speed: limit, path: { AgentCanClimb: jumps } };
	const posts = [1, 2, 3].map(() => drawSpot(pick(random, building.rooms), random));
	const board: Npc["board"] = { goal: posts[0], player: cast.players[0].model };
	const walks: Record<Npc["role"], Node<typeof board, Model>> = {
		errands: npc.walkTo("goal", { ...options, within }),
		patrol: npc.patrol(posts, { ...options, within, laps: 1, pause: pick(random, [0, 1]) }),
		wander: npc.wander(40, { ...options, within }),
		follow: npc.follow("player", { ...options, within: within + 1 }),
		flee: npc.flee("player", 30, options),
		idle: npc.whileAlive(bt.wait(math.huge)),
	};
	const endings: Npc["endings"] = [];
	const tree = walks[role].finally((_board, _agent, outcome) =>
		endings.push({ outcome, position: body.root.Position }),
	);
	const hasSense = body.humanoid !== undefined && cast.npcs.size() % 4 === 0;
	const sense = npc.sense("seen", { range: SIGHT_STUDS, memory: 0, sight: cast.sight });
	const context = cast.scheduler.run(
		hasSense ? tree.serve(sense) : tree,
		board,
		body.model as Model,
		pick(random, [0, 4, 10, 10]),
		{ random },
	);
	const { X, Z } = body.root.Size;
	const leastWidth = body.humanoid ? 3.5 * body.scale : math.sqrt(X * X + Z * Z) + 2;
	// The navmesh has no way down past a truss that fills its passage.
	const canTake = ({ kind, width }: Passage) =>
		width >= (kind === "truss" ? 8 : leastWidth) && (jumps || !["gap", "water", "fence", "truss"].includes(kind));
	const speed = limit ?? (body.humanoid ? walkSpeed : 16);
	cast.npcs.push({
		...body,
		role,
		speed,
		within,
		canTake,
		hasSense,
		board,
		posts,
		context,
		endings,
		walkSpeed,
		disturbedUntil: 0,
	});
}

export function createCast(building: Building, random: Random, sight: Cast["sight"]): Cast {
	const cast: Cast = { scheduler: bt.scheduler(), sight, npcs: [], players: [], bystanders: [] };
	for (const _player of $range(1, random.NextInteger(1, 3))) addPlayer(building, cast, random);
	if (random.NextNumber() < 0.4) addBystanders(pick(random, building.rooms), cast, random);
	const count = math.min(pick(random, [1, 2, 4, 8, 12, 12, 24, 60]), 8 * building.rooms.size());
	for (const _npc of $range(1, count)) addNpc(building, cast, random);
	return cast;
}
