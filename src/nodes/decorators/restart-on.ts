//!native
//!optimize 2
// restartOn: reads a value on every tick. If it has changed while the child is running, it halts the child and
// enters it again.
import type { Compiled } from "../../core/compiled";
import { define } from "../../core/definition";
import type { Definition, SiteOf } from "../../core/program";
import { Slot } from "../../core/state";
import { checkKey } from "../../core/validate";
import { haltAndClear } from "../tracked";

type Read = (board: unknown, agent: unknown) => unknown;

/** Stand-ins for the values that a slot cannot hold, and for NaN, which is not equal to itself. */
const [NIL, FALSE, NAN] = [{}, {}, {}];

function toStorable(value: unknown): unknown {
	if (value === false) return FALSE;
	return value === value ? (value ?? NIL) : NAN;
}

/** Its slot: the value that the running child was entered with. */
function build(site: SiteOf<"restartOn">, child: Compiled, read: Read, key: string | number | undefined): Compiled {
	const { id } = site.position;
	const { tick, halt, size, peekResult } = child;
	site.report(() => ({ key }));
	return {
		...child,
		tick: (board, agent, dt, state, base) => {
			state[Slot.CurrentNode] = id;
			const value = toStorable(read(board, agent));
			const before = state[base + size];
			// A child that has its result is no longer running, and its parents must get that result.
			if (before !== false && before !== value && peekResult?.(state, base, math.huge) === undefined) {
				halt(board, agent, state, base);
			}
			const status = tick(board, agent, dt, state, base);
			state[base + size] = status === "running" && value;
			return status;
		},
		halt: haltAndClear(child, 1),
		size: size + 1,
	};
}

export function restartOn(child: Definition, source: string | number | Read): Definition {
	const key = typeIs(source, "function") ? undefined : source;
	if (!typeIs(source, "function")) checkKey("node:restartOn", key, "a key of the board, or a function");
	const read: Read = typeIs(source, "function") ? source : (board) => (board as Record<string, unknown>)[source];
	return define({
		kind: "restartOn",
		callback: key === undefined ? read : undefined,
		children: [child],
		build: (site, [compiled]) => build(site, compiled, read, key),
	});
}
