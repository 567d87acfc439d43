import bt, { Context, Node } from "@rbxts/canopy";
import { createAnimation, createRig, studsBetween, watch } from "../../selftest/world";
import { between, same } from "../support/assert";
import { gamesCanopy, requireExample } from "../support/examples";
import { headless, host, SIGNAL_MODES } from "../support/host";
import { setUpWorld } from "../support/world";
import { drawnGuard } from "../../examples/headless/drawn-guard";
import { stun } from "../../examples/headless/stun";

const { npc } = bt;
const bakerTree = requireExample<Node>("baker");
const { putAway, bringBack } = requireExample<Record<string, (context: Context, at?: CFrame) => void>>("pool");

export = () => {
	for (const [mode, deferred] of SIGNAL_MODES) {
		describe(`with ${mode} signals`, () => {
			beforeEach(() => setUpWorld(deferred));

			it("a drawn guard patrols, sees, chases, strikes once a second, goes back, and dies", () => {
				const guard = createRig();
				bt.run(drawnGuard, {}, guard.model, 10);
				let [east, west] = [0, 0];
				watch(12, () => {
					[east, west] = [math.max(east, guard.root.Position.X), math.min(west, guard.root.Position.X)];
				});
				between(east, 16, 21);
				between(west, -21, -16);

				const player = headless.addPlayer();
				watch(2, () => player.Character !== undefined);
				const victim = player.Character!.FindFirstChildOfClass("Humanoid")!;
				player.Character!.PivotTo(new CFrame(guard.root.Position.add(new Vector3(14, 0, 18))));
				between(
					watch(8, () => victim.Health < 100),
					0.8,
					4,
				);
				watch(2.5, () => {});
				same(victim.Health, 70);

				player.Character!.PivotTo(new CFrame(300, 3, 300));
				watch(14, () => {});
				between(math.abs(guard.root.Position.Z), 0, 4);
				guard.humanoid.Health = 0;
				watch(0.1, () => {});
				const grave = guard.root.Position;
				watch(3, () => {});
				between(studsBetween(guard.root.Position, grave), 0, 0.5);
			});

			it("a baker stands for a dialogue, and goes on to the oven without fetching water again", () => {
				const { model, root } = createRig();
				const { board } = gamesCanopy.run(
					bakerTree,
					{
						well: new Vector3(20, 0, 0),
						oven: new Vector3(-40, 0, 0),
						buckets: 0,
						loaves: 0,
						speaker: undefined as Model | undefined,
					},
					model,
					10,
				);
				task.wait(2.5);
				board.speaker = createRig(root.Position.X, 50).model;
				task.wait(0.2);
				const { Position } = root;
				task.wait(5);
				same([root.Position, root.CFrame.LookVector.Z > 0.99], [Position, true]);
				board.speaker = undefined;
				watch(8, () => board.loaves > 0);
				same([board.buckets, board.loaves], [1, 1]);
			});

			it("a stunned NPC neither walks nor strikes, until the longest stun is over", () => {
				const { model, root } = createRig();
				let blows = 0;
				const swing = npc.animate(createAnimation(0.4, { Hit: 0.2 }), { markers: { Hit: () => (blows += 1) } });
				const context = bt.run(bt.parallel(2)([npc.walkTo(new Vector3(400, 0, 0)), swing.loop()]), {}, model, 10);
				task.wait(1);
				for (const seconds of [1, 3, 2]) stun(context, seconds);
				// It takes a few frames to come to rest.
				task.wait(0.1);
				const before = [root.Position, blows] as const;
				task.wait(2.85);
				same([root.Position, blows], before);
				task.wait(1);
				assert(root.Position.X > before[0].X + 10 && blows > before[1]);
			});

			it("a pooled NPC holds nothing, and comes back at its rate with a new home", () => {
				const { model, root } = createRig();
				const before = host.connections();
				const context = bt.run(npc.wander(10), { target: model as Model | undefined }, model, 5);
				task.wait(1.1);
				putAway(context);
				task.wait(1);
				same([host.connections(), host.sleepers()], [before, 0]);
				bringBack(context, new CFrame(200, 3, 0));
				task.wait(5);
				between(studsBetween(root.Position, new Vector3(200, 0, 0)), 0.1, 11);
				same([context.dt, context.board.target], [0.2, undefined]);
			});
		});
	}
};
