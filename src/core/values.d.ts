/** A signal's payload, with any nils in it. */
export interface Values {
	readonly n: number;
}

/** A handler that passes what it is given to `take`. */
export declare function gathering(take: (values: Values) => void): (...values: Array<unknown>) => void;
/** Calls `callback(board, agent, ...last)`. */
export declare function callWith(callback: Callback, last: Values, board: unknown, agent: unknown): unknown;
export declare function spread(values: Values): LuaTuple<Array<unknown>>;
