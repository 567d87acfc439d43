// Errors from user code, caught with their traceback.
import { describeThrown, describeValue } from "./naming";
import type { TreeNode } from "./program";
import { Frame, usersFrames } from "./stack";

/** An error as it was thrown. It can be thrown again later without losing its traceback. */
export class Fault {
	/** The user has already been told of this error. It still ends the tick that throws it, but is not reported again. */
	isReported = false;

	constructor(
		readonly message: string,
		readonly traceback: string,
		/** The script and line that threw the error. */
		readonly origin: string,
		readonly frames: ReadonlyArray<Frame>,
	) {}
}

export interface NodeFault {
	readonly fault: Fault;
	readonly treeNode: TreeNode;
}

/** Thrown to unwind a tick whose context was stopped. It is not an error. */
export const INTERRUPTED = new Fault("the context was stopped", "", "", []);

/** The error handler for `xpcall`. It turns what was thrown into a Fault, while the stack is still there to read. */
export function capture(thrown: unknown): Fault {
	if (typeIs(thrown, "table") && getmetatable(thrown) === Fault) return thrown as Fault;
	// Level 2 is what threw, unless that is a C function such as `error`, which has no line.
	const [source, line] = debug.info(debug.info(2, "s")[0] === "[C]" ? 3 : 2, "sl");
	const frames = usersFrames(coroutine.running());
	return new Fault(describeThrown(thrown), debug.traceback(undefined, 2), `${source}:${line}`, frames);
}

/** Returns the name of the user's function that threw, if the node has several. */
export function hookOf({ fault, treeNode }: NodeFault): string | undefined {
	const { hooks = [] } = treeNode.definition;
	for (const { running } of fault.frames) {
		const names = hooks.filter(([, hook]) => hook === running).map(([name]) => name);
		if (!names.isEmpty()) return names.join(" or ");
	}
}

export function rejectStatus(value: unknown, hook?: string, expected = '"success", "failure" or "running"'): never {
	error(`${hook === undefined ? "" : `${hook} `}returned ${describeValue(value)}; expected ${expected}`, 0);
}
