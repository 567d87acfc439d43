// Remembers what is derived from an object for as long as that object lives.

/** `rest` must be the same whenever the key is. */
export function cached<Key extends object, Rest extends Array<unknown>, Value>(
	derive: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
	const values = new WeakMap<Key, Value>();
	return (key, ...rest) => {
		if (!values.has(key)) values.set(key, derive(key, ...rest));
		return values.get(key)!;
	};
}
