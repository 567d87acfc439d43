// Finds out from its shape that a tree can never sleep, so that its contexts need not keep trying.
import type { Result } from "../core/compiled";
import type { Position } from "../core/program";

/** Whether its forecast might ever say that it rests, or give each result. */
type Hopes = Readonly<Record<"rests" | Result, boolean>>;

/** For a composite that goes on to its next child at each `proceed`. */
function inTurn(children: ReadonlyArray<Hopes>, proceed: Result, resumes: boolean): Hopes {
	const stop = proceed === "success" ? "failure" : "success";
	const hopes = { rests: false, success: false, failure: false };
	let isReached = true;
	for (const child of children) {
		hopes.rests ||= child.rests && (isReached || resumes);
		hopes[stop] ||= child[stop] && isReached;
		isReached &&= child[proceed];
	}
	hopes[proceed] = isReached;
	return hopes;
}

function findHopes({ offered, shape, children }: Position): Hopes {
	const hopes = children.map(findHopes);
	const [first] = hopes;
	const answers = offered?.answers !== undefined;
	if (shape?.is === "select") return inTurn(hopes, "failure", false);
	if (shape?.is === "sequence" || shape?.is === "reactiveSequence")
		return inTurn(hopes, "success", shape.is === "sequence");
	if (shape?.is === "alias" || shape?.is === "serve") return first;
	if (shape?.is === "inverse") return { rests: first.rests, success: first.failure, failure: first.success };
	if (shape?.is === "guard" && answers) return { ...first, failure: true };
	// Any other kind gets the benefit of the doubt.
	const mayRest = hopes.isEmpty() || hopes.some(({ rests, success }) => rests || success);
	return { rests: mayRest && offered?.rests !== undefined, success: answers, failure: answers };
}

export function maySleep(root: Position): boolean {
	const { rests, success, failure } = findHopes(root);
	return rests || success || failure;
}
