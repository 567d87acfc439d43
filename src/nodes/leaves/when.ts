//!native
//!optimize 2
// when: succeeds if an entry of the board is neither false nor nil, or if it passes a comparison. A nil entry fails
// every ordering.
import type { Test } from "../../core/compiled";
import { define } from "../../core/definition";
import { describeValue } from "../../core/naming";
import type { Comparison, Definition } from "../../core/program";
import { checkKey, refuseValue } from "../../core/validate";
import type { Operator } from "../../types";
import { buildCheck } from "./check";

type Key = string | number;
type Board = Readonly<Record<Key, number | undefined>>;

function entryOf(board: unknown, key: Key): number | undefined {
	return (board as Board)[key];
}

const TESTS: Readonly<Record<Operator, (key: Key, value: number) => Test>> = {
	"==": (key, value) => (board) => entryOf(board, key) === value,
	"~=": (key, value) => (board) => entryOf(board, key) !== value,
	"<": (key, value) => (board) => {
		const entry = entryOf(board, key);
		return entry !== undefined && entry < value;
	},
	"<=": (key, value) => (board) => {
		const entry = entryOf(board, key);
		return entry !== undefined && entry <= value;
	},
	">": (key, value) => (board) => {
		const entry = entryOf(board, key);
		return entry !== undefined && entry > value;
	},
	">=": (key, value) => (board) => {
		const entry = entryOf(board, key);
		return entry !== undefined && entry >= value;
	},
};

function show(value: unknown): string {
	if (typeIs(value, "Instance")) return value.Name;
	if (typeIs(value, "number")) return "%.6g".format(value);
	return typeIs(value, "EnumItem") || typeIs(value, "Vector3") ? tostring(value) : describeValue(value);
}

function compare(key: Key, op: Operator | undefined, value: unknown): Comparison {
	const rest = op === undefined ? "" : ` ${op} ${show(value)}`;
	return {
		test: op === undefined ? (board) => entryOf(board, key) as unknown as boolean : TESTS[op](key, value as number),
		fields: { key, op, value },
		describe: (board) => {
			if (board === undefined) return `${key}${rest}`;
			const [ok, entry] = pcall(entryOf, board, key);
			return `${key} ${ok ? show(entry) : "(unreadable)"}${rest}`;
		},
	};
}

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
		comparison,
		build: (site) => {
			site.report(() => comparison.fields);
			return buildCheck(site, comparison.test);
		},
	});
}
