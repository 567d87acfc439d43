// canopy run [FILE]
import { statSync } from "node:fs";
import path from "node:path";
import { Options, Session } from "./session";
import { TypeScriptLayout } from "./typescript";

function findLuau(file: string): string {
	if (!statSync(file, { throwIfNoEntry: false })?.isFile())
		throw new Error(`Cannot run ${file}: there is no such file.`);
	if (/\.luau?$/.test(file)) return file;
	if (!/\.tsx?$/.test(file)) throw new Error(`Cannot run ${file}: it is not a .luau, .lua or .ts file.`);
	const layout = TypeScriptLayout.find(path.dirname(file));
	if (!layout) throw new Error(`Cannot run ${file}: no tsconfig.json above it has a rootDir and an outDir.`);
	return layout.compiledFrom(file);
}

/** Returns whether it ran without an error. With no file, only the game's own Scripts run. */
export async function run(file: string | undefined, options: Options): Promise<boolean> {
	const luau = file === undefined ? undefined : findLuau(file);
	const session = await Session.open(file && path.dirname(file), options);
	const entry = luau === undefined ? undefined : await session.game.findOrAdd(luau);
	let isClean = true;
	await session.runScript(entry, (problem) => {
		isClean = false;
		console.error(problem);
	});
	session.finish();
	return isClean;
}
