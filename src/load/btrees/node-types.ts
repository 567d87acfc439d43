// BTrees' types of node, in terms of Canopy's.
import { describeValue } from "../../core/naming";
import type { Definition } from "../../core/program";
import { isFiniteAmount } from "../../core/validate";
import { random } from "../../nodes/composites/random";
import { memorySelect, sequence } from "../../nodes/composites/sequence";
import { always } from "../../nodes/decorators/always";
import { invert } from "../../nodes/decorators/invert";
import { loop } from "../../nodes/decorators/loop";
import { action } from "../../nodes/leaves/action";
import { toNode } from "../../nodes/node";
import { childOf, readParameter } from "./folder";
import { whileNode } from "./while";

/** What a node may need from outside its own folder. Each function throws a message if that is missing or wrong. */
export interface NodeResolver {
	task(module: ModuleScript): Definition;
	query(board: string, key: string, value: string): Definition;
	findTree(node: Instance, name: string): Instance;
}

export interface Drawn {
	readonly node: Instance;
	readonly children: ReadonlyArray<Definition>;
	/** The folder of each child, or false for a link that leads nowhere. */
	readonly childFolders: ReadonlyArray<Instance | false>;
}

export interface NodeType {
	readonly least: number;
	readonly most: number;
	/**
	 * Returns the node's definition, or the folder of the tree that it stands for. It throws a message if the node is
	 * wrong.
	 */
	readonly build: (drawn: Drawn, resolver: NodeResolver) => Definition | Instance;
}

/**
 * The most links that are followed from one node. It is more than a designer would chain, and keeps the search short.
 */
const MAX_LINKS = 100;

/** Returns a node's count, or nil if it has no limit. */
function readCount(node: Instance): number | undefined {
	const given = readParameter(node, "Count") ?? 0;
	const count = typeIs(given, "string") ? tonumber(given) : given;
	if (!typeIs(count, "number") || count !== count) error(`its Count is ${describeValue(given)}; expected a number`, 0);
	return count >= 1 && count < math.huge ? math.floor(count) : undefined;
}

function readText(node: Instance, name: string): string {
	const value = readParameter(node, name);
	return value === undefined || typeIs(value, "Instance") ? error(`has no ${name} parameter`, 0) : tostring(value);
}

function readWeight(child: Instance | false): number {
	const weight = (child ? (childOf(child, "Weight", "ValueBase") as NumberValue | undefined)?.Value : undefined) ?? 1;
	if (isFiniteAmount(weight)) return math.floor(weight);
	error(`the Weight of its child "${child}" is ${describeValue(weight)}; expected a number >= 0`, 0);
}

function findModule(node: Instance): ModuleScript {
	const seen = new Set<Instance>();
	let holder = node;
	for (const _link of $range(0, MAX_LINKS)) {
		const module = holder.IsA("ModuleScript") ? holder : holder.FindFirstChildOfClass("ModuleScript");
		if (module) return module;
		const whose = holder === node ? "" : `its Link leads to ${holder.GetFullName()}, where `;
		const link = childOf(holder, "Link", "ObjectValue") ?? error(`${whose}there is no ModuleScript and no Link`, 0);
		seen.add(holder);
		holder = link.Value ?? error(`${whose}the Link is an empty link`, 0);
		if (seen.has(holder)) error(`its Link is part of a cycle, through ${holder.GetFullName()}`, 0);
	}
	error(`its Link leads through more than ${MAX_LINKS} others`, 0);
}

function forced(status: "success" | "failure"): NodeType {
	return {
		least: 0,
		most: 1,
		build: ({ children }) => (children.isEmpty() ? action(() => status) : always(children[0], status)),
	};
}

function composite(build: NodeType["build"]): NodeType {
	return { least: 1, most: math.huge, build };
}

function exactly(count: number, build: NodeType["build"]): NodeType {
	return { least: count, most: count, build };
}

export const NODE_TYPES: Readonly<Record<string, NodeType | undefined>> = {
	Sequence: composite(({ children }) => sequence(children.map(toNode))),
	Selector: composite(({ children }) => memorySelect(children.map(toNode))),
	Random: composite(({ children, childFolders }) => {
		const weights = childFolders.map(readWeight);
		if (weights.every((weight) => weight === 0)) error("none of its children has a Weight of 1 or more", 0);
		return random(children.map(toNode), weights);
	}),
	While: exactly(2, ({ node, children }) => whileNode(children, readCount(node))),

	Invert: exactly(1, ({ children }) => invert(children[0])),
	Succeed: forced("success"),
	Fail: forced("failure"),
	Repeat: exactly(1, ({ node, children: [child] }) => {
		const breaks = tostring(readParameter(node, "BreakOnFail")).lower() === "true";
		return loop(breaks ? child : always(child, "success"), readCount(node));
	}),

	Task: exactly(0, ({ node }, resolver) => resolver.task(findModule(node))),
	"External Task": exactly(0, ({ node }, resolver) => {
		const source = readParameter(node, "Source") ?? error("its Source is an empty link", 0);
		if (typeIs(source, "Instance") && source.IsA("ModuleScript")) return resolver.task(source);
		error(
			`its Source is ${typeIs(source, "Instance") ? `a ${source.ClassName}` : describeValue(source)}; expected a ModuleScript`,
			0,
		);
	}),
	"Blackboard Query": exactly(0, ({ node }, resolver) =>
		resolver.query(readText(node, "Board"), readText(node, "Key"), readText(node, "Value")),
	),
	Tree: exactly(0, ({ node }, resolver) => resolver.findTree(node, readText(node, "TreeID"))),
};
