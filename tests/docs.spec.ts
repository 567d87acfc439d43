// Runs the examples in the docs, which tools/lib/snippets.ts extracts.
import { ServerScriptService, ServerStorage } from "@rbxts/services";
import { watch } from "../selftest/world";
import { same } from "./support/assert";
import { makeTree } from "./support/btrees";
import { host } from "./support/host";

export = () => {
	const snippets = ServerScriptService.FindFirstChild("build")?.FindFirstChild("snippets")?.GetChildren() ?? [];
	// The tree that the page on BTrees loads.
	const walk = {
		start: (zombie: { IsMoving: boolean }) => (zombie.IsMoving = true),
		run: () => 3,
		finish: (zombie: { IsMoving: boolean }) => (zombie.IsMoving = false),
	};
	const atNight = { kind: "Blackboard Query", parameters: { Board: "World", Key: "Night", Value: "true" } };
	makeTree({ kind: "Sequence", children: [atNight, { kind: "Task", module: walk }] }, "Zombie", ServerStorage);

	it("finds examples", () => assert(snippets.size() > 0));
	for (const snippet of snippets) {
		it(`runs ${snippet.Name} to its end`, () => {
			host.muted = true;
			host.deferSignals(true);
			const thread = task.spawn(() => require(snippet as ModuleScript));
			watch(90, () => coroutine.status(thread) === "dead");
			same([host.takeErrors(), coroutine.status(thread)], [[], "dead"]);
		});
	}
};
