// The self-test's figures, in both signal modes, and what only the host can count of its horde.
import bt from "@rbxts/canopy";
import { playHorde } from "../../selftest/crowd";
import { HUMANOID_CHECKS } from "../../selftest/humanoid";
import { WALKING_CHECKS } from "../../selftest/walking";
import { between, same } from "../support/assert";
import { host, SIGNAL_MODES } from "../support/host";

export = () => {
	for (const [mode, deferred] of SIGNAL_MODES) {
		// A horde is slow on luau-web, so only the default mode has the whole of it.
		const count = deferred ? 200 : 40;
		describe(`with ${mode} signals`, () => {
			beforeEach(() => host.deferSignals(deferred));
			for (const { name, run } of [...HUMANOID_CHECKS, ...WALKING_CHECKS]) it(name, run);

			it(`sends ${count} zombies through a maze within the limit on requests, and leaves nothing`, () => {
				const before = { connections: host.connections(), ...host.counts() };
				let [requests, busiest] = [-1, 0];
				const arrived = playHorde(count, () => {
					const now = host.counts().pathRequests;
					[requests, busiest] = [now, requests < 0 ? 0 : math.max(busiest, now - requests)];
				});
				// They crowd at each gap, so not all get through in the time.
				between(arrived, count / 4, count);
				same(busiest, 4);
				const { tracksLoaded, tracksPlaying } = host.counts();
				between(tracksLoaded - before.tracksLoaded, 1, count);
				// A corpse is still in the game, so its context holds its watch on Destroying, and Heartbeat.
				same([bt.contexts().size(), host.connections() - before.connections], [count.idiv(3), count.idiv(3) + 1]);
				for (const { agent } of bt.contexts()) (agent as Model).Destroy();
				task.wait();
				same([host.connections(), host.sleepers(), tracksPlaying], [before.connections, 0, 0]);
			});
		});
	}
};
