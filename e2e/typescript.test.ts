import assert from "node:assert/strict";
import { it } from "node:test";
import { BT, canopy, project, scratch, writeFiles } from "./support";

it("names the TypeScript file of a line in a printed explain, once, and leaves the print as it is", () => {
	const game = writeFiles(scratch(), {
		"tsconfig.json": JSON.stringify({ compilerOptions: { rootDir: "src", outDir: "out" } }),
		"default.project.json": project({ ServerScriptService: { $path: "out" } }),
		"src/guard.ts": "",
		"out/guard.luau": `${BT}local context = bt.bind(bt.task(function()
			task.wait(9)
		end), {})
		context:tick()
		print(bt.explain(context))
		print(bt.explain(context))
		return nil`,
	});
	const { stdout, stderr } = canopy(game, ["run", "src/guard.ts"]);
	assert.match(stdout, /waiting at out\/guard\.luau:3\n$/);
	assert.deepEqual(stderr.match(/.* is compiled from .*/g), [
		"out/guard.luau is compiled from src/guard.ts. Its line 3 is: task.wait(9)",
	]);
});
