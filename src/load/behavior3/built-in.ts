// The description of a built-in node, which a file may use without an entry in the game's `nodes`.
import type { Definition } from "../../core/program";
import { toNode } from "../../nodes/node";
import type { Node, Props } from "../../types";

export interface BuiltIn {
	readonly takes: "no children" | "one child" | "children";
	/** Makes the node's definition, and throws if a property is bad. */
	readonly build: (children: ReadonlyArray<Definition>, props: Props, label: string) => Definition;
}

export function composite(define: (nodes: ReadonlyArray<Node>) => Definition): BuiltIn {
	return { takes: "children", build: (children) => define(children.map(toNode)) };
}

export function decorator(decorate: (child: Definition, props: Props) => Definition): BuiltIn {
	return { takes: "one child", build: ([child], props) => decorate(child, props) };
}

export function leaf(define: (props: Props, label: string) => Definition): BuiltIn {
	return { takes: "no children", build: (_children, props, label) => define(props, label) };
}
