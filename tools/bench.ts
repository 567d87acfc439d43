// npm run bench [-- --peer FOLDER] [-- --simplepath FILE] [-- SECTION...]
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { main, run } from "./lib/command";
import { buildCommand } from "./lib/bundle";
import { buildLibrary } from "./lib/library";
import { runOnLune } from "./lib/on-lune";

function findPeer(given: string): string {
	// npm runs scripts from the package's root, and the path is from where the user typed it.
	const folder = path.resolve(process.env.INIT_CWD ?? ".", given);
	const library = [folder, path.join(folder, "src")].find((candidate) =>
		["init.luau", "init.lua"].some((entry) => existsSync(path.join(candidate, entry))),
	);
	if (library === undefined) throw new Error(`Neither ${folder} nor its src folder has an init.luau.`);
	return library;
}

main(async () => {
	const { values, positionals } = parseArgs({
		options: { peer: { type: "string" }, simplepath: { type: "string" } },
		allowPositionals: true,
	});
	const peer = values.peer === undefined ? undefined : findPeer(values.peer);
	console.log(`${run("lune", ["--version"]).trim()} on ${cpus()[0].model}`);
	buildLibrary();
	await buildCommand();
	const mount = {
		"ReplicatedStorage.Canopy": "out",
		"ReplicatedStorage.bench": "bench",
		...(peer && { "ReplicatedStorage.Peer": peer }),
		...(values.simplepath && {
			"ReplicatedStorage.SimplePath": path.resolve(process.env.INIT_CWD ?? ".", values.simplepath),
		}),
	};
	// What NPCs ask of the engine is counted in game time, and so needs a run of its own. It may be given part of a scene's name.
	const isEngineOnly = positionals[0] === "engine";
	if (isEngineOnly || positionals.length === 0) {
		console.log("\n== Engine work ==");
		await runOnLune({
			mount,
			onPrint: console.log,
			entry: "ReplicatedStorage.bench.engine",
			args: positionals.slice(1),
		});
	}
	for (const native of isEngineOnly ? [] : [false, true]) {
		console.log(`\n== ${native ? "Native code" : "Interpreted"} ==`);
		const entry = "ReplicatedStorage.bench.run";
		await runOnLune({ mount, onPrint: console.log, entry, args: positionals, native, realTime: true });
	}
});
