// Makes a tree from what an editor saves: a behavior3 file, or a BTrees folder.
import { isNode } from "../core/definition";
import type { Definition } from "../core/program";
import { checkKeys, checkOptional, refuse, refuseValue } from "../core/validate";
import type { LoadOptions, NodeMap } from "../types";
import { WHERE } from "./assembly";
import { assembleFile } from "./behavior3/assembler";
import { assembleFolder } from "./btrees/assembler";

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
	if (typeIs(source, "Instance")) {
		if (!source.IsA("Folder")) {
			const advice = source.IsA("ModuleScript") ? "Give what it returns" : "Give a BTrees folder, or a file's text";
			refuse(WHERE, `${source.GetFullName()} is a ${source.ClassName}. ${advice}`);
		}
		if (!typeIs(nodes, "table") || next(nodes)[0] !== undefined) {
			refuse(WHERE, "a BTrees folder has its own tasks, so nodes must be nil. Options come third");
		}
		checkKeys(WHERE, "option", options, ["shared"]);
		checkOptional(WHERE, "shared", options.shared, "table");
		return assembleFolder(source, options.shared);
	}
	checkNodes(nodes);
	checkKeys(WHERE, "option", options, ["tree"]);
	checkOptional(WHERE, "tree", options.tree, "string");
	return assembleFile(source, nodes, options.tree);
}
