// The guarantees of walks and senses, in buildings, crowds and faults that come from a seed.
import { createFloor, createRig } from "../../selftest/world";
import { between, same } from "../support/assert";
import { host, seedRange } from "../support/host";
import { createBuilding, hasWay } from "./generated/building";
import { playClosedRoom } from "./generated/closed-room";
import { playClutter } from "./generated/clutter";
import { playCourse } from "./generated/course";
import { playDeadEnd } from "./generated/dead-end";
import { playDoors } from "./generated/doors";
import { playEscort } from "./generated/escort";
import { playHills } from "./generated/hills";
import { playMaze } from "./generated/maze";
import { beginWorld, playWorld } from "./generated/play";
import { playPrey } from "./generated/prey";
import { playRings } from "./generated/rings";
import { playShores } from "./generated/shores";
import { playTower } from "./generated/tower";

export = () => {
	it("knows from a building's plan that all its rooms are joined, and that none are for a body that fits no passage", () => {
		for (const seed of $range(1, 8)) {
			const { rooms } = createBuilding(beginWorld(seed));
			for (const room of rooms)
				same([hasWay(rooms[0], room, () => true), hasWay(rooms[0], room, () => false)], [true, room === rooms[0]]);
		}
	});

	it("begins a world alike, whatever was played before it", () => {
		const [first, second] = [1, 2].map((before) => {
			playDeadEnd(before);
			beginWorld(1);
			createFloor();
			// The world must choose a direction in which each leaves the other.
			const rigs = [createRig(), createRig()];
			task.wait(1);
			return rigs.map(({ root }) => root.Position);
		});
		same(first, second);
	});

	// A world takes twice as long on luau-web, and CI plays all of them on Lune.
	const [first, last] = seedRange(host.isLune ? 12 : 4);
	for (const seed of $range(first, last)) {
		it(`holds in the world of seed ${seed}`, () => {
			const { npcs, arrivals, seen, hidden } = playWorld(seed);
			// The judges throw. This shows that they had something to judge.
			if (npcs >= 24) for (const count of [arrivals, seen + hidden]) between(count, 1, math.huge);
		});
		it(`finds each way in the tower of seed ${seed}`, () => between(playTower(seed), 0.1, math.huge));
		it(`finds a door that it can pass in the walls of seed ${seed}`, () => between(playDoors(seed), 1, math.huge));
	}

	it("does not jump into one who is about to come to the landing", () =>
		between(playWorld(100132).arrivals, 1, math.huge));

	it("does not jump on the spot while one stands behind a fence", () =>
		between(playWorld(200167).arrivals, 1, math.huge));

	it("does not believe that there is no path, when it asked from on top of others", () =>
		between(playWorld(210251).arrivals, 1, math.huge));

	it("does not go back to a corner past which it has given way", () =>
		between(playWorld(210412).arrivals, 1, math.huge));

	it("does not try to jump a table when it cannot jump", () => between(playWorld(211744).arrivals, 1, math.huge));

	it("does not hop off an edge to which it has given way", () => between(playWorld(213108).arrivals, 1, math.huge));

	it("keeps off a seat when it pauses just past a conveyor", () => between(playWorld(214471).arrivals, 1, math.huge));

	it("does not give up while it creeps against a conveyor", () => between(playWorld(110032).arrivals, 1, math.huge));

	// Each of these needs one part of the search, or of stopping beside a seat.
	for (const seed of [266, 449, 466, 514, 648, 1125, 1649, 2004, 2053, 5952, 6978, 7721, 10685, 21456])
		it(`finds each way in the tight room ${seed}`, () => between(playClutter(seed).trips, 1, math.huge));

	it("goes up to a crate from which its goal is only just in reach", () => between(playPrey(4551), 0.5, 6));
	it("goes up to a low crate that has no room for it", () => between(playPrey(120108), 0.5, 6));
	it("jumps onto a crate that is only just too high to step onto", () => between(playPrey(200021), 0.5, 6));
	// Each of these needs one of the places from which a path is asked for again, or has a path along the edge of a plank.
	for (const seed of [128, 137, 225, 460, 465, 60665, 60703, 80596, 120189, 120351])
		it(`gets out of the dead end ${seed}`, () => between(playDeadEnd(seed), 0.1, math.huge));

	it("patrols to a goal on furniture that no path leads onto", () => between(playPrey(214), 0.5, 6));

	// Each of these has a landing that is taken, a part on open stairs, or a hole that is too small for a rig.
	for (const seed of [41, 50, 51, 98, 181, 667, 60499])
		it(`finds each way in the tight tower ${seed}`, () => between(playTower(seed), 0.1, math.huge));

	// Each of these has one who stands just behind the top of a truss, a rig that is long in the air, or a part at a truss or a ledge.
	for (const seed of [6, 14, 20, 532, 655, 1228, 1433, 1685, 81424, 90209, 90485])
		it(`gets across the hard course ${seed}`, () => between(playCourse(seed), 5, math.huge));

	// In each of these a crowd presses round the foot of a truss.
	for (const seed of [110149, 120468, 130353])
		it(`gets a crowd up the trusses of course ${seed}`, () => between(playCourse(seed), 5, math.huge));

	// In each of these the scenery stops a part just before a corner of its path, or keeps it from rising.
	for (const seed of [80155, 81218])
		it(`gets wherever a plain loop does in the steep hills ${seed}`, () => between(playHills(seed), 1, math.huge));

	// In each of these a part's path leads into the wedge between a slope and an overhang.
	for (const seed of [81541, 90568, 140394, 140434])
		it(`finds a way round the overhang in the hills ${seed}`, () => between(playHills(seed), 1, math.huge));

	// The world must give a path to the floor of a hollow, and keep a path along the side of stairs on its storey.
	for (const seed of [90215, 140198])
		it(`gets to the hollow in the hills ${seed}`, () => between(playHills(seed), 1, math.huge));
	for (const seed of [80068, 90037])
		it(`takes a thin part between the storeys of tower ${seed}`, () => between(playTower(seed), 0.1, math.huge));

	it("does not blame a walk for an idle NPC that a player shoves by way of another", () =>
		between(playWorld(171833).arrivals, 1, math.huge));

	it("brings a part down to the floor while it gives way beside a ramp", () =>
		between(playWorld(200306).arrivals, 1, math.huge));

	// In each of these one stands near a goal, or a crowd that has one goal presses on those who have given up.
	for (const seed of [53, 63, 67, 73])
		it(`leaves those who stand alone in the crowded maze ${seed}`, () => between(playMaze(seed), 1, math.huge));
	it("does not wedge itself between a wall and one who stands", () => between(playMaze(200029), 1, math.huge));
	// In each of these the nearest free place of a ring is one that a follower cannot get to.
	for (const seed of [51, 53, 54, 159, 164])
		it(`comes to rest in the tight rings ${seed}`, () => between(playRings(seed), 1, math.huge));
	it("does not push its goal when it steps aside from another follower", () =>
		between(playRings(180057), 1, math.huge));
	it("makes room for a follower that must give way to their leader", () => between(playEscort(190040), 0.5, 2));
	// In each of these a follower would keep between its leader and a post.
	for (const seed of [5, 30, 34, 67])
		it(`does not herd the leader of escort ${seed}`, () => between(playEscort(seed), 0.5, 2));

	// Each of these needs one of the rules by which barriers are marked, kept and dropped.
	for (const seed of [45, 51, 71, 79, 89])
		it(`tries each door in turn in the walls ${seed}`, () => between(playDoors(seed), 1, math.huge));

	// In each of these a rig is wedged beside a bystander, inside the marker round that.
	for (const seed of [20, 97, 200143])
		it(`backs out of the full door in the walls ${seed}`, () => between(playDoors(seed), 1, math.huge));
	it("leaves the top of a truss that a bystander shuts, and takes another", () =>
		between(playCourse(120304), 5, math.huge));
	it("does not plan a drop onto a bystander who is below", () => between(playDoors(200027), 1, math.huge));
	it("marks a shut door that is on an axis once, and then tries another", () =>
		between(playDoors(220042), 1, math.huge));
	it("takes a narrow door when the wide ones are shut or full", () => between(playDoors(200060), 1, math.huge));

	// These take a tenth as long, so there are more of them.
	for (const seed of $range(first, last)) {
		const seeds = [4 * seed - 3, 4 * seed - 2, 4 * seed - 1, 4 * seed];
		const expectTrips = (play: (scene: number) => number) => {
			const trips = seeds.reduce((sum, scene) => sum + play(scene), 0);
			between(trips, 1, math.huge);
		};
		it(`finds each way in the cluttered rooms of seed ${seed}`, () => {
			expectTrips((room) => playClutter(room).trips);
		});
		it(`reaches the characters at furniture of seed ${seed}`, () => {
			for (const scene of seeds) between(playPrey(scene), 0.5, math.huge);
		});
		it(`gets wherever a plain loop does in the hills of seed ${seed}`, () => {
			expectTrips(playHills);
		});
		it(`gets across the courses of seed ${seed}`, () => {
			expectTrips(playCourse);
		});
		it(`keeps off the walls of the closed rooms of seed ${seed}`, () => {
			for (const scene of seeds) between(playClosedRoom(scene), 20, math.huge);
		});
		it(`gets through the mazes of seed ${seed}`, () => expectTrips(playMaze));
		it(`comes to rest in the rings of seed ${seed}`, () => expectTrips(playRings));
		it(`keeps out of its leader's way in the escorts of seed ${seed}`, () => expectTrips(playEscort));
		it(`gets back from the shores of seed ${seed}`, () => expectTrips(playShores));
		it(`gets out of the dead ends of seed ${seed}`, () => {
			for (const scene of seeds) between(playDeadEnd(scene), 0.1, math.huge);
		});
	}
};
