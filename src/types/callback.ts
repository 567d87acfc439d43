// What the callbacks that a tick calls may return.

interface MustNotBeAsync {
	/** Exists only for the type checker. @hidden */
	readonly _useATaskToWait: never;
}

/**
 * `Result`, but not a Promise, which no tick waits for and every condition takes for true. `Late` is inferred only from
 * a Promise: a test of the result itself would also refuse a result whose type is generic.
 */
export type NotAsync<Result, Late> = [Late] extends [never] ? Result : Promise<Late> & MustNotBeAsync;

/** What a condition returns: any value, `unknown` included, but neither a Promise nor `void`. */
export type Answer<Result, Late> = NotAsync<defined | undefined | (unknown extends Result ? Result : never), Late>;

/** `T`, in a table's field. Luau takes no table whose field has a subtype, as a Model for an Instance, so there it admits anything. */
export type Field<T> = T;
