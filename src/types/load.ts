// The arguments of `bt.load`.
import type { Node } from "./node";

/** The properties of a node in an editor file. A missing or unreadable one is an error that names node and key. */
export interface Props {
	/** Reads a number, also from text such as `"3"`. */
	readonly number: (this: void, key: string, fallback?: number) => number;
	/** Reads a boolean, also from `"true"` or `"false"`. */
	readonly boolean: (this: void, key: string, fallback?: boolean) => boolean;
	/** Reads text, also from a number or a boolean. */
	readonly string: (this: void, key: string, fallback?: string) => string;
	/** The properties as the file has them. */
	readonly raw: Readonly<Record<string, unknown>>;
}

/** What each name in an editor file means: a ready node, or a function that makes one. */
export type NodeMap<Board = unknown, Agent = unknown> = Readonly<
	Record<string, Node<Board, Agent> | ((props: Props, children: Array<Node<Board, Agent>>) => Node<Board, Agent>)>
>;

/** The options of `bt.load`. */
export interface LoadOptions {
	/** For a BTrees folder: the boards that its queries and tasks share, by name. */
	readonly shared?: Readonly<Record<string, object>>;
	/** For a behavior3 file: the title or id of the tree to load. By default, the one tree that no other uses. */
	readonly tree?: string;
}
