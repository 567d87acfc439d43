// A context's tree as compact text for the output window.
import { contextOf } from "../agent/context";
import { rootDefinition } from "../agent/program-choice";
import type { ContextRecord } from "../agent/record";
import { nameOf } from "../agent/roster";
import { currentNode } from "../agent/teardown";
import { describePath } from "../core/naming";
import type { Position } from "../core/program";
import { Slot } from "../core/state";
import type { Context, SnapshotEntry, TraceNode } from "../types";
import { formatSeconds, MAX_NAME_BYTES, outline } from "./outline";
import { recorderOf } from "./recorder";
import { findRunning } from "./running";
import { readEntries } from "./snapshot";
import { cleanText } from "./text";

interface Note {
	readonly text?: string;
	/** It bears on the latest tick, so the way to it is not folded. */
	readonly current: boolean;
}

/** The snapshot fields that show progress. */
interface Progress {
	readonly remaining?: number;
	readonly nextIn?: number;
	readonly iteration?: number;
	readonly attempt?: number;
	readonly used?: number;
	readonly unseen?: number;
	readonly note?: string;
	readonly resumesAt?: number;
}

function describeProgress(entry: SnapshotEntry): string | undefined {
	const { remaining, nextIn, iteration, attempt, used, unseen, resumesAt, note } = entry as Progress;
	if (note !== undefined) return cleanText(note, MAX_NAME_BYTES);
	const left = remaining ?? nextIn;
	if (entry.active && left !== undefined && left < math.huge) return `${formatSeconds(left)} left`;
	if (unseen !== undefined && unseen > 0) return `${unseen} unseen`;
	if (resumesAt !== undefined) return `resumes at child ${resumesAt}`;
	const done = iteration ?? attempt ?? used ?? 0;
	return done > 0 ? `${done} done` : undefined;
}

function hasNews({ unseen = 0, note }: Progress): boolean {
	return unseen > 0 || note !== undefined;
}

function takeNotes(context: ContextRecord): Array<Note> {
	const { state } = context;
	const own = recorderOf(context);
	const recorder = own?.isOn() && own.root === rootDefinition(context) ? own : undefined;
	const errors = recorder?.since(recorder.count - 1)[0]?.errors ?? [];
	const running = findRunning(state);

	return readEntries(state).map((entry, index) => {
		const id = index + 1;
		const last = recorder?.lastResults.get(id);
		const age = last ? recorder!.count - last.tick : math.huge;
		const parts = new Array<string>();
		if (running.has(id)) parts.push("running");
		else if (last) parts.push(age === 0 ? last.result : `${last.result} ${age} ${age === 1 ? "tick" : "ticks"} ago`);
		const progress = describeProgress(entry);
		if (progress !== undefined) parts.push(progress);
		for (const { node, message } of errors) if (node === id && last) parts.push(message);
		return {
			text: parts.isEmpty() ? undefined : parts.join(", "),
			current: entry.active || age === 0 || hasNews(entry as Progress),
		};
	});
}

function describeNode({ kind, tag, detail: fixed, case: key }: TraceNode, live?: string): string {
	const detail = live === undefined ? fixed : cleanText(live, MAX_NAME_BYTES);
	const name = tag !== undefined ? `"${tag}"` : detail !== undefined ? `${kind} ${detail}` : kind;
	return key === undefined ? name : `[${key}] ${name}`;
}

function describeContext(context: ContextRecord): string {
	const { [Slot.Standby]: standby, [Slot.Thread]: thread, [Slot.Status]: status } = context.state;
	if (standby === "destroyed") return standby;
	if (thread && coroutine.status(thread) === "suspended")
		return `held up by a yield at ${describePath(currentNode(context))}`;
	return standby || status || "idle";
}

export function explain(given: Context): string {
	const context = contextOf("bt.explain", given);
	const { positions } = context.state[Slot.Program];
	const nodes = outline(context, positions[0].definition);
	const notes = takeNotes(context);

	const unfolded = new Set<Position>();
	for (const position of positions) {
		let step = notes[position.id - 1].current ? position : undefined;
		for (; step && !unfolded.has(step); step = step.parent) unfolded.add(step);
	}

	const labelOf = ({ id, definition }: Position): string =>
		describeNode(nodes[id - 1], definition.comparison?.describe(context.board));
	/** A condition on the board has something to say even when it is idle. */
	const isWorthALine = (position: Position): boolean =>
		notes[position.id - 1].text !== undefined ||
		position.definition.comparison !== undefined ||
		(position.definition.tag !== undefined && isWorthALine(position.children[0]));

	const lines = [`${nameOf(context)}: ${describeContext(context)}`];
	const write = (outermost: Position, indent: string): void => {
		// A tag shares a line with what it names.
		let position = outermost;
		let label = labelOf(position);
		while (position.definition.tag !== undefined) {
			position = position.children[0];
			label += ` ${labelOf(position)}`;
		}
		const { text } = notes[position.id - 1];
		lines.push(text === undefined ? indent + label : `${indent}${label}: ${text}`);
		if (!unfolded.has(position)) return;

		let folded = 0;
		const writeFolded = (): void => {
			if (folded > 0) lines.push(`${indent}  ... ${folded} more`);
			folded = 0;
		};
		for (const child of position.children) {
			if (unfolded.has(child) || isWorthALine(child)) {
				writeFolded();
				write(child, `${indent}  `);
			} else {
				folded += child.last - child.id + 1;
			}
		}
		writeFolded();
	};
	write(positions[0], "  ");
	return lines.join("\n");
}
