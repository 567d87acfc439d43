// Compiles the tests, the self-test, the examples and the docs' snippets as a game that has installed the built package.
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { buildCommand } from "./bundle";
import { rbxtsc } from "./command";
import { buildLibrary } from "./library";
import { checkEntry } from "./luau-types/entry";
import { fromRoot } from "./paths";
import { writeSnippets } from "./snippets";

/** A copy, because roblox-ts follows a link out of node_modules and then no longer sees a package. */
function installLibrary(): void {
	buildLibrary();
	const installed = fromRoot("node_modules/@rbxts/canopy");
	rmSync(installed, { recursive: true, force: true });
	for (const name of ["package.json", "default.project.json", "out"]) {
		cpSync(fromRoot(name), fromRoot(installed, name), { recursive: true });
	}
}

const READ_BY_SPECS = [
	"editor/canopy-nodes.json",
	"examples/headless/guard.json",
	"tests/fixtures/arbor-2.1.0-traces.jsonl",
	"tests/fixtures/trace-v2.json",
];

/** As text files, which Rojo makes into StringValues. */
function writeFixtures(folder: string): void {
	mkdirSync(folder, { recursive: true });
	for (const file of READ_BY_SPECS) cpSync(fromRoot(file), fromRoot(folder, `${file.replaceAll("/", " ")}.txt`));
	writeFileSync(fromRoot(folder, "seeds.txt"), process.env.SEEDS ?? "");
}

export async function buildGame(): Promise<void> {
	checkEntry();
	installLibrary();
	await buildCommand();
	writeFixtures(fromRoot("build/fixtures"));
	writeSnippets(fromRoot("build/snippets"));
	rmSync(fromRoot("build/game"), { recursive: true, force: true });
	mkdirSync(fromRoot("build/game"));
	rbxtsc(["--project", "tsconfig.game.json", "--type", "game", "--rojo", "game.project.json"]);
}
