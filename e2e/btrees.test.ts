import assert from "node:assert/strict";
import path from "node:path";
import { it } from "node:test";
import { run } from "../tools/lib/command";
import { runOnLune, service } from "../tools/lib/on-lune";
import { readBinary, scratch } from "./support";

it("runs BTrees trees from a model file, with their own task modules", async () => {
	const file = path.join(scratch(), "Trees.rbxm");
	run("lune", ["run", "e2e/fixtures/make-btrees.luau", file]);
	const printed = await runOnLune({
		mount: (reader) => [
			service("ServerStorage", readBinary(file, reader)),
			service(
				"ReplicatedStorage",
				reader.readPath("out", "Canopy"),
				reader.readPath("e2e/fixtures/run-btrees.luau", "Game"),
			),
		],
		entry: ["ReplicatedStorage", "Game"],
	});
	assert.deepEqual(printed, ["ate", "groans", "stops 2"]);
});
