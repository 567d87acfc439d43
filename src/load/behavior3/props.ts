// Typed access to a node's properties, in the spellings that editors save.
import { describeValue } from "../../core/naming";
import { refuseValue } from "../../core/validate";
import type { Props } from "../../types";
import { Fields, isScalar } from "./drawing";

/** The editor saves a field that was left blank as "". */
export function isBlank(value: unknown): boolean {
	return value === undefined || value === "";
}

export function toNumber(value: unknown): number | undefined {
	const parsed = typeIs(value, "string") ? tonumber(value) : value;
	return typeIs(parsed, "number") && parsed === parsed ? parsed : undefined;
}

export function toBoolean(value: unknown): boolean | undefined {
	if (typeIs(value, "boolean")) return value;
	const word = typeIs(value, "string") && value.lower();
	return word === "true" || word === "false" ? word === "true" : undefined;
}

function toText(value: unknown): string | undefined {
	return isScalar(value) ? tostring(value) : undefined;
}

/** If `complain` returns, the caller gets a stand-in value, so that one load finds every bad property. */
export function createProps(raw: Fields, complain: (problem: string) => void): Props {
	const reader =
		<T>(expected: string, convert: (value: unknown) => T | undefined, standIn: T) =>
		(key: string, fallback?: T): T => {
			if (!typeIs(key, "string")) refuseValue("props", "the key", "a string (call with a dot, not a colon)", key);
			const value = raw[key];
			const converted = convert(value);
			if (converted !== undefined) return converted;
			const missing = isBlank(value);
			if (missing && fallback !== undefined) return fallback;
			complain(`property "${key}" ${missing ? "is missing" : `is ${describeValue(value)}`}; expected ${expected}`);
			return standIn;
		};
	return {
		number: reader("a number", toNumber, 1),
		boolean: reader("true or false", toBoolean, false),
		string: reader("text", toText, ""),
		raw,
	};
}
