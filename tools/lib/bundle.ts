// Bundles bin/: the command, the Luau that it carries, and the viewer's page as one HTML file.
import { buildSync } from "esbuild";
import { createHash } from "node:crypto";
import { chmodSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Assets, ASSETS_FILE, HOST_FOLDER, Item } from "../../cli/job";
import { RojoReader } from "../../cli/rojo";
import { filesIn } from "./library";
import { fromRoot, readText, ROOT } from "./paths";

const OPTIONS = { absWorkingDir: ROOT, bundle: true, target: "es2022" };
/** The packages whose code is in bin/. */
const BUNDLED = ["luau-web", "@rbxts/testez", "get-tsconfig", "resolve-pkg-maps", "jsonc-parser", "picomatch"];

function buildPage(): void {
	const script = buildSync({ ...OPTIONS, entryPoints: ["viewer/page/main.ts"], write: false }).outputFiles[0].text;
	const hash = createHash("sha256").update(script).digest("base64");
	const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; connect-src 'self'; img-src data:`;
	const head = `<meta http-equiv="Content-Security-Policy" content="${policy}" /><style>${readText("viewer/page/style.css")}</style>`;
	const page = readText("viewer/page/index.html")
		.replace("<!-- style -->", () => head)
		.replace("<!-- script -->", () => `<script>${script}</script>`);
	writeFileSync(fromRoot("bin/viewer.html"), page);
}

function gatherAssets(): Assets {
	const files: Assets["files"] = {};
	for (const file of filesIn(fromRoot("host"))) {
		files[path.posix.join(HOST_FOLDER, ...path.relative(fromRoot("host"), file).split(path.sep))] = readText(file);
	}
	const reader = new RojoReader();
	const rename = (item: Item, above: string): Item => {
		const file = `${above}/${item.name}`;
		if (item.file !== undefined) files[file] = reader.files[item.file];
		return { ...item, file: item.file && file, children: item.children.map((child) => rename(child, file)) };
	};
	return { files, testEz: rename(reader.readPath(fromRoot("node_modules/@rbxts/testez/src"), "TestEZ")!, HOST_FOLDER) };
}

function describeLicense(name: string): string {
	const folder = fromRoot("node_modules", name);
	const { license, version } = JSON.parse(readText(folder, "package.json")) as Record<string, string>;
	const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
	return `${name} ${version} (${license})\n\n${file === undefined ? "" : readText(folder, file)}`;
}

export function buildCommand(): void {
	const node = { ...OPTIONS, platform: "node" as const, mainFields: ["module", "main"] };
	buildSync({ ...node, entryPoints: ["cli/main.ts"], outfile: "bin/canopy.js" });
	buildSync({ ...node, entryPoints: ["cli/luau-web-worker.ts"], outfile: "bin/luau-web.mjs", format: "esm" });
	chmodSync(fromRoot("bin/canopy.js"), 0o755);
	writeFileSync(fromRoot("bin", ASSETS_FILE), JSON.stringify(gatherAssets()));
	writeFileSync(fromRoot("bin/THIRD-PARTY-LICENSES"), BUNDLED.map(describeLicense).join("\n\n---\n\n"));
	buildPage();
}
