// The board at one tick, with its nested tables and what changed since the tick before.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TraceValue } from "../../../src/types/trace";
import type { Player } from "../model/player";

type Values = ReadonlyArray<TraceValue>;

/** A larger table starts closed. */
const SMALL_TABLE = 4;

function describe(entry: TraceValue | undefined): string {
	if (!entry) return "nil";
	const [, type, value] = entry;
	if (type === "string") return `"${value}"`;
	if (type === "number" || type === "boolean" || type === "") return value;
	return value === "" ? type : `${type} (${value})`;
}

/** Two keys may be written alike, such as two Instances of one name, so a repeat is told by its turn. */
function byKey(values: Values): Map<string, TraceValue> {
	const turns = new Map<string, number>();
	return new Map(
		values.map((entry) => {
			turns.set(entry[0], (turns.get(entry[0]) ?? 0) + 1);
			return [`${turns.get(entry[0])} ${entry[0]}`, entry];
		}),
	);
}

function Row({ now, before, depth }: { now?: TraceValue; before?: TraceValue; depth: number }): VNode {
	const members = now?.[3] ?? [];
	const [choice, setChoice] = useState<boolean | undefined>(undefined);
	const isOpen = choice ?? (depth === 0 && members.length <= SMALL_TABLE);
	const [key] = (now ?? before)!;
	return (
		<>
			<tr class={JSON.stringify(now) === JSON.stringify(before) ? undefined : "changed"}>
				<th style={{ "--depth": depth }}>
					{members.length === 0 ? (
						key
					) : (
						<button class="link" aria-expanded={isOpen} onClick={() => setChoice(!isOpen)}>
							{key}
						</button>
					)}
				</th>
				<td>
					{describe(now)}
					{describe(now) !== describe(before) && <small>was {describe(before)}</small>}
				</td>
			</tr>
			{isOpen && <Rows now={members} before={before?.[3] ?? []} depth={depth + 1} />}
		</>
	);
}

function Rows({ now, before, depth }: { now: Values; before: Values; depth: number }): VNode {
	const [current, earlier] = [byKey(now), byKey(before)];
	const keys = [...new Set([...current.keys(), ...earlier.keys()])];
	return (
		<>
			{keys.map((key) => (
				<Row key={key} now={current.get(key)} before={earlier.get(key)} depth={depth} />
			))}
		</>
	);
}

export function Board({ player: { recording, index } }: { player: Player }): VNode {
	const now = recording.boardAt(index);
	const followsOn = recording.ticks[index - 1]?.tick === recording.ticks[index].tick - 1;
	return (
		<section>
			<h2>Board</h2>
			{now.length === 0 && <small>Empty</small>}
			<table id="board">
				<Rows now={now} before={followsOn ? recording.boardAt(index - 1) : now} depth={0} />
			</table>
		</section>
	);
}
