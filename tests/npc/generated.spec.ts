// The guarantees of walks and senses, in buildings, crowds and faults that come from a seed.
import { between, same } from "../support/assert";
import { host, seedRange } from "../support/host";
import { createBuilding, hasWay } from "./generated/building";
import { beginWorld, playWorld } from "./generated/play";

export = () => {
	it("knows from a building's plan that all its rooms are joined, and that none are for a body that fits no passage", () => {
		for (const seed of $range(1, 8)) {
			const { rooms } = createBuilding(beginWorld(seed));
			for (const room of rooms) same([hasWay(rooms[0], room, () => true), hasWay(rooms[0], room, () => false)], [true, room === rooms[0]]);
		}
	});

	// A world takes twice as long on luau-web, and CI plays all of them on Lune.
	const [first, last] = seedRange(host.isLune ? 12 : 4);
	for (const seed of $range(first, last)) {
		it(`holds in the world of seed ${seed}`, () => {
			const { npcs, arrivals, seen, hidden } = playWorld(seed);
			// The judges throw. This shows that they had something to judge.
			if (npcs >= 24) for (const count of [arrivals, seen + hidden]) between(count, 1, math.huge);
		});
	}
};
