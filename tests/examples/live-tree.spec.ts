import type canopy from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { contains, same } from "../support/assert";
import { addNode, at, make, makeTree } from "../support/btrees";
import { drawTree, sketch } from "../support/drawing";
import { gamesCanopy as bt, requireExample } from "../support/examples";
import { frames, host, SIGNAL_MODES } from "../support/host";

type Run = (board: object, agent: object, rate: number) => canopy.Context;

const liveTree = requireExample<(source: Instance, load: () => unknown) => Run>("live-tree");

interface Npc {
	doing?: string;
}

export = () => {
	const job = (name: string) => ({
		start: (npc: Npc) => (npc.doing = name),
		run: () => 3,
		finish: (npc: Npc) => (npc.doing = undefined),
	});
	const aSecond = () => frames(10, 0.1);

	for (const [mode, deferred] of SIGNAL_MODES) {
		it(`gives every NPC an edited folder, and outlives a broken edit, with ${mode} signals`, () => {
			host.deferSignals(deferred);
			const folder = makeTree({ kind: "Task", module: job("patrol") }, "Zombie", Workspace);
			let loads = 0;
			const run = liveTree(folder, () => {
				loads += 1;
				return bt.load(folder);
			});
			const npcs: Array<Npc> = [{}, {}, {}];
			const contexts = [run({}, npcs[0], 10), run({}, npcs[1], 10)];
			const doings = () => {
				aSecond();
				return npcs.map(({ doing }) => doing ?? "nothing").join(" ");
			};
			same(doings(), "patrol patrol nothing");

			const dance = addNode(at(folder, "Nodes"), { kind: "Task", title: "Dance", module: job("dance") });
			at(folder, "Nodes.Root.Outputs.1").Value = dance;
			same([doings(), loads], ["dance dance nothing", 2]);

			at(folder, "Nodes.Root.Outputs.1").Name = "2";
			same([doings(), loads], ["dance dance nothing", 3]);

			at<StringValue>(dance, "Type").Value = "Tsak";
			contexts.push(run({}, npcs[2], 10));
			same(doings(), "dance dance dance");
			contains(host.takeWarnings()[0], "the old tree runs on", 'unknown type "Tsak"');

			at(folder, "Nodes.Root.Outputs.2").Value = at(folder, "Nodes.Task");
			contexts[0].destroy();
			same(doings(), "nothing patrol patrol");
			for (const context of contexts) context.destroy();
			folder.Destroy();
			aSecond();
			host.takeWarnings();
		});
	}

	it("gives every NPC an edited file, and outlives a broken edit", () => {
		const file = make("ModuleScript", "Guard", Workspace);
		const save = (name: string) => host.editModule(file, () => drawTree(sketch("Say", { name })));
		const nodes: canopy.NodeMap<unknown, Npc> = {
			Say: (props) => {
				const name = props.string("name");
				return bt.call((_board, npc: Npc) => (npc.doing = name));
			},
		};
		save("old");
		const npc: Npc = {};
		const context = liveTree(file, () => bt.load(require(file.Clone()) as object, nodes))({}, npc, 10);
		save("new");
		aSecond();
		same(npc.doing, "new");
		host.editModule(file, () => ({ root: "gone", nodes: {} }));
		npc.doing = undefined;
		aSecond();
		same([npc.doing, host.takeWarnings().size()], ["new", 1]);
		context.destroy();
	});
};
