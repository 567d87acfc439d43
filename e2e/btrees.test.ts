import assert from "node:assert/strict";
import path from "node:path";
import { it } from "node:test";
import { run } from "../tools/lib/command";
import { runOnLune } from "../tools/lib/on-lune";
import { scratch } from "./support";

it("runs BTrees trees from a model file, with their own task modules", async () => {
	const file = path.join(scratch(), "Trees.rbxm");
	run("lune", ["run", "e2e/fixtures/make-btrees.luau", file]);
	const printed = await runOnLune({
		mount: {
			"ServerStorage.Trees": file,
			"ReplicatedStorage.Canopy": "out",
			"ReplicatedStorage.Game": "e2e/fixtures/run-btrees.luau",
		},
		entry: "ReplicatedStorage.Game",
	});
	assert.deepEqual(printed, ["ate", "groans", "stops 2"]);
});
