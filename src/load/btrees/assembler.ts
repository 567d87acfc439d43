// Builds the definitions of a BTrees folder, each node once, and carries on past problems so as to find them all.
import type { Definition } from "../../core/program";
import { tag } from "../../nodes/decorators/tag";
import type { LoadOptions } from "../../types";
import { Assembly, BROKEN } from "../assembly";
import { listBriefly } from "../problems";
import { Boards, query } from "./boards";
import { childOf, findRepeatedTitles, findRoot, findTrees, nearestTo, readOutputs, typeOfNode } from "./folder";
import { NODE_TYPES, NodeType, NodeResolver } from "./node-types";
import { moduleTask, readModule } from "./task";

function describeChildren({ least, most }: NodeType): string {
	if (most === math.huge) return `${least} child or more`;
	if (least < most) return `${least} or ${most} children`;
	return least === 1 ? "1 child" : `${least === 0 ? "no" : least} children`;
}

class Assembler implements NodeResolver {
	readonly assembly = new Assembly();
	private readonly built = new Map<Instance, Definition>();
	private readonly tasks = new Map<ModuleScript, Definition>();
	private readonly repeatedTitles = new Map<Instance, Set<string>>();
	private trees?: Map<string, Array<Instance>>;

	constructor(private readonly boards: Boards) {}

	buildTree(folder: Instance): Definition {
		const { assembly } = this;
		const nodes = childOf(folder, "Nodes", "Folder");
		if (!nodes) return assembly.fail(folder.GetFullName(), "has no Nodes folder, so it is not a BTrees tree");
		const root = findRoot(nodes);
		if (!root) return assembly.fail(nodes.GetFullName(), "has no node named Root");
		const label = root.GetFullName();
		const outputs = readOutputs(root, (problem) => assembly.fail(label, problem));
		if (outputs.size() !== 1) return assembly.fail(label, `takes 1 child, but has ${outputs.size()}`);
		return this.buildNode(outputs[0], root, 1);
	}

	task(module: ModuleScript): Definition {
		if (!this.tasks.has(module)) this.tasks.set(module, moduleTask(readModule(module), this.boards));
		return this.tasks.get(module)!;
	}

	query(board: string, key: string, value: string): Definition {
		const { shared: sharedBoards = {} } = this.boards;
		if (board !== "Entity" && !typeIs(sharedBoards[board], "table")) {
			error(
				`the shared option has no board "${board}"${this.assembly.suggest(board, sharedBoards, { Entity: true })}`,
				0,
			);
		}
		return query(this.boards, board === "Entity" ? undefined : board, key, value);
	}

	findTree(node: Instance, name: string): Instance {
		this.trees ??= findTrees(node);
		const found = nearestTo(node, this.trees.get(name) ?? []);
		if (found.size() === 1) return found[0];
		if (found.isEmpty())
			error(`no tree with the _BTree tag is named "${name}"${this.assembly.suggest(name, this.trees)}`, 0);
		error(`several trees are named "${name}": ${listBriefly(found.map((tree) => tree.GetFullName()).sort(), ", ")}`, 0);
	}

	private isTitleRepeated({ Parent: nodes, Name: title }: Instance): boolean {
		if (nodes && !this.repeatedTitles.has(nodes)) this.repeatedTitles.set(nodes, findRepeatedTitles(nodes));
		return nodes !== undefined && this.repeatedTitles.get(nodes)!.has(title);
	}

	private buildNode(node: Instance | false, parent: Instance, place: number): Definition {
		if (!node) return BROKEN;
		const earlier = this.built.get(node);
		if (earlier) return earlier;
		const label = node.GetFullName() + (this.isTitleRepeated(node) ? ` (child ${place} of ${parent.Name})` : "");
		return this.assembly.enter(node, label, () => {
			const definition = tag(this.resolve(node, label), node.Name);
			this.built.set(node, definition);
			return definition;
		});
	}

	private resolve(node: Instance, label: string): Definition {
		const { assembly } = this;
		const name = typeOfNode(node);
		if (name === undefined) return assembly.fail(label, "has no Type, so it is not a node");
		const childFolders = readOutputs(node, (problem) => assembly.fail(label, problem));
		const children = childFolders.map((child, index) => this.buildNode(child, node, index + 1));
		const nodeType = NODE_TYPES[name];
		if (name === "Root" || name === "Comment") return assembly.fail(label, `a ${name} cannot be a child`);
		if (!nodeType) return assembly.fail(label, `unknown type "${name}"${assembly.suggest(name, NODE_TYPES)}`);
		if (children.size() < nodeType.least || children.size() > nodeType.most) {
			return assembly.fail(label, `${name} takes ${describeChildren(nodeType)}, but has ${children.size()}`);
		}
		const [ok, made] = pcall(nodeType.build, { node, children, childFolders }, this);
		if (!ok) return assembly.fail(label, tostring(made));
		return typeIs(made, "Instance") ? this.buildTree(made) : made;
	}
}

export function assembleFolder(folder: Folder, sharedBoards: LoadOptions["shared"]): Definition {
	const assembler = new Assembler({ shared: sharedBoards });
	return assembler.assembly.finish(assembler.buildTree(folder), `"${folder.Name}"`);
}
