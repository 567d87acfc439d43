// Checks on arguments, so that a mistake fails on the line that made it.
import { describeValue } from "./naming";

const MAX_LIBRARY_FRAMES = 20;

const entryPoints = new WeakSet<object>();

/** Marks a function that users call, so that `refuse` can blame the line of the user's call. */
export function entryPoint<T extends Callback>(call: T): T {
	entryPoints.add(call);
	return call;
}

/** Returns the stack level of the user's call, counted from `refuse`. */
function callerLevel(): number {
	for (const level of $range(2, MAX_LIBRARY_FRAMES)) {
		const [running] = debug.info(level, "f") as LuaTuple<[Callback | undefined]>;
		if (running === undefined) break;
		if (entryPoints.has(running)) return level;
	}
	return 0;
}

export function refuse(where: string, problem: string): never {
	error(`[Canopy] ${where}: ${problem}`, callerLevel());
}

export function refuseValue(where: string, name: string, expected: string, value: unknown): never {
	refuse(where, `${name} must be ${expected}, got ${describeValue(value)}`);
}

export function checkColon(receiver: string, method: string, gotReceiver: boolean): asserts gotReceiver {
	if (!gotReceiver) refuse(`${receiver}:${method}`, `call it with a colon, as ${receiver}:${method}(...), not a dot`);
}

export function checkFunction(where: string, name: string, value: unknown): void {
	if (!typeIs(value, "function")) refuseValue(where, name, "a function", value);
}

export function checkOptional(where: string, name: string, value: unknown, expected: keyof CheckableTypes): void {
	if (value !== undefined && typeOf(value) !== expected) refuseValue(where, name, `a ${expected}`, value);
}

/** Checks for a whole number of at least `least`. Infinity counts as whole. */
export function checkCount(where: string, name: string, value: unknown, least: 0 | 1): void {
	if (!typeIs(value, "number") || !(value >= least) || math.floor(value) !== value) {
		refuseValue(where, name, `${least === 1 ? "> 0" : ">= 0"} and a whole number`, value);
	}
}

export function isFiniteAmount(value: unknown): value is number {
	return typeIs(value, "number") && value >= 0 && value < math.huge;
}

export function checkAmount(where: string, name: string, value: unknown): void {
	if (!isFiniteAmount(value)) refuseValue(where, name, "a finite number >= 0", value);
}

/** Checks for a number of 0 or more, which may be infinite. */
export function checkNotNegative(where: string, name: string, value: unknown): void {
	if (!typeIs(value, "number") || !(value >= 0)) refuseValue(where, name, "a number >= 0", value);
}

export function checkKeys(where: string, noun: string, value: unknown, known: ReadonlyArray<string>): void {
	if (!typeIs(value, "table")) refuseValue(where, `the ${noun}s`, "a table", value);
	for (const [key] of pairs(value)) {
		if (!known.includes(key as string)) {
			refuse(where, `unknown ${noun} ${describeValue(key)}; expected one of ${known.join(", ")}`);
		}
	}
}

/** Uses pcall, since indexing an Instance or a Roblox datatype by a name that it lacks throws. */
export function hasMethod(value: unknown, name: string): boolean {
	if (!typeIs(value, "table") && type(value) !== "userdata") return false;
	const [ok, member] = pcall(() => (value as Record<string, unknown>)[name]);
	return ok && typeIs(member, "function");
}

/** Checks for a list with no holes and no other keys, and returns its length. */
export function checkList(where: string, name: string, value: unknown): number {
	if (!typeIs(value, "table")) refuseValue(where, name, "a list", value);
	let count = 0;
	for (const [key] of pairs(value as Map<unknown, unknown>)) {
		if (!typeIs(key, "number")) refuse(where, `${name} must be a list, but has the key ${describeValue(key)}`);
		count += 1;
	}
	for (const index of $range(1, count)) {
		if (rawget(value, index) === undefined) refuse(where, `${name} has a hole: entry ${index} is nil`);
	}
	return count;
}

export function checkKey(where: string, key: unknown, expected: string): void {
	if (!typeIs(key, "string") && !(typeIs(key, "number") && key === key)) refuseValue(where, "the key", expected, key);
}
