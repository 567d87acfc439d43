// Flat arrays of what a parent needs from each child. A hot loop reads these faster than fields of objects.

/** A Luau array indexed from 1, which spares the hot paths the `+ 1` of a TypeScript array. */
export type OneBased<T> = Readonly<Record<number, T>>;

type Cell<T> = T extends undefined ? false : T;

/** Indexed from 1, with false where there is nothing, so that the array has no holes. */
export function column<Row, T>(rows: ReadonlyArray<Row>, read: (row: Row) => T): OneBased<Cell<T>> {
	const cells = new Array<defined>();
	for (const row of rows) cells.push(read(row) ?? false);
	return cells as unknown as OneBased<Cell<T>>;
}

/** For a `for..of` over indexes and cells, which compiles to Luau's fastest loop. Arrays are walked in order. */
export function indexed<T>(cells: OneBased<T>): ReadonlyMap<number, T> {
	return cells as unknown as ReadonlyMap<number, T>;
}
