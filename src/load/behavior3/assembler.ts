// Builds the definitions of a drawn tree, each node once, and carries on past problems so as to find them all.
import { DEFINITION, isNode } from "../../core/definition";
import { describeValue } from "../../core/naming";
import type { Definition } from "../../core/program";
import { tag } from "../../nodes/decorators/tag";
import { toNode } from "../../nodes/node";
import type { NodeMap, Props } from "../../types";
import { Assembly, BROKEN, WHERE } from "../assembly";
import { listBriefly, Problems } from "../problems";
import { Arguments, describeArguments, fillProperties } from "./arguments";
import { DrawnNode, DrawnTree, Fields, fillTitle, isMap, readNode, toId } from "./drawing";
import { chooseTree, readTrees } from "./file";
import { OWN_NODES } from "./own-nodes";
import { createProps } from "./props";
import { STANDARD_NODES } from "./standard-nodes";
import { WaitChecker } from "./waits";

/**
 * The definitions that have been built for one drawn node. There is one for each set of values that subtree nodes give
 * to the `<name>`s in and beneath it.
 */
interface Builds {
	readonly node: DrawnNode;
	asked?: ReadonlyArray<string>;
	readonly byArguments: Map<string, Definition>;
}

/** The tree that a node is being built in, and the subtree nodes around it. */
interface BuildScope {
	readonly tree: DrawnTree;
	readonly around?: Arguments;
	/** Collects each `<name>` that the node, or any beneath it, uses. */
	readonly asked: Set<string>;
}

class Assembler {
	readonly assembly = new Assembly();
	readonly waits = new WaitChecker();
	private readonly treesById = new Map<string, DrawnTree | "ambiguous">();
	private readonly builds = new Map<DrawnTree, Map<string, Builds>>();

	constructor(
		private readonly trees: ReadonlyArray<DrawnTree>,
		private readonly custom: NodeMap,
	) {
		for (const tree of trees) {
			this.builds.set(tree, new Map());
			if (tree.id !== undefined) this.treesById.set(tree.id, this.treesById.has(tree.id) ? "ambiguous" : tree);
		}
	}

	buildTree(scope: BuildScope): Definition {
		const { tree } = scope;
		const label = `tree ${tree.label}`;
		const root = toId(tree.root);
		if (tree.root === undefined) return this.fail(label, "is empty: nothing is joined to its root");
		if (root === undefined) return this.fail(label, `root must be an id, got ${describeValue(tree.root)}`);
		if (!isMap(tree.nodes)) return this.fail(label, `nodes must be an object by id, got ${describeValue(tree.nodes)}`);
		return this.findOrBuild(scope, root, label);
	}

	private fail(label: string, problem: string): Definition {
		return this.assembly.fail(label, problem);
	}

	private findOrBuild({ tree, around, asked }: BuildScope, id: string, parentLabel: string): Definition {
		const byId = this.builds.get(tree)!;
		if (!byId.has(id)) {
			const node = readNode(tree, id);
			if (!node) return this.fail(parentLabel, `refers to the id "${id}", which no node has`);
			byId.set(id, { node, byArguments: new Map() });
		}
		const builds = byId.get(id)!;
		const earlier = builds.asked && builds.byArguments.get(describeArguments(builds.asked, around));
		const definition = earlier ?? this.buildNode({ tree, around, asked: new Set() }, id, builds);
		for (const name of builds.asked ?? []) asked.add(name);
		return definition;
	}

	private buildNode(scope: BuildScope, id: string, builds: Builds): Definition {
		const { node } = builds;
		const { tree, around, asked } = scope;
		const properties = fillProperties(node.properties, around, asked);
		const title = node.title === undefined ? undefined : fillTitle(node.title, properties);
		const label = `"${title ?? node.name ?? "untitled"}" (${id})${this.trees.size() > 1 ? ` in tree ${tree.label}` : ""}`;
		return this.assembly.enter(builds, label, () => {
			for (const problem of node.problems) this.fail(label, problem);
			const children = node.children.map((child) => this.findOrBuild(scope, child, label));
			const bare = node.name === undefined ? BROKEN : this.resolve(scope, node.name, properties, children, label);
			const definition = title === undefined ? bare : tag(bare, title);
			this.waits.noteAlias(definition, bare);
			builds.asked ??= [...asked];
			builds.byArguments.set(describeArguments(builds.asked, around), definition);
			return definition;
		});
	}

	private buildSubtree({ around, asked }: BuildScope, tree: DrawnTree, given: Fields): Definition {
		const within: BuildScope = { tree, around: { given, outer: around }, asked: new Set() };
		const definition = this.buildTree(within);
		for (const name of within.asked) if (given[name] === undefined) asked.add(name);
		return definition;
	}

	private resolve(
		scope: BuildScope,
		name: string,
		properties: Fields,
		children: Array<Definition>,
		label: string,
	): Definition {
		const count = children.size();
		const subtree = this.treesById.get(name);
		const custom = this.custom[name] as NodeMap[string] | undefined;
		const builtIn = STANDARD_NODES[name] ?? OWN_NODES[name];

		if (subtree === "ambiguous") return this.fail(label, `several trees have the id "${name}"`);
		if (subtree)
			return count > 0
				? this.fail(label, "is a subtree, which takes no children")
				: this.buildSubtree(scope, subtree, properties);
		if (typeIs(custom, "function")) {
			return this.make(properties, label, (props) => {
				const made: unknown = custom(props, children.map(toNode));
				if (!isNode(made)) error(`the function for "${name}" returned ${describeValue(made)}; expected a node`, 0);
				return made[DEFINITION];
			});
		}
		if (isNode(custom)) {
			if (count === 0) return custom[DEFINITION];
			return this.fail(label, `has children, so "${name}" must be a function (props, children), not a ready node`);
		}
		if (!builtIn)
			return this.fail(
				label,
				`unknown name "${name}"${this.assembly.suggest(name, this.custom, STANDARD_NODES, OWN_NODES)}`,
			);

		const { takes, build } = builtIn;
		if (takes !== "children" && count !== (takes === "one child" ? 1 : 0)) {
			this.fail(label, `${name} takes ${takes}, but has ${count === 0 ? "none" : count}`);
		}
		const given = takes === "one child" && count === 0 ? [BROKEN] : children;
		const built = this.make(properties, label, (props) => build(given, props, label));
		this.waits.noteBuiltIn(name, built, children, label);
		return built;
	}

	private make(properties: Fields, label: string, create: (props: Props) => Definition): Definition {
		const before = this.assembly.problems.count;
		// A callback may keep the props and read them in a tick. A bad property then throws, since the load is over.
		let problems: Problems | undefined = this.assembly.problems;
		const props = createProps(properties, (problem) => {
			if (!problems) error(`${label}: ${problem}`, 0);
			problems.add(label, problem);
		});
		const [ok, made] = pcall(create, props);
		problems = undefined;
		if (ok) return made;
		// A bad property is replaced by a stand-in value, which most likely caused this throw. Only the property is
		// reported.
		if (this.assembly.problems.count > before) return BROKEN;
		// The constructor's prefix is cut off, since the whole error will name the line that called bt.load.
		return this.fail(label, tostring(made).gsub("^.-%[Canopy%] ", "")[0]);
	}
}

export function assembleFile(source: unknown, nodes: NodeMap, wanted: string | undefined): Definition {
	const trees = readTrees(source);
	const tree = chooseTree(trees, wanted);
	const assembler = new Assembler(trees, nodes);
	const root = assembler.assembly.finish(assembler.buildTree({ tree, asked: new Set() }), tree.label);
	if (!assembler.waits.warnings.isEmpty()) warn(`[Canopy] ${WHERE}: ${listBriefly(assembler.waits.warnings, "\n")}`);
	return root;
}
