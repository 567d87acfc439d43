// npm test [-- --lune | --native] [-- PART_OF_A_SPEC_PATH]
import { parseArgs } from "node:util";
import { main } from "./lib/command";
import { buildGame, gameJob } from "./lib/game";
import { runOnLuauWeb, runOnLune } from "./lib/vm";

const READ_BY_SPECS = [
	"examples/headless/guard.json",
	"src/init.luau",
	"src/types/context.ts",
	"src/types/snapshot.ts",
	"tests/fixtures/arbor-2.1.0-traces.jsonl",
	"tests/fixtures/trace-v1.json",
];

main(async () => {
	const { values, positionals } = parseArgs({
		options: { lune: { type: "boolean" }, native: { type: "boolean" } },
		allowPositionals: true,
	});
	const { lune, native } = values;
	buildGame();
	const job = gameJob("tests/run", positionals);
	const verdict = await (lune || native ? runOnLune({ ...job, native, files: READ_BY_SPECS }) : runOnLuauWeb(job));
	if (verdict !== "passed") process.exitCode = 1;
});
