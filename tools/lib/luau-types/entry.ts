// Makes src/init.luau, the entry for Luau, from the types that TypeScript has.
import { execFileSync } from "node:child_process";
import { fromRoot, readText, ROOT } from "../paths";
import { commentOf, readDeclarations } from "./declarations";
import { writeComment, writeGenerics } from "./syntax";
import { parametersOf, Translator } from "./translator";

export const ENTRY = "src/init.luau";

const HEAD = `--!strict
-- The entry for Luau: Canopy's types, laid over the table that api.ts makes.
-- \`npm run types\` writes this file from src/types. Edit those.
`;

const TAIL = `local api: unknown = require(script.api)
return api :: Api
`;

function format(luau: string): string {
	const stylua = fromRoot("node_modules/@johnnymorganz/stylua-bin/run.js");
	return execFileSync(process.execPath, [stylua, "-"], { cwd: ROOT, input: luau, encoding: "utf8" });
}

export function generateEntry(): string {
	const declarations = readDeclarations();
	const { checker, byName, exported } = declarations;
	const translator = new Translator(declarations);
	for (const name of [...exported.keys(), "Api"]) translator.used.add(name);
	const aliases: Array<string> = [];
	// The set grows as it is walked.
	for (const name of translator.used) {
		const declaration = byName.get(name)!;
		const comment = exported.get(name) ?? commentOf(checker.getSymbolAtLocation(declaration.name)!, checker);
		if (exported.get(name) === "") throw new Error(`\`${name}\` in src/index.d.ts has no doc comment.`);
		// wally-package-types keeps a default only if it is built in or exported.
		const generics = writeGenerics(parametersOf(declaration).map((parameter) => `${parameter} = any`));
		const keyword = exported.has(name) ? "export type" : "type";
		aliases.push(`${writeComment(comment)}${keyword} ${name}${generics} = ${translator.define(declaration)}\n`);
	}
	return format([HEAD, ...aliases, TAIL].join("\n"));
}

export function checkEntry(): void {
	const [written, expected] = [readText(ENTRY), generateEntry()].map((text) => text.split("\n"));
	const line = [...expected, undefined].findIndex((text, index) => text !== written[index]);
	if (line === -1) return;
	throw new Error(
		`${ENTRY}:${line + 1} differs from src/types. Run \`npm run types\`.\n` +
			`It has:         ${written[line]}\nand should have: ${expected[line]}`,
	);
}
