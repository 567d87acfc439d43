// canopy run FILE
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

/** Returns whether it ran without an error. */
export async function run(file: string, options: Options): Promise<boolean> {
	const luau = findLuau(file);
	const session = new Session(path.dirname(file), options);
	let isClean = true;
	await session.play(session.game.place(luau), false, (problem) => {
		isClean = false;
		console.error(problem);
	});
	session.finish();
	return isClean;
}
