// when: succeeds if an entry of the board is neither false nor nil, or if it passes a comparison. A nil entry fails
// every ordering.
import { define } from "../../core/definition";
import type { Definition } from "../../core/program";
import { checkKey, refuseValue } from "../../core/validate";
import type { Operator } from "../../types";
import { compare, Key, TESTS } from "../comparison";
import { buildCheck } from "./check";

export function when(key: Key, op?: Operator, value?: unknown): Definition {
	const where = "bt.when";
	checkKey(where, key, "a string or a number");
	if (op === undefined ? value !== undefined : TESTS[op] === undefined) {
		refuseValue(where, "the operator", '"==", "~=", "<", "<=", ">" or ">="', op);
	}
	if (op !== undefined && op !== "==" && op !== "~=" && !typeIs(value, "number") && !typeIs(value, "string")) {
		refuseValue(where, `the value after ${op}`, "a number or a string", value);
	}
	if (value !== value) refuseValue(where, "the value", "one that can be compared", value);

	const comparison = compare(key, op, value);
	return define({
		kind: "when",
		canRun: false,
		acts: false,
		comparison,
		build: (builder) => {
			builder.report(() => comparison.fields);
			return buildCheck(builder, comparison.test);
		},
	});
}
