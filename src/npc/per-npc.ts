// Values per NPC: an argument or an option that is either fixed, or a function of the board and the agent.
import { describeValue } from "../core/naming";
import { checkFunction, checkOptional, isFiniteAmount, refuseValue } from "../core/validate";

export type Read<T> = (board: unknown, agent: unknown) => T;

export interface ValueKind<T> {
	/** Says what is accepted, in an error. */
	readonly expected: string;
	/** Returns nil for a value that is not accepted. */
	readonly convert: (value: unknown) => T | undefined;
}

export const AMOUNT: ValueKind<number> = {
	expected: "a finite number >= 0",
	convert: (value) => (isFiniteAmount(value) ? value : undefined),
};

/** An amount that may be infinite. */
export const LIMIT: ValueKind<number> = {
	expected: "a number >= 0",
	convert: (value) => (typeIs(value, "number") && value >= 0 ? value : undefined),
};

/** A fixed value is checked now, and a function's result each time that it is read. */
export function valueReader<T>(
	where: string,
	name: string,
	given: unknown,
	{ expected, convert }: ValueKind<T>,
): Read<T> {
	if (typeIs(given, "function")) {
		return (board, agent) => {
			const value: unknown = given(board, agent);
			return (
				convert(value) ?? error(`the function for ${name} returned ${describeValue(value)}; expected ${expected}`, 0)
			);
		};
	}
	const fixed = convert(given) ?? refuseValue(where, name, `${expected}, or a function that returns one`, given);
	return () => fixed;
}

export function optionalReader<T>(
	where: string,
	name: string,
	given: unknown,
	kind: ValueKind<T>,
): Read<T | undefined> {
	return given === undefined ? () => undefined : valueReader(where, name, given, kind);
}

/** Checks and copies an option that has a function for each of some names. */
export function copyFunctions<T extends object>(where: string, option: string, given: T): T {
	checkOptional(where, option, given, "table");
	for (const [name, value] of pairs(given as unknown as Map<unknown, unknown>)) {
		if (!typeIs(name, "string")) refuseValue(where, `each key of ${option}`, "a string", name);
		checkFunction(where, `${option}.${name}`, value);
	}
	return { ...given };
}

/** Returns a value's text for `explain` and traces, or nil for a function. */
export function describeFixed(given: unknown): string | undefined {
	return typeIs(given, "function") ? undefined : tostring(given);
}
