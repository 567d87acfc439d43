// Bundles bin/: the command, the Luau that it carries, and the viewer's page as one HTML file.
import { BuildOptions, buildSync, Metafile } from "esbuild";
import { createHash } from "node:crypto";
import { chmodSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Assets, ASSETS_FILE, HOST_FOLDER, Item } from "../../cli/job";
import { RojoReader } from "../../cli/rojo";
import { filesIn } from "./library";
import { fromRoot, readText, ROOT } from "./paths";

const OPTIONS = {
	absWorkingDir: ROOT,
	bundle: true,
	target: "es2022",
	mainFields: ["module", "main"],
	metafile: true as const,
} satisfies BuildOptions;
const TEST_EZ = "@rbxts/testez";
/** Packages that another has built into its own files, where the bundler cannot see them. */
const INLINED: Record<string, Array<string>> = { "d3-array": ["internmap"] };

/** The packages that have code in a bundle. */
function packagesIn({ outputs }: Metafile): Array<string> {
	return Object.values(outputs)
		.flatMap(({ inputs }) => Object.keys(inputs))
		.flatMap((file) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? [])
		.flatMap((name) => [name, ...(INLINED[name] ?? [])]);
}

/** Returns the packages that it holds. The page carries their notices, since it is also shipped alone. */
function buildPage(): Array<string> {
	const entryPoints = ["viewer/page/main.tsx", "viewer/page/style/index.css"];
	const { outputFiles, metafile } = buildSync({ ...OPTIONS, entryPoints, outdir: "bin", minify: true, write: false });
	const [script, style] = [".js", ".css"].map((ending) => outputFiles.find((file) => file.path.endsWith(ending))!.text);
	const hash = createHash("sha256").update(script).digest("base64");
	const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; connect-src 'self'; img-src data:`;
	const head = `<meta http-equiv="Content-Security-Policy" content="${policy}" /><style>${style}</style>`;
	const packages = packagesIn(metafile);
	const notices = `<!--\nThis page holds code from these packages.\n\n${describeLicenses(packages)}\n-->`;
	const page = readText("viewer/page/index.html")
		.replace("<!-- style -->", () => head)
		.replace("<!-- script -->", () => `<script>${script}</script>\n${notices}`);
	writeFileSync(fromRoot("bin/viewer.html"), page);
	return packages;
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
	return { files, testEz: rename(reader.readPath(fromRoot("node_modules", TEST_EZ, "src"), "TestEZ")!, HOST_FOLDER) };
}

function describeLicense(name: string): string {
	const folder = fromRoot("node_modules", name);
	const { license, version } = JSON.parse(readText(folder, "package.json")) as Record<string, string>;
	const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
	return `${name} ${version} (${license})\n\n${file === undefined ? "" : readText(folder, file)}`;
}

function describeLicenses(packages: Array<string>): string {
	return [...new Set(packages)].sort().map(describeLicense).join("\n\n===\n\n");
}

export function buildCommand(): void {
	const node = { ...OPTIONS, platform: "node" as const };
	const command = buildSync({ ...node, entryPoints: ["cli/main.ts"], outfile: "bin/canopy.js" });
	const worker = buildSync({
		...node,
		entryPoints: ["cli/luau-web-worker.ts"],
		outfile: "bin/luau-web.mjs",
		format: "esm",
	});
	chmodSync(fromRoot("bin/canopy.js"), 0o755);
	writeFileSync(fromRoot("bin", ASSETS_FILE), JSON.stringify(gatherAssets()));
	const packages = [TEST_EZ, ...packagesIn(command.metafile), ...packagesIn(worker.metafile), ...buildPage()];
	writeFileSync(fromRoot("bin/THIRD-PARTY-LICENSES"), describeLicenses(packages));
}
