// The parts of a tree that never change, as `explain` and traces show them.
import type { ContextRecord, RunState } from "../agent/record";
import { programOf } from "../compile/compile";
import { callbackName } from "../core/naming";
import type { Definition } from "../core/program";
import { createState, Slot } from "../core/state";
import type { TraceNode } from "../types";
import { readEntries } from "./snapshot";
import { cleanText } from "./text";

export const MAX_NAME_BYTES = 200;

/** The snapshot fields that hold a node's settings. */
interface SettingFields {
	readonly seconds?: number;
	readonly interval?: number;
	readonly times?: number;
	readonly succeed?: number;
	readonly forced?: string;
	readonly key?: string | number;
	readonly after?: string;
	readonly cases?: ReadonlyArray<string>;
}

export function formatSeconds(seconds: number): string {
	return seconds === math.huge ? "forever" : `${math.round(seconds * 100) / 100}s`;
}

function describeCallback(definition: Definition): string | undefined {
	if (!definition.callback) return undefined;
	return callbackName(definition) ?? `(line ${debug.info(definition.callback, "l")[0]})`;
}

function describeDetail(definition: Definition, settings: SettingFields): string | undefined {
	if (definition.detail !== undefined) return definition.detail;
	if (definition.comparison) return definition.comparison.describe();
	if (settings.after !== undefined) {
		return `${settings.seconds === undefined ? "" : `${formatSeconds(settings.seconds)} `}after ${settings.after}`;
	}
	const seconds = settings.seconds ?? settings.interval;
	const setting =
		seconds === undefined
			? (settings.times ?? settings.succeed ?? settings.forced ?? settings.key)
			: formatSeconds(seconds);
	const callback = describeCallback(definition);
	if (setting === undefined) return callback;
	return callback === undefined ? tostring(setting) : `${setting} ${callback}`;
}

function clean(text: string | undefined): string | undefined {
	return text === undefined ? undefined : cleanText(text, MAX_NAME_BYTES);
}

export function outline(context: ContextRecord, root: Definition): Array<TraceNode> {
	const program = programOf(root);
	const idle = createState(program.slots, context) as RunState;
	idle[Slot.Program] = program;
	const settings = readEntries(idle, 0) as Array<SettingFields>;
	return program.treeNodes.map(({ id, depth, definition, parent, index }) => {
		const cases = parent && settings[parent.id - 1].cases;
		return {
			kind: definition.kind,
			depth,
			tag: clean(definition.tag),
			detail: clean(describeDetail(definition, settings[id - 1])),
			case: cases && clean(cases[index - 1] ?? "(fallback)"),
		};
	});
}
