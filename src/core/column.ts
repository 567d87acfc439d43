// Flat arrays of what a parent needs from each child. A hot loop reads these faster than fields of objects.

/** A Luau array indexed from 1, which spares the hot paths the `+ 1` of a TypeScript array. */
export type OneBased<T> = Readonly<Record<number, T>>;

type Cell<T> = T extends undefined ? false : T;

/** Returns what `read` gives for each row, indexed from 1. A nil becomes false, so that the array has no holes. */
export function column<Row, T>(rows: ReadonlyArray<Row>, read: (row: Row) => T): OneBased<Cell<T>> {
	const cells = new Array<defined>();
	for (const row of rows) cells.push(read(row) ?? false);
	return cells as unknown as OneBased<Cell<T>>;
}

/**
 * Types an array as a map, so that `for..of` gives indexes and compiles to Luau's fastest loop. Luau walks an array in
 * order.
 */
export function indexed<T>(cells: OneBased<T>): ReadonlyMap<number, T> {
	return cells as unknown as ReadonlyMap<number, T>;
}
