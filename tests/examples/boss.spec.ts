import type { Node } from "@rbxts/canopy";
import { between, same } from "../support/assert";
import { gamesCanopy as bt, requireExample } from "../support/examples";
import { frames, host, SIGNAL_MODES } from "../support/host";

const bossTree = requireExample<Node>("boss");
const pass = (seconds: number) => frames(seconds * 8, 1 / 8);

function startBoss(health: number) {
	const hit = new Instance("BindableEvent");
	const events = new Array<{ at: number; event: string }>();
	const announce = (event: string) => events.push({ at: os.clock(), event });
	const context = bt.run(bossTree, { health, hit: hit.Event, announce }, undefined, 8, { random: new Random(5) });
	return { hit, events, context };
}

export = () => {
	for (const [mode, deferred] of SIGNAL_MODES) {
		describe(`with ${mode} signals`, () => {
			beforeEach(() => host.deferSignals(deferred));

			it("the boss never idles, and slams more often in each phase", () => {
				for (const [health, cooldown] of [
					[100, 6],
					[50, 4],
					[10, 2],
				]) {
					const { events, context } = startBoss(health);
					pass(60);
					context.destroy();
					const landed = events.filter(({ event }) => event.find("interrupted")[0] === undefined);
					const windUps: Record<string, number> = { slam: 1, meteor: 2, swipe: 0.5 };
					between(
						landed.reduce((busy, { event }) => busy + windUps[event], 0),
						58,
						60,
					);
					same(
						landed.some(({ event }) => event === "meteor"),
						health < 100,
					);

					const slams = landed.filter(({ event }) => event === "slam");
					let shortest = math.huge;
					for (const index of $range(1, slams.size() - 1)) {
						shortest = math.min(shortest, slams[index].at - slams[index - 1].at);
					}
					between(shortest, cooldown + 0.8, cooldown + 1.4);
				}
			});

			it("the boss flinches out of a wind-up, and winds up afresh", () => {
				const { hit, events, context } = startBoss(100);
				pass(0.75);
				hit.Fire();
				pass(1.5);
				same(
					events.map(({ event }) => event),
					["flinch", "slam interrupted", "slam"],
				);
				between(events[2].at - events[1].at, 1.3, 1.5);
				context.destroy();
			});

			it("the boss flinches at each of 20 hits, and does not begin an interrupted meteor again", () => {
				const { hit, events, context } = startBoss(10);
				pass(1.5);
				for (const _hit of $range(1, 20)) {
					hit.Fire();
					frames(3, 0.1);
				}
				pass(3.5);
				const count = (name: string) => events.filter(({ event }) => event === name).size();
				same([count("meteor interrupted"), count("meteor")], [1, 0]);
				pass(4);
				same(count("flinch"), 20);
				context.destroy();
			});
		});
	}
};
