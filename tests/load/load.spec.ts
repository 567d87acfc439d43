import bt from "@rbxts/canopy";
import { HttpService } from "@rbxts/services";
import { createRig } from "../../selftest/world";
import { same, throws } from "../support/assert";
import { drawTree, Fields, Sketch, sketch } from "../support/drawing";
import { host, readFixture } from "../support/host";
import { fail, succeed, ticks } from "../support/script";

export = () => {
	const tick = (tree: bt.Node) => bt.bind(tree, {}).tick();
	const tags = (tree: bt.Node) => bt.snapshot(bt.bind(tree, {})).mapFiltered((entry) => entry.tag);
	const yes = () => drawTree(sketch("Succeeder"), "yes");
	const no = () => drawTree(sketch("Failer"), "no");

	describe("shapes", () => {
		it("loads a tree, a project and a saved .b3, as a table or as text", () => {
			for (const file of [yes(), { trees: [yes()] }, { name: "saved", data: { trees: [yes()] } }]) {
				same([tick(bt.load(file)), tick(bt.load(HttpService.JSONEncode(file)))], ["success", "success"]);
			}
		});

		it("reads a byte-order mark, CRLF, null and titles in any language", () => {
			const text = `{"root": "1",\r\n"id": null, "nodes": {"1": {"name": "Wait", "title": "待つ <milliseconds> мс 🌲",\r\n"properties": {"milliseconds": "250"}}}}\r\n`;
			same(tags(bt.load(`\u{FEFF}${text}`)), ["待つ 250 мс 🌲"]);
		});

		it("refuses what is not a tree, by what it is", () => {
			throws(() => bt.load('{"root": "}", "nod'), "cut short");
			throws(() => bt.load(" \n"), "is empty");
			throws(() => bt.load(string.char(255, 254, 123, 0, 125, 0)), "UTF-16");
			throws(() => bt.load('12:01 {"root": "a"}'), "other text before");
			throws(() => bt.load('{"root": "a\\""} - Server'), "other text after");
			throws(() => bt.load('{"root": "a",}'), "stray comma");
			throws(() => bt.load("5"), "holds 5");
			throws(() => bt.load([{ name: "Attack", category: "action" }]), "node declarations");
			throws(() => bt.load({ name: "monster", root: { name: "Selector" } }), "behavior3lua");
			throws(() => bt.load({ hello: 1 }), "no root, nodes, trees or data");
			throws(() => bt.load('{"root": null, "nodes": {}}'), "empty");
		});
	});

	describe("choosing a tree", () => {
		it("takes the one that no other uses, whatever tab was open", () => {
			const main = drawTree(sketch("MemSequence", {}, sketch("yes"), sketch("Inverter", {}, sketch("yes"))));
			same(tick(bt.load({ selectedTree: "yes", trees: [main, { id: "blank", nodes: {} }, yes()] })), "failure");
		});

		it("takes one by title or id", () => {
			const file = { trees: [yes(), no()] };
			same(
				[tick(bt.load(file, {}, { tree: "The no tree" })), tick(bt.load(file, {}, { tree: "yes" }))],
				["failure", "success"],
			);
		});

		it("lists the trees when it cannot choose", () => {
			throws(() => bt.load({ trees: [yes(), no()] }), "several", "The yes tree", "The no tree");
			throws(() => bt.load({ trees: [yes()] }, {}, { tree: "maybe" }), '"maybe"', "The yes tree");
			const twins = [yes(), { ...no(), title: "The yes tree" }];
			throws(() => bt.load({ trees: twins }, {}, { tree: "The yes tree" }), "(yes)", "(no)");
		});

		it("ignores nodes that the tree does not reach", () => {
			const file = { trees: [yes(), drawTree(sketch("Inverter", {}, sketch("yes")))] };
			file.trees[0].nodes.stray = { name: "main", children: 7 };
			same(tick(bt.load(file)), "failure");
		});
	});

	describe("names and properties", () => {
		it("resolves a subtree, then the caller's nodes, then a built-in", () => {
			same(tick(bt.load({ trees: [drawTree(sketch("yes")), yes()] }, { yes: fail })), "success");
			same(tick(bt.load(drawTree(sketch("Failer")), { Failer: succeed })), "success");
		});

		describe("a subtree's properties", () => {
			const spots = new Array<defined>();
			const Go = (props: bt.Props) => bt.call(() => spots.push(props.raw.spot as defined));
			const visit = drawTree(sketch("Go", { spot: "<spot>" }), "visit");
			visit.nodes.n1.title = "Go to <spot>";
			const play = (root: Sketch, ...others: Array<object>) => {
				spots.clear();
				const tree = bt.load({ trees: [drawTree(root), visit, ...others] }, { Go }, { tree: "main" });
				tick(tree);
				return tree;
			};

			it("go to the nodes beneath it that ask for them, and into their titles", () => {
				const tree = play(
					sketch("MemSequence", {}, sketch("visit", { spot: "well" }), sketch("visit", { spot: 7 }), sketch("visit")),
				);
				same(spots, ["well", 7, "<spot>"]);
				same(
					tags(tree).filter((tag) => tag.sub(1, 2) === "Go"),
					["Go to well", "Go to 7", "Go to <spot>"],
				);
			});

			it("come from the nearest that has them, and can be passed on under another name", () => {
				const errand = sketch(
					"MemSequence",
					{},
					sketch("visit", { spot: "<shop>" }),
					sketch("visit"),
					sketch("Go", { spot: "at <shop>" }),
				);
				const uses = ["mill", "inn"].map((shop) => sketch("errand", { shop, spot: "home" }));
				play(sketch("MemSequence", {}, ...uses), drawTree(errand, "errand"));
				same(spots, ["mill", "home", "at <shop>", "inn", "home", "at <shop>"]);
			});

			it("leave a node that does not depend on them one node, whose cooldown is shared", () => {
				const greet = sketch(
					"MemSequence",
					{},
					sketch("visit"),
					sketch("Cooldown", { milliseconds: 9000 }, sketch("Succeeder")),
				);
				const uses = ["well", "oven", "never"].map((spot) => sketch("greet", { spot }));
				play(sketch("MemSequence", {}, ...uses), drawTree(greet, "greet"));
				same(spots, ["well", "oven"]);
			});
		});

		it("gives custom decorators and composites their children", () => {
			const file = drawTree(sketch("Both", {}, sketch("Not", {}, sketch("Failer")), sketch("Succeeder")));
			const tree = bt.load(file, {
				Not: (_props, [child]) => child.invert(),
				Both: (_props, children) => bt.parallel(2)(children),
			});
			same([tick(tree.invert()), tags(tree)], ["failure", ["Both", "Not", "Failer", "Succeeder"]]);
		});

		it("reads the spellings that editors save, with properties over parameters", () => {
			const file = drawTree(sketch("Read", { count: "3", far: "1e999", on: "false", word: 5, blank: "" }));
			file.nodes.n1.parameters = { count: 9, old: true };
			let read: unknown;
			bt.load(file, {
				Read: ({ number, boolean, string: text, raw }) => {
					read = [
						number("count"),
						number("far"),
						boolean("on", true),
						text("word"),
						number("blank", 7),
						boolean("old"),
						raw.count,
					];
					return succeed;
				},
			});
			same(read, [3, math.huge, false, "5", 7, true, "3"]);
		});

		it("names the node and key when a callback reads a bad property in a tick", () => {
			const tree = bt.load(drawTree(sketch("Near")), { Near: (props) => bt.check(() => props.number("studs") > 0) });
			throws(() => tick(tree), '"Near" (n1): property "studs" is missing');
		});
	});

	describe("a bad file", () => {
		it("gives one error with every problem", () => {
			const children = [
				sketch("Atack"),
				sketch("Inverter"),
				sketch("Wait", { time: 1 }),
				sketch("MaxTime", { maxTime: 0 }, sketch("Runner")),
				sketch("Aim", { range: "far", fast: 3 }),
				sketch("Repeater", { maxLoop: 1.5 }, sketch("Attack", {}, sketch("Runner"))),
				sketch("Forgets"),
			];
			const file = drawTree(sketch("Priority", {}, ...children));
			(file.nodes.n1.children as Array<string>).push("lost");
			file.nodes.n6.properties = "none";
			const nodes: bt.NodeMap = {
				Attack: succeed,
				Aim: (props) => bt.check(() => true).cooldown(props.boolean("fast") ? 0 : props.number("range")),
				Forgets: () => undefined as never,
			};
			throws(
				() => bt.load(file, nodes),
				"11 problems",
				'"Atack" (n2): unknown name "Atack". Did you mean "Attack"?',
				'"Inverter" (n3): Inverter takes one child, but has none',
				'"Wait" (n4): property "milliseconds" is missing',
				'"MaxTime" (n5): property "maxTime" is 0',
				'"Runner" (n6): properties must be an object',
				'"Aim" (n7): property "fast" is 3',
				'"Aim" (n7): property "range" is "far"',
				'"Repeater" (n8): property "maxLoop" is 1.5',
				'"Attack" (n9): has children',
				'"Forgets" (n11): the function for "Forgets" returned nil',
				'"Priority" (n1): refers to the id "lost"',
			);
		});

		it("spells out cycles", () => {
			const knot = drawTree(sketch("Inverter", {}, sketch("Repeater")));
			knot.nodes.n2.child = "n1";
			throws(() => bt.load(knot), '"Inverter" (n1) > "Repeater" (n2) > "Inverter" (n1)');
			const trees = [drawTree(sketch("b"), "a"), drawTree(sketch("a"), "b")];
			throws(() => bt.load({ trees }), '"The a tree" > "The b tree" > "The a tree"');
			throws(() => bt.load({ trees }, {}, { tree: "a" }), "cycle", '"The a tree"', '"The b tree"');
		});

		it("stays short for a tree that is full of cycles", () => {
			const nodes: Record<string, object> = {};
			for (const index of $range(1, 400)) {
				const children = table.create(10, 0).map((_, back) => `n${math.max(index - 7 * back, 1)}`);
				nodes[`n${index}`] = { name: "Priority", title: "é".rep(300), children: [`n${index + 1}`, ...children] };
			}
			const message = throws(() => bt.load({ root: "n1", nodes }), "4002 problems", "and 3977 more", "cycle");
			assert(message.size() < 16_000 && utf8.len(message)[0] !== undefined);
		});

		it("is refused when its subtrees multiply or nest past the limits", () => {
			const chain = (length: number, link: (inner: Sketch) => Sketch) => {
				const trees = [drawTree(sketch("Succeeder"), "t0")];
				for (const index of $range(1, length)) trees.push(drawTree(link(sketch(`t${index - 1}`)), `t${index}`));
				return { trees };
			};
			throws(() => bt.load(chain(60, (inner) => sketch("Priority", {}, inner, inner))), "100000 positions");
			throws(() => bt.load(chain(600, (inner) => sketch("Inverter", {}, inner))), "500 levels");
		});

		it("is all that mutating a good file can make, besides a working tree", () => {
			const random = new Random(6);
			const pick = <T extends defined>(items: ReadonlyArray<T>) => items[random.NextInteger(1, items.size()) - 1];
			const text = `{"data": {"trees": [${readFixture("examples/headless/guard.json")}, {"id": "main", "root": "a", "nodes": {
				"a": {"name": "Repeater", "properties": {"maxLoop": 2}, "child": "b"}, "b": {"name": "guard"}}}]}}`;
			const original = HttpService.JSONDecode(text);
			const nodes: bt.NodeMap = { Strike: (props) => bt.wait(props.number("damage")) };
			const { model } = createRig();
			const junk = () =>
				pick<defined>([
					0,
					-1,
					1.5,
					0 / 0,
					math.huge,
					true,
					false,
					"",
					"alive",
					"a",
					"main",
					"guard",
					"Wait",
					"%<>",
					{},
					[1],
					["fight"],
					{ x: {} },
				]);
			const counts = { loaded: 0, refused: 0 };

			for (const round of $range(1, 400)) {
				const fields = new Array<[Fields, string]>();
				const copy = (value: unknown) => {
					if (!typeIs(value, "table")) return value;
					const clone: Fields = {};
					const keys = new Array<string>();
					for (const [key] of pairs(value as Fields)) if (key !== "display" && key !== "custom_nodes") keys.push(key);
					for (const key of keys.sort()) {
						clone[key] = copy((value as Fields)[key]);
						fields.push([clone, key]);
					}
					return clone;
				};
				const file = copy(original) as object;
				for (const _mutation of $range(1, random.NextInteger(1, 3))) {
					const [owner, key] = pick(fields);
					owner[key] = random.NextNumber() < 0.2 ? undefined : junk();
				}
				const [ok, result] = pcall(() => bt.load(file, nodes));
				if (ok) {
					const context = bt.bind(result, {}, model);
					ticks(context, 2, 1);
					context.destroy();
				}
				const message = ok ? "[Canopy] bt.load: " : tostring(result);
				const internal = message.find("/out/")[0] !== undefined;
				assert(message.find("[Canopy] bt.load: ", 1, true)[0] !== undefined && !internal, `round ${round}: ${message}`);
				counts[ok ? "loaded" : "refused"] += 1;
			}
			host.takeWarnings();
			assert(counts.loaded > 40 && counts.refused > 40);
		});
	});
};
