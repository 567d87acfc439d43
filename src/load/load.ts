// Makes a tree from a behavior3 editor file.
import { describeExcess, isNode } from "../../core/definition";
import type { Definition } from "../../core/program";
import { checkKeys, checkOptional, refuse, refuseValue } from "../../core/validate";
import type { LoadOptions, NodeMap } from "../../types";
import { listBriefly } from "../problems";
import { Assembler } from "./assembler";
import { chooseTree, readTrees } from "./file";

const WHERE = "bt.load";

function checkNodes(nodes: unknown): void {
	if (!typeIs(nodes, "table") || isNode(nodes)) refuseValue(WHERE, "nodes", "a table from names to nodes", nodes);
	for (const [name, meaning] of pairs(nodes as Map<unknown, unknown>)) {
		if (!typeIs(name, "string")) refuseValue(WHERE, "each key of nodes", "a name", name);
		if (!isNode(meaning) && !typeIs(meaning, "function")) {
			refuseValue(WHERE, `nodes.${name}`, "a node, or a function that returns one", meaning);
		}
	}
}

export function load(source: string | object, nodes: NodeMap = {}, options: LoadOptions = {}): Definition {
	checkNodes(nodes);
	checkKeys(WHERE, "option", options, ["tree"]);
	checkOptional(WHERE, "tree", options.tree, "string");

	const trees = readTrees(source);
	const tree = chooseTree(trees, options.tree);
	const assembler = new Assembler(trees, nodes);
	const root = assembler.buildTree(tree);

	const { problems, warnings } = assembler;
	const excess = describeExcess(root.levels, root.positions);
	if (excess !== undefined) problems.add(undefined, excess);
	if (problems.count > 0) refuse(WHERE, `tree ${tree.label} has ${problems.describe()}`);
	if (!warnings.isEmpty()) warn(`[Canopy] ${WHERE}: ${listBriefly(warnings, "\n")}`);
	return root;
}
