// Reads the Instances of a BTrees tree, trusting none of them.

const TREE_TAG = "_BTree";

/** Finds a child by name and by class, since a task's module may have any name. */
export function childOf<Class extends keyof Instances>(
	parent: Instance,
	name: string,
	className: Class,
): Instances[Class] | undefined {
	return parent.GetChildren().find((child) => child.Name === name && child.IsA(className)) as Instances[Class];
}

export function typeOfNode(node: Instance): string | undefined {
	return childOf(node, "Type", "StringValue")?.Value;
}

/** Finds the root among the nodes named Root. It goes by type too, since another node may have that title. */
export function findRoot(nodes: Instance): Instance | undefined {
	const named = nodes.GetChildren().filter((node) => node.Name === "Root");
	return named.find((node) => typeOfNode(node) === "Root") ?? named[0];
}

export function findRepeatedTitles(nodes: Instance): Set<string> {
	const [seen, repeated] = [new Set<string>(), new Set<string>()];
	for (const { Name } of nodes.GetChildren()) (seen.has(Name) ? repeated : seen).add(Name);
	return repeated;
}

/** Returns the folders of a node's children, in order. */
export function readOutputs(node: Instance, complain: (problem: string) => void): Array<Instance | false> {
	const outputs = new Array<{ readonly place: number; readonly child: Instance | false }>();
	const places = new Set<number>();
	for (const output of childOf(node, "Outputs", "Folder")?.GetChildren() ?? []) {
		const place = tonumber(output.Name);
		if (!output.IsA("ObjectValue") || place === undefined || place !== place) {
			complain(`its output "${output.Name}" must be an ObjectValue that is named by a number`);
			continue;
		}
		if (places.has(place)) complain(`has more than one output ${place}`);
		if (!output.Value) complain(`its output ${place} is an empty link`);
		places.add(place);
		outputs.push({ place, child: output.Value ?? false });
	}
	return outputs.sort((a, b) => a.place < b.place).map(({ child }) => child);
}

/** Returns the value of a node's parameter, whose name may be in any case. */
export function readParameter(node: Instance, name: string): unknown {
	const parameters = childOf(node, "Parameters", "Folder")?.GetChildren() ?? [];
	const found = parameters.find((value) => value.Name.lower() === name.lower() && value.IsA("ValueBase"));
	return (found as StringValue | undefined)?.Value;
}

/** Returns, by name, the trees that a Tree node in `folder` may refer to. */
export function findTrees(folder: Instance): Map<string, Array<Instance>> {
	const trees = new Set(game.GetService("CollectionService").GetTagged(TREE_TAG));
	if (!folder.IsDescendantOf(game)) {
		// CollectionService knows only what is in the game, so the Instances around this folder are searched too.
		let top = folder;
		while (top.Parent) top = top.Parent;
		for (const other of [top, ...top.GetDescendants()]) if (other.HasTag(TREE_TAG)) trees.add(other);
	}
	const byName = new Map<string, Array<Instance>>();
	for (const tree of trees) {
		if (!byName.has(tree.Name)) byName.set(tree.Name, []);
		byName.get(tree.Name)!.push(tree);
	}
	return byName;
}

/** Returns those of `trees` that have the most ancestors in common with `node`. */
export function nearestTo(node: Instance, trees: ReadonlyArray<Instance>): ReadonlyArray<Instance> {
	for (let around = node.Parent; around; around = around.Parent) {
		const within = trees.filter((tree) => tree === around || tree.IsDescendantOf(around!));
		if (!within.isEmpty()) return within;
	}
	return trees;
}
