// What the loaders share as they walk a drawing: its problems, its cycles, its limits and its misspelt names.
import { describeExcess } from "../core/definition";
import type { Definition } from "../core/program";
import { refuse } from "../core/validate";
import { action } from "../nodes/leaves/action";
import { TreeLimit } from "../types/constants";
import { nearMatch } from "./near-match";
import { describeCycle, Problems } from "./problems";

export const WHERE = "bt.load";

/** Suggestions are slow to find, and a drawing with more unknown names than this has another problem. */
const MAX_SUGGESTIONS = 100;

/** Stands in for what could not be built, so that its parent can still be checked. */
export const BROKEN = action(() => "failure");

export class Assembly {
	readonly problems = new Problems();
	/** The labels of the nodes that are being built, from the root down. */
	private readonly path = new Array<string>();
	private readonly depths = new Map<object, number>();
	private built = 0;
	private suggestions = 0;

	fail(label: string, problem: string): Definition {
		this.problems.add(label, problem);
		return BROKEN;
	}

	/** Calls `build` for a drawn node, or reports a cycle if that node is among its own ancestors. */
	enter(node: object, label: string, build: () => Definition): Definition {
		const { path, depths } = this;
		const depth = depths.get(node);
		if (depth !== undefined) {
			return this.fail(
				label,
				`is part of a cycle: ${describeCycle(path.size() - depth, (step) => path[depth + step])}`,
			);
		}
		// The limits are checked on the way down, before the recursion can run out of stack or of time.
		if (path.size() >= TreeLimit.Levels || ++this.built > TreeLimit.Positions) {
			refuse(WHERE, describeExcess(path.size() + 1, this.built)!);
		}
		depths.set(node, path.push(label) - 1);
		const definition = build();
		path.pop();
		depths.delete(node);
		return definition;
	}

	/** Returns a "Did you mean" for an unknown name, or "" if no known name is near it. */
	suggest(name: string, ...known: Array<object>): string {
		if (++this.suggestions > MAX_SUGGESTIONS) return "";
		const names = new Array<string>();
		for (const byName of known) for (const [key] of pairs(byName)) if (typeIs(key, "string")) names.push(key);
		const match = nearMatch(name, names.sort());
		return match === undefined ? "" : `. Did you mean "${match}"?`;
	}

	/** Refuses a tree that has any problem. */
	finish(root: Definition, label: string): Definition {
		const excess = describeExcess(root.levels, root.nodeCount);
		if (excess !== undefined) this.problems.add(undefined, excess);
		if (this.problems.count > 0) refuse(WHERE, `tree ${label} has ${this.problems.describe()}`);
		return root;
	}
}
