//!native
//!optimize 2
// A condition on an entry of the board, as `when` and `guard` ask it and as a sleeping context watches it.
import type { Test } from "../core/compiled";
import { assume } from "../core/forecast";
import { describeValue } from "../core/naming";
import type { Key, Need } from "../core/plan";
import type { Comparison, Foresee } from "../core/program";
import type { Operator } from "../types";
import { foreseeByAsking } from "./harmless";

type Board = Readonly<Record<Key, number | undefined>>;

function entryOf(board: unknown, key: Key): number | undefined {
	return (board as Board)[key];
}

export const TESTS: Readonly<Record<Operator, (key: Key, value: number) => Test>> = {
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

function foreseeing(key: Key, op: Operator | undefined, value: unknown, test: Test): Foresee {
	const orderedType = op !== undefined && op !== "==" && op !== "~=" && type(value);
	const mayHaveEq = typeIs(value, "table") && getmetatable(value) !== undefined;
	const inGeneral = foreseeByAsking((board) => {
		const entry = entryOf(board, key);
		if (mayHaveEq || (orderedType !== false && entry !== undefined && type(entry) !== orderedType)) return undefined;
		return test(board, undefined) ? true : false;
	});
	// Most conditions are off most of the time, and most are of these two forms.
	const least = op === "<" && typeIs(value, "number") && value;
	const usual: Need = least === false ? { is: "unset", key } : { is: "atLeast", key, least };

	return (position, onPass) => {
		const otherwise = inGeneral(position, onPass);
		return (nap, state, base) => {
			const entry = entryOf(nap.board, key);
			const isUsual =
				op === undefined
					? !(entry as unknown as boolean)
					: least !== false && typeIs(entry, "number") && entry >= least;
			if (!isUsual) return otherwise(nap, state, base);
			assume(nap, usual);
			return "failure";
		};
	};
}

export function compare(key: Key, op: Operator | undefined, value: unknown): Comparison {
	const rest = op === undefined ? "" : ` ${op} ${show(value)}`;
	const test: Test =
		op === undefined ? (board) => entryOf(board, key) as unknown as boolean : TESTS[op](key, value as number);
	return {
		test,
		foresee: foreseeing(key, op, value, test),
		fields: { key, op, value },
		describe: (board) => {
			if (board === undefined) return `${key}${rest}`;
			const [ok, entry] = pcall(entryOf, board, key);
			return `${key} ${ok ? show(entry) : "(unreadable)"}${rest}`;
		},
	};
}
