// Builds the definitions of a drawn tree, each node once, and carries on past problems so as to find them all.
import { tag } from "../../nodes/decorators/tag";
import { DEFINITION, describeExcess, isNode } from "../../core/definition";
import { action } from "../../nodes/leaves/action";
import { toNode } from "../../nodes/node";
import { describeValue } from "../../core/naming";
import type { Definition } from "../../core/program";
import { refuse } from "../../core/validate";
import type { NodeMap, Props } from "../../types";
import { TreeLimit } from "../../types/constants";
import { describeCycle, Problems } from "../problems";
import { BUILT_INS } from "./built-ins";
import { DrawnNode, DrawnTree, isMap, readNode, toId } from "./drawing";
import { nearMatch } from "../near-match";
import { createProps } from "./props";

/** Suggestions are slow to find, and a file with more unknown names than this has another problem. */
const MAX_SUGGESTIONS = 100;

/** Stands in for what could not be built, so that its parent can still be checked. */
const BROKEN = action(() => "failure");

/** A node that is being built, or that has been. */
interface Visit {
	readonly label: string;
	readonly depth: number;
	built?: Definition;
}

export class Assembler {
	readonly problems = new Problems();
	readonly warnings = new Array<string>();
	private readonly treesById = new Map<string, DrawnTree | "ambiguous">();
	private readonly visits = new Map<DrawnTree, Map<string, Visit>>();
	private readonly path = new Array<Visit>();
	/** Definitions that cannot succeed without waiting. */
	private readonly waiting = new Set<Definition>();
	private suggestions = 0;

	constructor(
		private readonly trees: ReadonlyArray<DrawnTree>,
		private readonly custom: NodeMap,
	) {
		for (const tree of trees) {
			if (tree.id !== undefined) this.treesById.set(tree.id, this.treesById.has(tree.id) ? "ambiguous" : tree);
		}
	}

	buildTree(tree: DrawnTree): Definition {
		const label = `tree ${tree.label}`;
		const root = toId(tree.root);
		if (tree.root === undefined) return this.fail(label, "is empty: nothing is joined to its root");
		if (root === undefined) return this.fail(label, `root must be an id, got ${describeValue(tree.root)}`);
		if (!isMap(tree.nodes)) return this.fail(label, `nodes must be an object by id, got ${describeValue(tree.nodes)}`);
		if (!this.visits.has(tree)) this.visits.set(tree, new Map());
		return this.buildNode(tree, root, label);
	}

	private fail(label: string, problem: string): Definition {
		this.problems.add(label, problem);
		return BROKEN;
	}

	private buildNode(tree: DrawnTree, id: string, parentLabel: string): Definition {
		const visits = this.visits.get(tree)!;
		const earlier = visits.get(id);
		if (earlier) return earlier.built ?? this.failCycle(earlier);
		const node = readNode(tree, id);
		if (!node) return this.fail(parentLabel, `refers to the id "${id}", which no node has`);
		// Refused on the way down, before the recursion can run out of stack.
		if (this.path.size() >= TreeLimit.Levels) refuse("bt.load", describeExcess(TreeLimit.Levels + 1, 0)!);

		const label = this.trees.size() > 1 ? `${node.label} in tree ${tree.label}` : node.label;
		const visit: Visit = { label, depth: this.path.size() };
		visits.set(id, visit);
		this.path.push(visit);
		for (const problem of node.problems) this.fail(label, problem);
		const children = node.children.map((child) => this.buildNode(tree, child, label));
		const bare = node.name === undefined ? BROKEN : this.resolve(node.name, node, children, label);
		this.path.pop();

		visit.built = node.title === undefined ? bare : tag(bare, node.title);
		if (this.waiting.has(bare)) this.waiting.add(visit.built);
		return visit.built;
	}

	private failCycle({ label, depth }: Visit): Definition {
		const cycle = describeCycle(this.path.size() - depth, (step) => this.path[depth + step].label);
		return this.fail(label, `is part of a cycle: ${cycle}`);
	}

	private resolve(name: string, node: DrawnNode, children: Array<Definition>, label: string): Definition {
		const count = children.size();
		const subtree = this.treesById.get(name);
		const custom = this.custom[name] as NodeMap[string] | undefined;
		const builtIn = BUILT_INS[name];

		if (subtree === "ambiguous") return this.fail(label, `several trees have the id "${name}"`);
		if (subtree) return count > 0 ? this.fail(label, "is a subtree, which takes no children") : this.buildTree(subtree);
		if (typeIs(custom, "function")) {
			return this.make(node, label, (props) => {
				const made: unknown = custom(props, children.map(toNode));
				if (!isNode(made)) error(`the function for "${name}" returned ${describeValue(made)}; expected a node`, 0);
				return made[DEFINITION];
			});
		}
		if (isNode(custom)) {
			if (count === 0) return custom[DEFINITION];
			return this.fail(label, `has children, so "${name}" must be a function (props, children), not a ready node`);
		}
		if (!builtIn) return this.fail(label, `unknown name "${name}"${this.suggest(name)}`);

		const { takes, build } = builtIn;
		if (takes !== "children" && count !== (takes === "one child" ? 1 : 0)) {
			this.fail(label, `${name} takes ${takes}, but has ${count === 0 ? "none" : count}`);
		}
		const given = takes === "one child" && count === 0 ? [BROKEN] : children;
		const built = this.make(node, label, (props) => build(given, props, label));
		this.watchForWaits(name, built, children, label);
		return built;
	}

	private make(node: DrawnNode, label: string, create: (props: Props) => Definition): Definition {
		const before = this.problems.count;
		// A callback may keep the props and read them in a tick, when there is no list to add to.
		let problems: Problems | undefined = this.problems;
		const props = createProps(node.properties, (problem) => {
			if (!problems) error(`${label}: ${problem}`, 0);
			problems.add(label, problem);
		});
		const [ok, made] = pcall(create, props);
		problems = undefined;
		if (ok) return made;
		// After a bad property, a throw is most likely the work of its stand-in value.
		return this.problems.count > before ? BROKEN : this.fail(label, tostring(made));
	}

	private watchForWaits(name: string, built: Definition, children: Array<Definition>, label: string): void {
		const waits = children.filter((child) => this.waiting.has(child)).size();
		const needed = name === "Sequence" || name === "MemSequence" ? 1 : children.size();
		if (name === "Wait" || (waits > 0 && waits >= needed && name !== "Inverter")) this.waiting.add(built);
		if (name === "Sequence" && waits > 1) {
			this.warnings.push(
				`${label} may never finish: a Sequence starts again on every tick, so its first Wait keeps interrupting the next. Use MemSequence.`,
			);
		}
	}

	private suggest(name: string): string {
		if (++this.suggestions > MAX_SUGGESTIONS) return "";
		const known = new Array<string>();
		for (const names of [this.custom, BUILT_INS]) for (const [key] of pairs(names)) known.push(key);
		const match = nearMatch(name, known.sort());
		return match === undefined ? "" : `. Did you mean "${match}"?`;
	}
}
