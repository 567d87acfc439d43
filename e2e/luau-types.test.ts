// Luau's own checker, on the shipped entry. It takes one file, so the entry is pasted in place of the require.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { it } from "node:test";
import "../tools/lib/command";
import { readText } from "../tools/lib/paths";
import { readSnippets } from "../tools/lib/snippets";

const ENTRY = readText("out/init.luau")
	.replace("require(script.api)", "nil")
	.replace(/^return api/m, "local bt = api");
const GLOBALS = ["game", "workspace", "task", "Instance", "Vector3", "CFrame", "Enum", "it", "expect"];
const ENGINE = [
	...GLOBALS.map((name) => `local ${name}: Yours = nil`),
	...["Model", "Vector3", "Animation"].map((name) => `type ${name} = Yours`),
].join("\n");
const STRICT = readText("e2e/fixtures/strict.luau");

function check(script: string) {
	const body = script
		.replace(/^local bt = require.*$/m, "")
		.replace(/\bbt\.(?=[A-Z])/g, "")
		.replace(/\brequire\(/g, "assert(");
	// The checker knows Luau, but not the engine.
	const input = `${ENTRY}\n${ENGINE}\n${body}`;
	const { error, stdout, stderr, status } = spawnSync("luau-check", { input, encoding: "utf8" });
	assert.ifError(error);
	assert.equal(status === 0, stdout === "", stderr);
	return stdout;
}

it("accepts a strict script that uses the whole API", () => assert.equal(check(STRICT), ""));

for (const [name, code] of readSnippets()) {
	if (name.endsWith(".luau")) it(`accepts the docs' ${name}`, () => assert.equal(check(code), ""));
}

it("accepts the example place's sentry", () =>
	assert.equal(check(readText("examples/place/src/sentry.server.luau")), ""));

for (const [mistake, right, wrong] of [
	["a misspelt status in an action", 'return "success"', 'return "Success"'],
	["a misspelt status in a hook", 'return "running"', 'return "runing"'],
	["a misspelt status in onFire", 'return "failure"', 'return "fail"'],
	["a misspelt forced status", 'always("success")', 'always("sucess")'],
	["an unknown function", "bt.memorySelect", "bt.selector"],
	["an uncalled parallel", "{ rest, rest }", "{ rest, bt.parallel(1) }"],
	["a sense with no range", "range = 60, ", ""],
	["a duration as text", "cooldown(1)", 'cooldown("1")'],
]) {
	it(`rejects ${mistake}`, () => assert.notEqual(check(STRICT.replace(right, wrong)), ""));
}
