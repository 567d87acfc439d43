// The shipped types under both of Luau's solvers, with the library required as a game would.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { fromRoot, readText } from "../tools/lib/paths";
import { readSnippets } from "../tools/lib/snippets";
import { assertRejected, checkLuau, FIXTURES, MISTAKES, SOLVERS, unexpected } from "./luau-check";
import { luauIn } from "./support";

const LIBRARY = Object.entries(luauIn(fromRoot("out"))).map(([file, code]) => [
	`game/ReplicatedStorage/Canopy/${file}`.replace(/(\/init)?\.luau$/, ""),
	code,
]);

/** The tree that the page on behavior3 loads, as Rojo makes it from JSON. */
const DRAWN_GUARD = ["game/ReplicatedStorage/Guard", "return {}"];

const PROGRAMS = [...readSnippets(), ...Object.entries(luauIn(fromRoot("examples"))), ...Object.entries(FIXTURES)]
	.filter(([name]) => name.endsWith(".luau"))
	.map(([name, code]) => [name, code.startsWith("--!strict") ? code : `--!strict\n${code}`]);

for (const solver of SOLVERS) {
	describe(`the ${solver} solver`, () => {
		const errors = checkLuau(solver, Object.fromEntries([...LIBRARY, DRAWN_GUARD, ...PROGRAMS]));

		it("accepts the library, the docs, the examples, and real calls of the whole API", () =>
			assert.deepEqual(unexpected(errors), []));

		for (const mistake of MISTAKES) it(`rejects ${mistake.name}`, () => assertRejected(mistake, errors));
	});
}

it("has a hover comment on every exported type and on every field", () => {
	const entry = readText("out/init.luau");
	const tables = entry.match(/^(export )?type .* = \{\n[^]*?^\}/gm)!.join("\n");
	const names = [...entry.matchAll(/.*\nexport type \w+/g), ...tables.matchAll(/.*\n\t\w+:/g)].map(([text]) => text);
	assert.ok(names.some((text) => text.endsWith("\tcooldown:")));
	assert.deepEqual(
		names.filter((text) => !/^\t?--- /.test(text)),
		[],
	);
});
