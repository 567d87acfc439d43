// `canopy run` and `canopy test`, on small games that go wrong.
import assert from "node:assert/strict";
import { readFileSync, utimesSync } from "node:fs";
import path from "node:path";
import { describe, it } from "node:test";
import { readText } from "../tools/lib/paths";
import { readTraces } from "../viewer/format/read";
import { canopy, scratch, writeFiles } from "./support";

const BT = 'local bt = require(game:GetService("ReplicatedStorage").Canopy)\n';
const project = (tree: object, more = {}) =>
	JSON.stringify({ name: "game", tree: { $className: "DataModel", ...tree }, ...more });

for (const vm of [[], ["--lune"]]) {
	describe(`canopy run ${vm.join()}`, () => {
		const run = (source: string, ...args: Array<string>) =>
			canopy(writeFiles(scratch(), { "main.luau": source }), ["run", "main.luau", ...vm, ...args], process.env.PATH);

		const FAILURES: Array<[string, string, RegExp, Array<string>?]> = [
			["an error", "print(1)\nerror('boom')", /main\.luau:2: boom/],
			["a syntax error", "print(1)\nlocal = 5", /main\.luau:2: /],
			[
				"an error in a tree",
				`${BT}bt.run(bt.call(function()\nerror("boom") end), {})\ntask.wait(1)`,
				/at call: main\.luau:3: boom/,
			],
			["a member that the world lacks", "\nlocal _ = workspace.Terrain", /main\.luau:2: Terrain .* not simulated/],
			[
				"a loop that never yields",
				"while true do end",
				/main\.luau: A script ran for 1 s without yielding/,
				["--timeout", "1"],
			],
			[
				"a script that never ends",
				"\ntask.wait(99)",
				/after 5 s of game time, which --time sets[^]*main\.luau:2/,
				["--time", "5"],
			],
		];
		for (const [name, source, message, args = []] of FAILURES) {
			it(`fails at ${name}, and says where`, () => {
				const { status, stderr } = run(source, ...args);
				assert.equal(status, 1);
				assert.match(stderr, message);
				assert.doesNotMatch(stderr, /canopy-host/);
			});
		}

		it("reads a file with a byte-order mark and CRLF, and prints any text", () => {
			const { status, stdout } = run('\uFEFF--!strict\r\nprint("é 🌳", nil, 1)\r\nprint("{\\n\\255")\r\n');
			assert.deepEqual([status, stdout], [0, "é 🌳 nil 1\n{\n?\n"]);
		});

		it("reads type arguments, and leaves text that looks like them", () => {
			const source = `${BT}-- it's <<\nlocal typed = bt.typed<<{ a: Array<number> },\nArray<Model>>>()\nprint(typed == bt, "<<a>>", [[<<b>>]], debug.info(1, "l"))`;
			assert.equal(run(source).output, "true <<a>> <<b>> 5\n");
		});

		it("has deferred signals and no players, unless it is told otherwise", () => {
			const source = `local event, order = Instance.new("BindableEvent"), ""
				event.Event:Connect(function() order ..= "handler " end) event:Fire() order ..= "fired "
				task.wait() print(order .. #game:GetService("Players"):GetPlayers())`;
			assert.equal(run(source).stdout, "fired handler 0\n");
			assert.equal(run(source, "--signals", "immediate", "--players", "2").stdout, "handler fired 2\n");
		});

		it("saves the recordings of a crowd, also when the script fails", () => {
			const file = path.join(scratch(), "crowd.json");
			const source = `${BT}for _ = 1, 50 do bt.run(bt.wait(9), {}, nil, 10, { name = "Guard" }) end task.wait(30) error("late")`;
			assert.equal(run(source, "--trace", file).status, 1);
			const [{ agents }] = readTraces(readFileSync(file));
			assert.equal(new Set(agents.map(({ number }) => number)).size, 50);
			assert.ok(agents.every(({ ticks }) => ticks.length >= 299));
		});
	});
}

describe("canopy run", () => {
	it("prints what the README says of its example", () => {
		const [, source, printed] = /```luau\n([^]*?)```\s+```text\n([^]*?)```/.exec(readText("README.md"))!;
		assert.equal(canopy(writeFiles(scratch(), { "zombie.luau": source }), ["run", "zombie.luau"]).output, printed);
	});

	it("names --lune when luau-web runs out of memory, and says when Lune is missing", () => {
		const folder = writeFiles(scratch(), {
			"main.luau": "local all = {} for i = 1, 40 do all[i] = select(2, pcall(buffer.create, 2 ^ 20)) end",
		});
		assert.match(canopy(folder, ["run", "main.luau"]).stderr, /^main\.luau: .*17 MB.*--lune[^\n]*\n$/);
		assert.match(canopy(folder, ["run", "main.luau", "--lune"]).stderr, /lune was not found/);
		assert.equal(canopy(folder, ["run", "main.luau", "--lune"], process.env.PATH).status, 0);
	});

	it("mounts a Rojo project, and says what it leaves out", () => {
		const floor = { $className: "Part", $properties: { Anchored: true, Size: [9, 1, 9], Color: [1, 0, 0] } };
		const tree = {
			Workspace: { Floor: floor, Sky: { $className: "Sky" } },
			ServerScriptService: { Code: { $path: "src" } },
			ServerStorage: { $path: { optional: "gone" } },
		};
		const folder = writeFiles(scratch(), {
			"default.project.json": `// A comment\n${project(tree, { globIgnorePaths: ["**/skipped.luau"] })}`,
			"src/main.server.lua": `${BT}print(require(script.Parent.data).n, require("./lib"), workspace.Floor.Size, script.Parent:FindFirstChild("skipped"))`,
			"src/other.server.luau": 'error("not asked for")',
			"src/data.json": '{ "n": 5 }',
			"src/lib/init.luau": 'return require("@self/inner")',
			"src/lib/inner.luau": 'return "inner"',
			"src/skipped.luau": "",
			"src/Tree.rbxm": "",
		});
		const { status, stdout, stderr } = canopy(path.join(folder, "src"), ["run", "main.server.lua"]);
		assert.deepEqual([status, stdout], [0, "5 inner 9, 1, 9 nil\n"], stderr);
		assert.equal(stderr, "Left out, as not simulated: Tree.rbxm; Workspace.Floor's Color; Workspace.Sky (a Sky)\n");
	});

	it("says when a script has returned before anything could tick", () => {
		assert.match(
			canopy(writeFiles(scratch(), { "a.luau": `${BT}bt.run(bt.wait(1), {})` }), ["run", "a.luau"]).stderr,
			/task\.wait/,
		);
	});

	it("says when TypeScript has not been compiled, or has changed since", () => {
		const folder = writeFiles(scratch(), {
			"tsconfig.json": '{ "compilerOptions": { "rootDir": "src", "outDir": "out", } }',
			"default.project.json": project({ ServerScriptService: { $path: "out" } }),
			"src/new.ts": "",
			"src/old/index.server.ts": "",
			"out/old/init.server.luau": "print(1)",
		});
		utimesSync(path.join(folder, "out/old/init.server.luau"), 0, 0);
		assert.match(canopy(folder, ["run", "src/new.ts"]).stderr, /has not been compiled/);
		assert.match(
			canopy(folder, ["run", "src/old/index.server.ts"]).output,
			/^1\nChanged since.*src\/old\/index\.server\.ts/,
		);
	});

	const MISTAKES: Array<[Array<string>, RegExp, string?]> = [
		[["run"], /Usage/],
		[["run", "nothing.luau"], /no such file/],
		[["run", "a.luau", "--time", "soon"], /time must be a number/],
		[["run", "a.luau", "--trace", "no/where.json"], /no folder no/],
		[["run", "a.luau"], /default\.project\.json:2: this is not valid JSON/, "{\n oops"],
		[["run", "a.luau"], /names gone, which does not exist/, project({ Workspace: { $path: "gone" } })],
		[["run", "a.luau"], /contains itself/, project({ Workspace: { $path: "." } })],
		[["test"], /has no spec/],
	];
	for (const [args, message, projectText] of MISTAKES) {
		it(`answers ${args.join(" ")} with ${message}`, () => {
			const folder = writeFiles(scratch(), {
				"a.luau": "",
				...(projectText && { "default.project.json": projectText }),
			});
			const { status, stderr } = canopy(folder, args);
			assert.equal(status, 1);
			assert.match(stderr, message);
		});
	}
});

describe("canopy test", () => {
	it("fails each test whose NPC throws, although the output would show that error only once", () => {
		const source = `${BT}local tree = bt.call(function() error("boom") end)
			local function play() local context = bt.run(tree, {}) task.wait(1) context:destroy() end
			return function() it("first", play) it("second", play) end`;
		const { stdout } = canopy(writeFiles(scratch(), { "a.spec.luau": source }), ["test"]);
		assert.match(stdout, /second\nAn error in another thread: .*boom[^]*0 passed, 2 failed/);
	});

	it("counts a spec that cannot load, hangs or throws in another thread as a failure, and goes on", () => {
		const spec = (body: string) => `return function() ${body} end`;
		const folder = writeFiles(scratch(), {
			"init.spec.luau": spec('beforeEach(function() _G.ready = true end) it("is run once", function() end)'),
			"a.spec.luau": "return 5",
			"b.spec.luau": spec('it("hangs", function() while true do end end)'),
			"c.spec.luau": spec('it("throws aside", function() task.spawn(error, "aside") end) error("planning")'),
			"d/e.spec.luau": spec('it("has hooks", function() assert(_G.ready) end) itSKIP("later", function() end)'),
			"d/f.spec.luau": spec('it("throws aside", function() task.spawn(error, "aside") end)'),
		});
		const { status, stdout } = canopy(folder, ["test", "--timeout", "2"]);
		assert.equal(status, 1);
		for (const part of [
			/a\.spec\.luau must return a function/,
			/b\.spec\.luau: .*without yielding/,
			/planning/,
			/FAIL d\/f\.spec\.luau > throws aside\n.*aside/,
		]) {
			assert.match(stdout, part);
		}
		assert.match(stdout, /\n2 passed, 5 failed, 1 skipped\n$/);
	});
});
