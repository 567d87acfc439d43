// Runs the examples in the docs, which tools/lib/snippets.ts extracts.
import { ServerScriptService } from "@rbxts/services";
import { watch } from "../selftest/world";
import { same } from "./support/assert";
import { host } from "./support/host";

export = () => {
	const snippets = ServerScriptService.FindFirstChild("build")?.FindFirstChild("snippets")?.GetChildren() ?? [];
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
