import bt from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { same, throws } from "../support/assert";
import { addNode, at, make, makeModule, makeTree, Plan } from "../support/btrees";
import { host } from "../support/host";
import { createLog, letters, ticks } from "../support/script";

export = () => {
	const log = createLog();
	beforeEach(() => log.take());
	const leaf = (name: string, results: string): Plan => {
		const answer = letters(results);
		const run = () => {
			log.add(name);
			return "SFR".find(answer())[0];
		};
		return { kind: "Task", title: name, module: { run } };
	};
	const of = (kind: string, ...children: Array<Plan>): Plan => ({ kind, children });
	const play = (folder: Folder, count = 1, agent = {}, options?: bt.LoadOptions) =>
		`${ticks(bt.bind(bt.load(folder, undefined, options), {}, agent), count)}: ${log.take()}`;

	describe("each type", () => {
		const repeated = (parameters: Plan["parameters"], results: string) => ({
			...of("Repeat", leaf("a", results)),
			parameters,
		});
		const looped = (parameters: Plan["parameters"], asked: string, done: string) => ({
			...of("While", leaf("a", asked), leaf("b", done)),
			parameters,
		});
		const CASES: Array<[string, () => Plan, string]> = [
			["Sequence resumes", () => of("Sequence", leaf("a", "S"), leaf("b", "RF")), "RF: a b b"],
			["Selector is not reactive", () => of("Selector", leaf("a", "FS"), leaf("b", "RS")), "RS: a b b"],
			["Invert", () => of("Invert", leaf("a", "SRF")), "FRS: a a a"],
			["Succeed and Fail alone", () => of("Selector", of("Fail"), of("Succeed")), "S: "],
			["Succeed waits for its child", () => of("Succeed", leaf("a", "RF")), "RS: a a"],
			["Fail waits for its child", () => of("Fail", leaf("a", "RS")), "RF: a a"],
			["Repeat passes failures", () => repeated({ Count: 3.9 }, "SFF"), "S: a a a"],
			["Repeat breaks", () => repeated({ count: 3, BREAKONFAIL: true }, "SRF"), "RF: a a a"],
			["Repeat with no limit", () => repeated({ Count: -1, BreakOnFail: false }, "SF"), "RRR: a a a"],
			["Repeat with no Count", () => repeated({ BreakOnFail: true }, "SSF"), "RRF: a a a"],
			["While fails with its condition", () => looped({ Count: 5 }, "SF", "F"), "F: a b a"],
			["While succeeds with its body", () => looped({ Count: 5 }, "S", "FRS"), "RS: a b a b b"],
			["While runs out", () => looped({ Count: 2 }, "S", "F"), "F: a b a b"],
			["While with no limit", () => looped({}, "S", "FFS"), "RRS: a b a b a b"],
			[
				"Random rounds weights down",
				() => of("Random", { ...leaf("a", "S"), weight: 0.9 }, leaf("b", "S")),
				"SSSSSS: b b b b b b",
			],
		];
		for (const [name, plan, expected] of CASES) {
			it(name, () => same(play(makeTree(plan()), expected.split(":")[0].size()), expected));
		}

		it("puts child 10 after child 9, and takes the Root by name and type", () => {
			const names = "a b c d e f g h i j Root".split(" ");
			const folder = makeTree(of("Sequence", ...names.map((name) => leaf(name, "S"))));
			const root = at(folder, "Nodes.Root");
			root.Parent = undefined;
			root.Parent = at(folder, "Nodes");
			same(play(folder), `S: ${names.join(" ")}`);
		});

		it("cannot hang on a huge Count", () => {
			const nested = {
				...of("While", of("Succeed"), { ...of("While", of("Succeed"), of("Fail")), parameters: { Count: 1e9 } }),
				parameters: { Count: 1e9 },
			};
			same(play(makeTree(nested), 2), "RR: ");
		});

		it("finds a task through Links and a Source, and requires it once", () => {
			const module = makeModule(undefined);
			host.editModule(module, () => {
				log.add("required");
				return { Run: () => 1, Start: () => log.add("started") };
			});
			const folder = makeTree(
				of("Sequence", { kind: "Task", title: "Linked" }, { kind: "External Task", parameters: { Source: module } }),
			);
			const [middle, holder] = [addNode(at(folder, "Nodes"), of("Task")), addNode(at(folder, "Nodes"), of("Task"))];
			module.Parent = holder;
			make("ObjectValue", "Link", at(folder, "Nodes.Linked"), middle);
			make("ObjectValue", "Link", middle, holder);
			same(play(folder), "S: required started started");
		});

		it("answers a Blackboard Query", () => {
			const ask = (Value: string, entry: unknown, Board = "Entity") => {
				const folder = makeTree({ kind: "Blackboard Query", parameters: { Board, key: "k", Value } });
				const [own, world] = Board === "Entity" ? [{ k: entry }, {}] : [{}, { k: entry }];
				return play(folder, 1, { Blackboard: own }, { shared: { World: world } }).sub(1, 1);
			};
			same([ask("TRUE", true), ask("true", 1), ask("False", false), ask("false", undefined)].join(""), "SFSF");
			same(
				[ask("set", false), ask("Set", undefined), ask("unset", undefined), ask("NIL", undefined), ask("nil", 0)].join(
					"",
				),
				"SFSSF",
			);
			same([ask("2", 2), ask("Calm", "Calm"), ask("calm", "Calm"), ask("2", 2, "World")].join(""), "SSFS");
		});

		it("runs the nearest tagged Tree of that name, in the game or outside it", () => {
			for (const parent of [Workspace, undefined]) {
				const top = make("Folder", "Trees", parent);
				const [here, there] = [make("Folder", "Here", top), make("Folder", "There", top)];
				makeTree(leaf("far", "S"), "Sub", there);
				makeTree(leaf("near", "S"), "Sub", here);
				const call = { kind: "Tree", parameters: { TreeID: "Sub" } };
				same(play(makeTree(of("Sequence", call, call), "Main", here)), "S: near near");
				top.Destroy();
			}
		});
	});

	it("makes titles tags, and never reads what the root does not reach", () => {
		const folder = makeTree({ ...of("Sequence", leaf("Bite", "S")), title: "Hunt" });
		addNode(at(folder, "Nodes"), of("Comment", of("Nonsense")));
		same(
			bt.snapshot(bt.bind(bt.load(folder), {}, {})).mapFiltered(({ tag }) => tag),
			["Hunt", "Bite"],
		);
	});

	it("gives the new tree for a folder that was edited, and leaves the old one as it was", () => {
		const folder = makeTree(of("Sequence", leaf("a", "S"), leaf("b", "S")));
		const before = bt.load(folder);
		at<StringValue>(folder, "Nodes.Sequence.Type").Value = "Selector";
		same([play(folder), bt.bind(before, {}, {}).tick(), log.take()], ["S: a", "success", "a b"]);
	});

	describe("a bad folder", () => {
		const refuses = (folder: Instance, ...parts: Array<string>) => throws(() => bt.load(folder), ...parts);

		it("gets one error with every problem, by full name", () => {
			const titled = (title: string, plan: Plan) => ({ ...plan, title });
			const broken = makeModule(undefined);
			host.editModule(broken, () => error("syntax", 0));
			const folder = makeTree(
				of(
					"Sequence",
					titled("A", of("selector", of("Fail"))),
					titled("B", of("Invert")),
					titled("C", of("While", of("Fail"))),
					titled("D", of("Task")),
					titled("E", { kind: "Task", module: { start: print } }),
					titled("F", { kind: "Task", module: 5 }),
					titled("G", of("External Task")),
					titled("H", { kind: "External Task", parameters: { Source: broken } }),
					titled("I", { kind: "Tree", parameters: { TreeID: "Zombi" } }),
					titled("J", { kind: "Blackboard Query", parameters: { Board: "World", Key: "k", Value: "set" } }),
					titled("K", of("Blackboard Query")),
					titled("L", of("Random", { ...of("Fail"), weight: 0 })),
					titled("M", of("Succeed", of("Fail"))),
					titled("N", of("Task")),
					titled("O", of("Comment")),
					titled("P", { ...of("Repeat", of("Fail")), parameters: { Count: "many" } }),
					titled("Q", of("Fail")),
					titled("R", of("Selector")),
					titled("S", { kind: "Task", module: { run: print, finish: 3 } }),
				),
				"Zombie",
			);
			at(folder, "Nodes.M.Outputs.1").Value = undefined;
			make("ObjectValue", "Link", at(folder, "Nodes.N"));
			at(folder, "Nodes.Q.Type").Destroy();
			at(folder, "Nodes.Sequence.Outputs.2").Clone().Parent = at(folder, "Nodes.Sequence.Outputs");
			refuses(
				folder,
				'tree "Zombie" has 20 problems',
				'Zombie.Nodes.A: unknown type "selector". Did you mean "Selector"?',
				"B: Invert takes 1 child, but has 0",
				"C: While takes 2 children, but has 1",
				"D: there is no ModuleScript and no Link",
				"E: its module Zombie.Nodes.E.Task has no run function",
				"F: its module Zombie.Nodes.F.Task returned 5",
				"G: its Source is an empty link",
				"H: its module Task failed to load: syntax",
				'I: no tree with the _BTree tag is named "Zombi". Did you mean "Zombie"?',
				'J: the shared option has no board "World"',
				"K: has no Board parameter",
				"L: none of its children has a Weight of 1 or more",
				"M: its output 1 is an empty link",
				"N: the Link is an empty link",
				"O: a Comment cannot be a child",
				'P: its Count is "many"',
				"Q: has no Type",
				"R: Selector takes 1 child or more, but has 0",
				"S: finish in its module Zombie.Nodes.S.Task is 3",
				"Sequence: has more than one output 2",
			);
		});

		it("tells apart nodes that share a title", () => {
			const folder = makeTree(of("Sequence", of("External Task"), of("Invert", of("External Task"))));
			refuses(
				folder,
				"2 problems",
				"External Task (child 1 of Sequence): its",
				"External Task (child 1 of Invert): its",
			);
		});

		it("is refused when it is not a tree", () => {
			refuses(make("Folder", "Trees"), "has no Nodes folder");
			refuses(makeModule({}), "is a ModuleScript. Give what it returns");
			const folder = makeTree(of("Fail"));
			throws(() => bt.load(folder, { shared: {} } as never), "Options come third");
			throws(() => bt.load(folder, undefined, { tree: "a" }), 'unknown option "tree"');
			at(folder, "Nodes.Root.Outputs.1").Destroy();
			refuses(folder, "Tree.Nodes.Root: takes 1 child, but has 0");
			at(folder, "Nodes.Root").Destroy();
			refuses(folder, "has no node named Root");
		});

		it("is refused for a cycle of outputs, of Links or of trees, and for twin trees", () => {
			const knot = makeTree(of("Invert", of("Sequence", of("Fail"))));
			at(knot, "Nodes.Sequence.Outputs.1").Value = at(knot, "Nodes.Invert");
			refuses(knot, "cycle: Tree.Nodes.Invert > Tree.Nodes.Sequence > Tree.Nodes.Invert");

			const linked = makeTree(of("Task"));
			make("ObjectValue", "Link", at(linked, "Nodes.Task"), at(linked, "Nodes.Task"));
			refuses(linked, "its Link is part of a cycle");

			const top = make("Folder", "All");
			const [first] = [
				["A", "B"],
				["B", "A"],
			].map(([name, TreeID]) => makeTree({ kind: "Tree", parameters: { TreeID } }, name, top));
			refuses(first, "cycle: All.A.Nodes.Tree > All.B.Nodes.Tree > All.A.Nodes.Tree");
			makeTree(of("Fail"), "B", top);
			refuses(first, 'several trees are named "B"');
		});

		it("is refused when it multiplies or nests past the limits", () => {
			const chain = (length: number, outputs: number) => {
				const folder = makeTree(of("Fail"));
				const link = at(folder, "Nodes.Root.Outputs.1");
				for (const _level of $range(1, length)) {
					const node = addNode(at(folder, "Nodes"), of("Sequence"));
					for (const place of $range(1, outputs)) make("ObjectValue", `${place}`, at(node, "Outputs"), link.Value);
					link.Value = node;
				}
				return folder;
			};
			refuses(chain(60, 2), "100000 positions");
			refuses(chain(510, 1), "500 levels");
		});
	});
};
