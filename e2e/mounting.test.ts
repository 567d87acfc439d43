// What `canopy run` mounts, beside what Rojo builds from the same files.
import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import path from "node:path";
import { before, describe, it } from "node:test";
import { run } from "../tools/lib/command";
import { readText } from "../tools/lib/paths";
import { BT, canopy, project, scratch, writeFiles } from "./support";

const json = (value: unknown) => JSON.stringify(value);
const at = (x: number, y: number, z: number) => [x, y, z, 1, 0, 0, 0, 1, 0, 0, 0, 1];
const part = (name: string, Size: Array<number>, CFrame: Array<number>, more = {}) => ({
	name,
	className: "Part",
	properties: { Size, CFrame, ...more },
});

const CRATE = `<roblox version="4"><Item class="Model" referent="a"><Properties>
	<string name="Name">Other</string><Ref name="PrimaryPart">b</Ref></Properties>
	<Item class="Part" referent="b"><Properties><string name="Name">Lid</string><token name="Material">512</token>
		<Vector3 name="size"><X>1</X><Y>2</Y><Z>3</Z></Vector3></Properties></Item>
	<Item class="Humanoid" referent="c"><Properties><string name="Name">Humanoid</string><float name="MaxHealth">INF</float></Properties></Item>
	<Item class="ModuleScript" referent="d"><Properties><string name="Name">Loot</string>
		<ProtectedString name="Source">return "é"</ProtectedString></Properties></Item>
</Item></roblox>`;

const FILES = {
	"default.project.json": `// A comment\n${project(
		{
			Workspace: {
				$properties: { Gravity: 50 },
				Floor: {
					$className: "Part",
					$properties: { Anchored: true, Size: [9, 1, 9], Color: [1, 0, 0], Material: "Slate" },
					$attributes: { level: 2 },
				},
			},
			Lighting: { $properties: { Brightness: 3 }, Sky: { $className: "Sky" } },
			StarterPlayer: { StarterPlayerScripts: { $path: "keep" } },
			ServerScriptService: { Code: { $path: "src", Extra: { $className: "Configuration" } } },
			ServerStorage: { Gone: { $path: { optional: "gone" } }, Renamed: { $path: "src/package" } },
		},
		{
			globIgnorePaths: ["**/*.skip.luau", "!keep/**", "src/hidden/**", "*.draft.json"],
			syncRules: [
				{ pattern: "*.tree", exclude: "*old.tree", use: "json" },
				{ pattern: "*.note.md", suffix: ".note.md", use: "text" },
			],
		},
	)}`,
	"keep/a.skip.luau": "return 1",
	"src/a.skip.luau": "return 1",
	"src/hidden/a.luau": "return 1",
	"src/deep/a.draft.json": "1",
	"src/main.server.lua": "",
	"src/main.meta.json": json({ properties: { Disabled: true }, attributes: { at: { Vector3: [1, 2, 3] }, name: "é" } }),
	"src/hud.client.luau": "",
	"src/tool.plugin.luau": "",
	"src/lib/init.luau": 'return require("@self/inner")',
	"src/lib/inner.luau": 'return "inner"',
	"src/Sword/init.meta.json": json({ className: "Tool", properties: { Tags: ["Weapon"] } }),
	"src/data.json": '{ "n": 5, /* a comment */ "list": [1, "two", null], }',
	"src/more.jsonc": "// A comment\n[true]",
	"src/settings.toml": 'name = "a"\n[speed]\nrun = 2.5',
	"src/waves.yml": "- count: 3\n  boss: false",
	"src/guard.tree": '{ "root": 1 }',
	"src/old.tree": "",
	"src/todo.note.md": "text",
	"src/motd.txt": "Hello",
	"src/words.csv": "Key,Source,es\nhi,Hello,Hola",
	"src/Crate.rbxmx": CRATE,
	"src/empty.model.json": "",
	"src/Sign.model.json": json({
		className: "Model",
		attributes: { Rojo_Target_PrimaryPart: "post" },
		children: [
			{ ...part("Post", [1, 8, 1], at(1, 2, 3)), attributes: { Rojo_Id: "post" } },
			{
				ClassName: "TextLabel",
				Properties: {
					Text: "Stop",
					Size: {
						UDim2: [
							[1, 0],
							[0, 20],
						],
					},
				},
			},
		],
	}),
	"src/package/default.project.json": json({ name: "OwnName", emitLegacyScripts: false, tree: { $path: "lib" } }),
	"src/package/lib/start.client.luau": "",
	"src/package/lib/unknown.tree": "",
	"src/package/lib/b.skip.luau": "",
	"src/other.project.json": json({ tree: { $className: "IntValue", $properties: { Value: 7 } } }),
	"dump.luau": readText("e2e/fixtures/dump-game.luau"),
	"empty.project.json": project({}),
	"rig.project.json": json({
		name: "Rig",
		tree: {
			$className: "Model",
			Humanoid: { $className: "Humanoid" },
			...Object.fromEntries(
				[
					part("HumanoidRootPart", [2, 2, 1], at(0, 3, 0)),
					part("Left Leg", [1, 2, 1], at(0, 1, 0), { CanCollide: false }),
				].map(({ name, properties }) => [name, { $className: "Part", $properties: properties }]),
			),
		},
	}),
};

describe("a Rojo project", () => {
	const folder = writeFiles(scratch(), FILES);
	before(() => {
		run("rojo", ["build", "rig.project.json", "--output", "src/Rig.rbxm"], folder);
		for (const file of ["built.rbxl", "built.rbxlx"]) run("rojo", ["build", "--output", file], folder);
	});

	for (const place of ["built.rbxl", "built.rbxlx"]) {
		it(`is mounted as Rojo builds it, in ${place}`, () => {
			const mounted = canopy(folder, ["run", "dump.luau"]);
			const built = canopy(folder, ["run", "dump.luau", "--project", "empty.project.json", "--place", place]);
			assert.deepEqual([mounted.status, mounted.stderr], [0, ""]);
			assert.deepEqual(mounted.stdout.split("\n"), built.output.split("\n"));
			for (const line of [
				/Code\.OwnName\.start \(Script\).*RunContext\.Client/,
				/Scripts\.a\.skip/,
				/Crate \(Model\).*Instance Lid/,
				/MaxHealth = number inf/,
				/Code\.Rig\.Left Leg/,
			]) {
				assert.match(mounted.stdout, line);
			}
		});
	}

	it("is laid over a place, whose rig can walk its floor", () => {
		const source = `${BT}local rig = game.ServerScriptService.Code.Rig
			rig.Parent = workspace
			bt.run(bt.npc.walkTo(Vector3.new(30, 0, 0)), {}, rig)
			task.wait(3)
			print(math.round(rig.HumanoidRootPart.Position.X), rig.HumanoidRootPart.Position.Y, workspace.Floor.Material.Name, #game.StarterPlayer.StarterPlayerScripts:GetChildren())`;
		const over = project({
			Workspace: { Floor: { $className: "Part", $properties: { Size: [99, 1, 99] } } },
			StarterPlayer: { StarterPlayerScripts: { $path: "nothing" } },
		});
		writeFiles(folder, { "over.project.json": over, "walk.luau": source, "nothing/.keep": "" });
		assert.match(
			canopy(folder, ["run", "walk.luau", "--project", "over.project.json", "--place", "built.rbxl"]).output,
			/^2[78] 3\.5 Slate 0\n$/,
		);
	});

	it("refuses a damaged or huge place or model quickly, by name", () => {
		const whole = readFileSync(path.join(folder, "built.rbxl"));
		// The header says how many classes and Instances follow.
		const boastful = Buffer.concat([whole.subarray(0, 16), Buffer.alloc(8, 0x7f), whole.subarray(24)]);
		const many = `<roblox version="4">${'<Item class="Folder"><Properties/></Item>'.repeat(100_001)}</roblox>`;
		const places: Array<[string | Buffer, RegExp]> = [
			["", /is damaged/],
			[whole.subarray(0, 300), /is damaged/],
			[CRATE.slice(0, 200), /is damaged/],
			[boastful, /is damaged/],
			[CRATE, /has no service/],
			[many, /more than the limit of 100000 Instances/],
		];
		for (const [content, message] of places) {
			const { status, stderr } = canopy(writeFiles(scratch(), { "a.rbxl": content }), [
				"run",
				"--all",
				"--place",
				"a.rbxl",
			]);
			assert.equal(status, 1);
			assert.match(stderr, new RegExp(`^a\\.rbxl .*\\n$`));
			assert.match(stderr, message);
		}
		const huge = writeFiles(scratch(), {
			"default.project.json": project({ Workspace: { $path: "map" } }),
			"map/a.rbxm": "",
		});
		truncateSync(path.join(huge, "map/a.rbxm"), 2 ** 30);
		assert.equal(canopy(huge, ["run", "--all"]).stderr, "map/a.rbxm is larger than the limit of 64 MB.\n");
	});
});

describe("a mistake in a project's files", () => {
	const MISTAKES: Array<[Record<string, string>, RegExp, number]> = [
		[
			{ "src/a.model.json": json(part("a", [1, 2], at(0, 0, 0))) },
			/^src\/a\.model\.json: a's Size takes a value of the type Vector3, got \[1,2\]/,
			1,
		],
		[
			{ "src/a.model.json": json({ className: "Part", properties: { Size: [null, 1, 2] } }) },
			/Size takes a value of the type Vector3, got \[null,1,2\]/,
			1,
		],
		[
			{ "src/a.model.json": json({ className: "Part", properties: { Material: "Cheese" } }) },
			/Material takes .*Enum\.Material, got "Cheese"/,
			1,
		],
		[{ "src/a.model.json": "{}" }, /has no "className"/, 1],
		[{ "src/a.txt": "", "src/a.meta.json": "[]" }, /a\.meta\.json: a meta file must be an object/, 1],
		[{ "src/a.rbxm": "junk" }, /^src\/a\.rbxm is damaged/, 1],
		[{ "src/a.json": "{\n oops", "main.luau": "require(workspace.a)" }, /^src\/a\.json:2: this is not valid JSON/, 1],
		[{ "src/a.toml": "= 1", "main.luau": "require(workspace.a)" }, /^src\/a\.toml is not valid TOML/, 1],
		[
			{
				"src/a.model.json": json({ className: "Prat" }),
				"src/b.model.json": json({ className: "Part", properties: { Colour: 1 } }),
			},
			/^Left out: .*Colour .*; a \(the class Prat is not known\)\n$/,
			0,
		],
	];
	for (const [files, message, expected] of MISTAKES) {
		it(`gives ${message}`, () => {
			const folder = writeFiles(scratch(), {
				"default.project.json": project({ Workspace: { $path: "src" } }),
				"main.luau": "",
				...files,
			});
			const { status, stderr } = canopy(folder, ["run", "main.luau"]);
			assert.match(stderr, message);
			assert.equal(status, expected);
		});
	}

	it("is only left out if there is no project, since the file may not be the game's", () => {
		const { status, stderr } = canopy(writeFiles(scratch(), { "a.luau": "", "old.rbxm": "junk" }), ["run", "a.luau"]);
		assert.match(stderr, /^Left out: old\.rbxm is damaged/);
		assert.equal(status, 0);
	});
});
