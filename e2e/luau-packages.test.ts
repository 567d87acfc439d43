import { unzipSync } from "fflate";
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import { promisify } from "node:util";
import { run } from "../tools/lib/command";
import { fromRoot } from "../tools/lib/paths";
import { LuneRun, runOnLune } from "../tools/lib/on-lune";
import { assertRejected, checkLuau, FIXTURES, MISTAKES, SOLVERS, unexpected } from "./luau-check";
import { commitAll, luauIn, manifest, readModel, scratch } from "./support";

const { version } = manifest;
const BUILT = luauIn(fromRoot("out"));
const ZIP = readFileSync(fromRoot(`dist/canopy-${version}-wally.zip`));

/** `args` is the path to Canopy. */
function runNpc(args: Array<string>, { place, mount }: Partial<LuneRun>) {
	const entry = "ServerScriptService.npc";
	return runOnLune({ place, mount: { ...mount, [entry]: "e2e/fixtures/npc.luau" }, entry, args });
}

function createIndex(api: string) {
	const index = scratch();
	const registry = `file://${index}`;
	const entry = { package: { name: "canopy/canopy", version, registry, realm: "shared" } };
	mkdirSync(path.join(index, "canopy"));
	writeFileSync(path.join(index, "config.json"), JSON.stringify({ api }));
	writeFileSync(path.join(index, "canopy/canopy"), `${JSON.stringify(entry)}\n`);
	commitAll(index);
	return registry;
}

interface Sourcemap {
	name: string;
	filePaths?: Array<string>;
	children?: Array<Sourcemap>;
}

/** The place and the source of each script. */
function scriptsIn(
	{ name, filePaths = [], children = [] }: Sourcemap,
	folder: string,
	parent = "",
): Array<Array<string>> {
	const place = parent + name;
	const own = filePaths.filter((file) => /\.luau?$/.test(file));
	return [
		...own.map((file) => [place, readFileSync(path.resolve(folder, file), "utf8")]),
		...children.flatMap((child) => scriptsIn(child, folder, `${place}/`)),
	];
}

describe("the Wally package", () => {
	it("holds the Luau and nothing stray", () => {
		const files = Object.keys(unzipSync(ZIP)).filter((name) => !name.endsWith("/"));
		const expected = [
			"LICENSE",
			"default.project.json",
			"wally.toml",
			...Object.keys(BUILT).map((name) => `out/${name}`),
		];
		assert.deepEqual(files.sort(), expected.sort());
	});

	const game = scratch();
	const server = createServer((request, response) => {
		if (request.url === `/v1/package-contents/canopy/canopy/${version}`) response.end(ZIP);
		else response.writeHead(404).end();
	});
	after(() => server.close());
	before(async () => {
		await once(server.listen(0, "127.0.0.1"), "listening");
		const registry = createIndex(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
		const tree = { $className: "DataModel", ReplicatedStorage: { Packages: { $path: "Packages" } } };
		writeFileSync(path.join(game, "default.project.json"), JSON.stringify({ name: "game", tree }));
		writeFileSync(
			path.join(game, "wally.toml"),
			`[package]\nname = "test/game"\nversion = "0.1.0"\nrealm = "shared"\nregistry = "${registry}"\n` +
				`[dependencies]\nCanopy = "canopy/canopy@${version}"\n`,
		);
		const env = { ...process.env, XDG_CACHE_HOME: scratch(), NO_PROXY: "127.0.0.1", no_proxy: "127.0.0.1" };
		await promisify(execFile)("wally", ["install"], { cwd: game, env });
	});

	it("installs from a registry, and runs through its link module", async () => {
		assert.deepEqual(luauIn(path.join(game, `Packages/_Index/canopy_canopy@${version}/canopy/out`)), BUILT);

		run("rojo", ["build", "--output", "game.rbxl"], game);
		const args = ["ReplicatedStorage", "Packages", "Canopy"];
		assert.deepEqual(await runNpc(args, { place: path.join(game, "game.rbxl") }), ["4 steps"]);
	});

	it("has its types, bare and generic, after wally-package-types", () => {
		run("rojo", ["sourcemap", "--output", "sourcemap.json"], game);
		run("wally-package-types", ["--sourcemap", "sourcemap.json", "Packages"], game);
		const installed = scriptsIn(JSON.parse(readFileSync(path.join(game, "sourcemap.json"), "utf8")), game);
		const scripts = Object.entries(FIXTURES).map(([name, code]) => [
			name,
			code.replace(").Canopy)", ").Packages.Canopy)"),
		]);
		for (const solver of SOLVERS) {
			const errors = checkLuau(solver, Object.fromEntries([...installed, ...scripts]));
			assert.deepEqual(unexpected(errors), [], solver);
			for (const mistake of MISTAKES) assertRejected(mistake, errors);
		}
	});
});

describe("the model file", () => {
	const model = fromRoot("dist/canopy.rbxm");

	it("holds the Luau and nothing stray", async () => {
		const { files } = await readModel(model);
		assert.deepEqual(Object.values(files).sort(), Object.values(BUILT).sort());
	});

	it("runs from ReplicatedStorage", async () => {
		const printed = await runNpc(["ReplicatedStorage", "Canopy"], { mount: { "ReplicatedStorage.Canopy": model } });
		assert.deepEqual(printed, ["4 steps"]);
	});
});
