// The form of a node that a file may use without the game's saying what it means.
import type { Definition } from "../../core/program";
import { toNode } from "../../nodes/node";
import type { Node, Props } from "../../types";

export interface BuiltIn {
	readonly takes: "no children" | "one child" | "children";
	/** Throws at a bad property. */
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
