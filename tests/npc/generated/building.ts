// A building from a seed: rooms on a grid, joined by passages of many kinds. What can be reached is known from its plan.
import { Workspace } from "@rbxts/services";
import { createBox } from "../../../selftest/world";

const [ROOM, GAP, WALL_HEIGHT] = [32, 20, 40];
/** A door is in a thin wall across a hall of this width. */
const HALL = 12;
const LEVEL_KINDS = [
	"corridor",
	"corridor",
	"door",
	"door",
	"bridge",
	"gap",
	"water",
	"conveyor",
	"fence",
	"ice",
] as const;
const RISING_KINDS = ["stairs", "ramp", "truss"] as const;

export interface Room {
	readonly centre: Vector3;
	readonly passages: Array<Passage>;
	/** Whether its floor has a hole that nobody can get out of. */
	readonly hasPit: boolean;
	/** The middle of each piece of furniture, and of the pit. */
	readonly furniture: Array<Vector3>;
}

export interface Passage {
	readonly kind: (typeof LEVEL_KINDS | typeof RISING_KINDS)[number] | "balcony";
	readonly width: number;
	/** The lower room comes first. */
	readonly rooms: [Room, Room];
	/** On the floor at its middle, with its X axis towards the second room. */
	readonly frame: CFrame;
	/** Every room can be reached without it, so the game may shut it. */
	readonly isSpare: boolean;
}

export interface Building {
	readonly rooms: Array<Room>;
	readonly passages: Array<Passage>;
}

export function pick<T>(random: Random, list: ReadonlyArray<T>) {
	return list[random.NextInteger(0, list.size() - 1)];
}

function place<T extends BasePart>(part: T, name: string, frame: CFrame, size: Vector3) {
	[part.Name, part.Anchored, part.Size, part.CFrame, part.Parent] = [name, true, size, frame, Workspace];
	return part;
}

/** A block between two values along each axis of the frame. */
export function block(name: string, frame: CFrame, x: [number, number], y: [number, number], z: [number, number]) {
	const [low, high] = [new Vector3(x[0], y[0], z[0]), new Vector3(x[1], y[1], z[1])];
	return place(new Instance("Part"), name, frame.mul(new CFrame(low.Lerp(high, 0.5))), high.sub(low).Abs());
}

function halfOpening({ kind, width }: Passage) {
	return (kind === "door" ? HALL : width) / 2;
}

function buildPassage(passage: Passage, random: Random) {
	const { kind, width, rooms, frame } = passage;
	const [half, rise, edge] = [halfOpening(passage), rooms[1].centre.Y - rooms[0].centre.Y, GAP / 2];
	const across: [number, number] = [-half, half];
	const floor = (from: number, to: number, top = 0) => block("Floor", frame, [from, to], [top - 16, top], across);
	if (kind !== "bridge") {
		for (const side of [-1, 1])
			block("Wall", frame, [1 - edge, edge - 1], [-16, WALL_HEIGHT], [side * half, side * (half + 1)]);
	}
	if (kind === "gap") {
		floor(-edge, -1.5);
		floor(1.5, edge);
	} else if (kind === "water") {
		const bank = pick(random, [0, 0.5, 1, 2]);
		floor(-edge, -6);
		floor(6, edge);
		floor(-6, 6, -10);
		const size = new Vector3(12, 10 - bank, width);
		Workspace.Terrain.FillBlock(frame.mul(new CFrame(0, -5 - bank / 2, 0)), size, Enum.Material.Water);
	} else {
		const part = floor(-edge, edge);
		if (kind === "conveyor") part.AssemblyLinearVelocity = frame.XVector.mul(pick(random, [-6, 6]));
		if (kind === "ice") part.Material = Enum.Material.Ice;
	}
	if (kind === "fence") block("Fence", frame, [-0.5, 0.5], [0, pick(random, [1.5, 3, 5])], across);
	if (kind === "door") {
		block("Lintel", frame, [-0.5, 0.5], [9, WALL_HEIGHT], across);
		for (const side of [-1, 1]) block("Wall", frame, [-0.5, 0.5], [0, 9], [(side * width) / 2, side * half]);
	}
	if (kind === "stairs")
		for (const step of $range(1, rise))
			block("Stair", frame, [edge - 1.5 * (rise - step + 1), edge], [step - 1, step], across);
	if (kind === "ramp") {
		const turned = frame.mul(new CFrame(0, rise / 2, 0)).mul(CFrame.Angles(0, math.pi / 2, 0));
		place(new Instance("WedgePart"), "Ramp", turned, new Vector3(width, rise, GAP));
	}
	if (kind === "truss" || kind === "balcony") floor(2, edge, rise);
	if (kind === "truss")
		place(new Instance("TrussPart"), "Truss", frame.mul(new CFrame(1, rise / 2, 0)), new Vector3(2, rise, 2));
}

export function placeFurniture(point: Vector3, random: Random): BasePart {
	const frame = new CFrame(point).mul(CFrame.Angles(0, random.NextNumber(0, math.pi), 0));
	return pick<() => BasePart>(random, [
		() => block("Table", frame, [-2, 2], [2.6, 3], [-1.5, 1.5]),
		() => block("Crate", frame, [-1.5, 1.5], [0, pick(random, [1, 2, 4])], [-1.5, 1.5]),
		() => block("Pillar", frame, [-1, 1], [0, WALL_HEIGHT], [-1, 1]),
		() => place(new Instance("Seat"), "Bench", frame.mul(new CFrame(0, 1, 0)), new Vector3(4, 1, 2)),
	])();
}

/** Returns half of the width of its pit, which is 0 if it has none. */
export function buildRoom({ centre, passages, furniture, hasPit }: Room, random: Random) {
	const [half, pit] = [ROOM / 2, hasPit ? random.NextNumber(2, 3) : 0];
	block("Floor", new CFrame(centre), [-half, half], [-16, hasPit ? -14 : 0], [-half, half]);
	if (hasPit) furniture.push(centre);
	for (const quarter of $range(0, 3)) {
		const frame = new CFrame(centre).mul(CFrame.Angles(0, (quarter * math.pi) / 2, 0));
		const passage = passages.find((other) => frame.PointToObjectSpace(other.frame.Position).X > half);
		const middle = passage ? frame.PointToObjectSpace(passage.frame.Position).Z : 0;
		const opening = passage ? halfOpening(passage) : 0;
		if (hasPit) block("Floor", frame, [pit, half], [-14, 0], [-pit, half]);
		block("Wall", frame, [half, half + 1], [0, WALL_HEIGHT], [-half - 1, middle - opening]);
		block("Wall", frame, [half, half + 1], [0, WALL_HEIGHT], [middle + opening, half + 1]);
	}
	for (const _piece of $range(1, hasPit ? 0 : random.NextInteger(0, 3))) {
		const point = centre.add(new Vector3(random.NextNumber(-7, 7), 0, random.NextNumber(-7, 7)));
		furniture.push(point);
		placeFurniture(point, random);
	}
	return pit;
}

export function createBuilding(random: Random): Building {
	const [columns, rows] = [random.NextInteger(2, 3), random.NextInteger(1, 3)];
	// So that walls do not fall on the cells of the navmesh.
	const origin = new Vector3(random.NextNumber(0, 32), 0, random.NextNumber(0, 32));
	const rooms = new Array<Room>();
	const neighbors = new Array<[Room, Room]>();
	for (const index of $range(0, columns * rows - 1)) {
		const [column, row] = [index % columns, index.idiv(columns)];
		const centre = origin.add(new Vector3(column * (ROOM + GAP), pick(random, [0, 0, 0, 8]), row * (ROOM + GAP)));
		const room = { centre, hasPit: random.NextNumber() < 0.15, passages: [], furniture: [] };
		if (column > 0) neighbors.push([rooms[index - 1], room]);
		if (row > 0) neighbors.push([rooms[index - columns], room]);
		rooms.push(room);
	}
	random.Shuffle(neighbors);

	const groups = new Map(rooms.map((room) => [room, room]));
	const passages = new Array<Passage>();
	for (const [a, b] of neighbors) {
		const [group, other] = [groups.get(a)!, groups.get(b)!];
		const isSpare = group === other;
		if (isSpare && random.NextNumber() < 0.3) continue;
		for (const [room, its] of groups) if (its === other) groups.set(room, group);
		const [low, high] = a.centre.Y <= b.centre.Y ? [a, b] : [b, a];
		const kind =
			low.centre.Y === high.centre.Y
				? pick(random, LEVEL_KINDS)
				: pick(random, [...RISING_KINDS, ...(isSpare ? (["balcony"] as const) : [])]);
		const along = high.centre.sub(low.centre).mul(new Vector3(1, 0, 1));
		const middle = low.centre.add(along.div(2)).add(along.Unit.Cross(Vector3.yAxis).mul(random.NextNumber(-9, 9)));
		const frame = CFrame.fromMatrix(middle, along.Unit, Vector3.yAxis);
		const passage: Passage = { kind, width: pick(random, [4, 5, 6, 8, 10]), rooms: [low, high], frame, isSpare };
		for (const list of [passages, a.passages, b.passages]) list.push(passage);
	}
	for (const passage of passages) buildPassage(passage, random);
	for (const room of rooms) buildRoom(room, random);
	// Paths may lead down to this, and none leads back. Few buildings have it, since it doubles the navmesh.
	if (random.NextNumber() < 0.2) createBox(50, -60, 50, 400, 2, 400).Name = "Pit";
	return { rooms, passages };
}

/** A point on the room's floor that is clear of its walls and its furniture. */
export function drawSpot({ centre, furniture }: Room, random: Random, reach = 12) {
	for (;;) {
		const point = centre.add(new Vector3(random.NextNumber(-reach, reach), 0, random.NextNumber(-reach, reach)));
		if (furniture.every((piece) => piece.sub(point).Magnitude > 5)) return point;
		reach = math.min(reach + 0.5, 12);
	}
}

export function roomAt({ rooms }: Building, point: Vector3) {
	return rooms.find(({ centre }) => math.max(math.abs(point.X - centre.X), math.abs(point.Z - centre.Z)) < ROOM / 2);
}

/** Whether passages that the game never shuts, and that the body can take, join the rooms. */
export function hasWay(from: Room, to: Room, canTake: (passage: Passage) => boolean) {
	const [reached, open] = [new Set([from]), [from]];
	while (!open.isEmpty()) {
		for (const passage of open.pop()!.passages.filter((other) => !other.isSpare && canTake(other))) {
			for (const room of passage.rooms.filter((other) => !reached.has(other))) {
				reached.add(room);
				open.push(room);
			}
		}
	}
	return reached.has(to);
}

/** Four walls round a square room that reaches `half` to each side of the frame. */
export function createWalls(frame: CFrame, half: number, thickness: number) {
	for (const quarter of $range(0, 3)) {
		const side = frame.mul(CFrame.Angles(0, (quarter * math.pi) / 2, 0));
		block("Wall", side, [half, half + thickness], [0, 20], [-half - thickness, half + thickness]);
	}
}
