// Runs Luau's own type checker on the scripts of a game, and judges what it finds in the fixtures.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { run } from "../tools/lib/command";
import { fromRoot, readText } from "../tools/lib/paths";
import { scratch, writeFiles } from "./support";

export interface LuauError {
	script: string;
	line: number;
	message: string;
}

const FOLDER = "e2e/fixtures/luau-types";
const MISTAKES_SCRIPT = "mistakes.luau";

export const SOLVERS = ["old", "new"] as const;

export const FIXTURES = Object.fromEntries(
	readdirSync(fromRoot(FOLDER))
		.filter((name) => name.endsWith(".luau"))
		.map((name) => [name, readText(FOLDER, name)]),
);

export const MISTAKES = [...FIXTURES[MISTAKES_SCRIPT].matchAll(/^-- Rejects (.*): \/(.*)\/(?:\n.+)+/gm)].map(
	(match) => {
		const [paragraph, name, pattern] = match;
		const first = match.input.slice(0, match.index).split("\n").length;
		const end = first + paragraph.split("\n").length;
		const covers = ({ script, line }: LuauError) => script === MISTAKES_SCRIPT && line >= first && line < end;
		return { name, pattern: new RegExp(pattern), covers };
	},
);

/** `scripts` has each source by its place, such as `game/ReplicatedStorage/Canopy`. */
export function checkLuau(solver: (typeof SOLVERS)[number], scripts: Record<string, string>): Array<LuauError> {
	const folder = writeFiles(scratch(), Object.fromEntries(Object.values(scripts).entries()));
	const files = Object.keys(scripts).map((place, index) => `${place}=${index}`);
	const printed = run("luau-check", [solver, fromRoot(FOLDER, "engine.d.txt"), ...files], folder);
	return (printed.match(/.+/g) ?? []).map((text) => {
		const [, script, line, message] = /^(.*?):(\d+): (.*)/.exec(text)!;
		return { script, line: Number(line), message };
	});
}

export function unexpected(errors: Array<LuauError>) {
	return errors.filter((error) => !MISTAKES.some(({ covers }) => covers(error)));
}

export function assertRejected({ name, pattern, covers }: (typeof MISTAKES)[number], errors: Array<LuauError>) {
	const messages = errors.filter(covers).map(({ message }) => message);
	assert.ok(
		messages.some((message) => pattern.test(message)),
		`${name} should give ${pattern}, but gave: ${messages.join("\n") || "no error"}`,
	);
}
