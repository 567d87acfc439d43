/** A list of values that may hold nils, such as a signal's payload. It is indexed from 1 to `n`. */
export interface Values {
	readonly n: number;
	readonly [index: number]: unknown;
}

/** Returns a function that packs its arguments, and passes them to `take`. */
export declare function gathering(take: (values: Values) => void): (...values: Array<unknown>) => void;
/** Calls `callback(board, agent, ...last)`. */
export declare function callWith(callback: Callback, last: Values, board: unknown, agent: unknown): unknown;
export declare function spread(values: Values): LuaTuple<Array<unknown>>;
/** Returns a function that packs all of its arguments but the first, and passes both parts to `take`. */
export declare function packingRest<First, Result>(
	take: (first: First, rest: Values) => Result,
): (first: First, ...rest: Array<unknown>) => Result;
/** Returns a function that calls `call` with its own arguments, after passing the first through `map`. */
export declare function mapFirst(map: (first: unknown) => unknown, call: Callback): Callback;
/** Returns a function that calls `call` with its own arguments, and passes the result through `map`. */
export declare function mapReturn<Args extends Array<unknown>, From, To>(
	call: (...args: Args) => From,
	map: (result: From) => To,
): (...args: Args) => To;
