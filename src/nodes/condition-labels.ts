// What `explain` and traces say of the library's own conditions, such as `isWithin`, which are plain functions.
import type { Test } from "../core/compiled";

const labels = new WeakMap<Test, string>();

export function labelCondition(test: Test, label: string): Test {
	labels.set(test, label);
	return test;
}

export function labelOfCondition(test: Test): string | undefined {
	return labels.get(test);
}
