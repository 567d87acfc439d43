// Finds the trees in an editor file, and the one to load.
import { describeValue } from "../../core/naming";
import { refuse, refuseValue } from "../../core/validate";
import { WHERE } from "../assembly";
import { describeCycle, listBriefly } from "../problems";
import { DrawnTree, Fields, isList, readNode, toId } from "./drawing";
import { decodeJson } from "./json";

function refuseFile(problem: string): never {
	refuse(WHERE, problem);
}

function decode(source: unknown): unknown {
	if (typeIs(source, "table")) return source;
	if (!typeIs(source, "string"))
		refuseValue(WHERE, "the source", "JSON text, a decoded table or a BTrees folder", source);
	return decodeJson(source);
}

function toTree(value: unknown, index: number): DrawnTree {
	const fields: Fields = typeIs(value, "table") ? (value as Fields) : {};
	const id = toId(fields.id);
	const title = toId(fields.title);
	const label = title !== undefined ? `"${title}"` : (id ?? `number ${index + 1}`);
	return { id, title, label, root: fields.root, nodes: fields.nodes };
}

export function readTrees(source: unknown): Array<DrawnTree> {
	const decoded = decode(source);
	if (!typeIs(decoded, "table")) refuseFile(`the file holds ${describeValue(decoded)}, not a behavior3 tree`);
	if (1 in decoded) refuseFile("the file is a list of node declarations, with no tree. Export a tree or a project");

	const { data } = decoded as Fields;
	const { trees, root, nodes } = (typeIs(data, "table") ? data : decoded) as Fields;
	if (trees !== undefined) {
		if (!isList(trees)) refuseFile(`the project's trees must be a list, got ${describeValue(trees)}`);
		return trees.map(toTree);
	}
	if (typeIs(root, "table")) {
		refuseFile("the file is in the nested format of behavior3lua and behavior3-ts, not the behavior3 editor's");
	}
	if (root === undefined && nodes === undefined) {
		refuseFile("the file is not a behavior3 tree or project: it has no root, nodes, trees or data");
	}
	return [toTree(typeIs(data, "table") ? data : decoded, 0)];
}

/** The names of the nodes that a tree reaches, whatever else is wrong with it. */
function namesReached(tree: DrawnTree): Set<string> {
	const names = new Set<string>();
	const root = toId(tree.root);
	const queue = root === undefined ? [] : [root];
	const seen = new Set<string>(queue);
	for (const id of queue) {
		const node = readNode(tree, id);
		if (node?.name !== undefined) names.add(node.name);
		for (const child of node?.children ?? []) {
			if (!seen.has(child)) queue.push(child);
			seen.add(child);
		}
	}
	return names;
}

function list(trees: ReadonlyArray<DrawnTree>): string {
	const labels = trees.map(({ label, id, title }) =>
		id !== undefined && title !== undefined ? `${label} (${id})` : label,
	);
	return listBriefly(labels, ", ");
}

export function chooseTree(trees: ReadonlyArray<DrawnTree>, wanted: string | undefined): DrawnTree {
	const drawn = trees.filter((tree) => tree.root !== undefined);
	if (wanted !== undefined) {
		const byId = trees.filter((tree) => tree.id === wanted);
		const matches = byId.isEmpty() ? trees.filter((tree) => tree.title === wanted) : byId;
		if (matches.isEmpty()) refuseFile(`no tree has the title or id "${wanted}". The file has: ${list(trees)}`);
		if (matches.size() > 1) refuseFile(`several trees are called "${wanted}". Choose one by id: ${list(matches)}`);
		if (matches[0].root === undefined) refuseFile(`tree ${matches[0].label} is empty: nothing is joined to its root`);
		return matches[0];
	}

	if (drawn.isEmpty()) refuseFile("every tree in the file is empty: nothing is joined to a root");
	if (drawn.size() === 1) return drawn[0];
	const userOf = new Map<string, DrawnTree>();
	for (const tree of drawn) for (const name of namesReached(tree)) if (name !== tree.id) userOf.set(name, tree);
	const unused = drawn.filter(({ id }) => id === undefined || !userOf.has(id));
	if (unused.size() === 1) return unused[0];
	if (unused.isEmpty())
		refuseFile(`each tree is used by another, so they form a cycle: ${findCycle(drawn[0], userOf)}`);
	refuseFile(`the file has several trees. Choose one with the tree option: ${list(unused)}`);
}

/** Walks from each tree to one that uses it until a tree comes round again. */
function findCycle(first: DrawnTree, userOf: ReadonlyMap<string, DrawnTree>): string {
	const seen = new Set<DrawnTree>();
	let start = first;
	for (; !seen.has(start); start = userOf.get(start.id!)!) seen.add(start);
	const users = [start];
	for (let user = userOf.get(start.id!)!; user !== start; user = userOf.get(user.id!)!) users.push(user);
	return describeCycle(users.size(), (step) => users[-step % users.size()].label);
}
