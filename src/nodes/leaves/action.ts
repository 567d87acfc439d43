//!native
//!optimize 2
// action: returns what its function does. With hooks, `enter` makes the first tick and `tick` the later ones,
// `halt` follows an interruption while it is running, and `exit` follows every end.
import { Cleanup, haltByCleanup } from "../../core/cleanup";
import { rejectStatus } from "../../core/errors";
import { Act, Compiled, statelessLeaf, Halt, Tick } from "../../core/compiled";
import type { Definition, NodeBuilder, NodeBuilderOf } from "../../core/program";
import { Slot, State } from "../../core/state";
import { checkKeys, checkOptional, refuse, refuseValue } from "../../core/validate";
import type { ActionDef, Outcome, Status } from "../../types";
import { define, isNode } from "../../core/definition";
import { findSiblingHalt } from "../../core/preemption";

const HOOKS = ["enter", "tick", "halt", "state", "exit"] as const;

type Step = (board: unknown, agent: unknown, dt: number, scratch?: unknown) => Status;

interface Hooks {
	readonly enter?: Step;
	readonly tick?: Step;
	readonly halt?: (board: unknown, agent: unknown, scratch?: unknown) => void;
	readonly state?: (board: unknown, agent: unknown) => unknown;
	readonly exit?: (board: unknown, agent: unknown, outcome: Outcome, scratch: unknown) => void;
}

function keepRunning(): Status {
	return "running";
}

function buildSimple(builder: NodeBuilderOf<"action">, run: Act): Compiled {
	const { id } = builder.treeNode;
	const haltRunningSibling = findSiblingHalt(builder);
	builder.offerShape({ is: "action", run });
	builder.report(() => ({ form: "simple" }));
	return statelessLeaf((board, agent, dt, state) => {
		if (haltRunningSibling) haltRunningSibling(board, agent, state);
		state[Slot.CurrentNode] = id;
		const status = run(board, agent, dt);
		if (status !== "success" && status !== "running" && status !== "failure") rejectStatus(status);
		return status;
	});
}

function buildPhased(builder: NodeBuilder, { enter, tick: onTick = keepRunning, halt: onHalt }: Hooks): Compiled {
	const { treeNode } = builder;
	const haltRunningSibling = findSiblingHalt(builder);
	const { id } = treeNode;
	const begin = enter ?? onTick;
	const running = new Cleanup(treeNode, (board, agent, state, slot) => {
		state[slot] = false;
		onHalt?.(board, agent);
	});

	const tick: Tick = (board, agent, dt, state, slot) => {
		let status: Status;
		if (state[slot] as Cleanup | false) {
			state[Slot.CurrentNode] = id;
			status = onTick(board, agent, dt);
			if (status === "running") return status;
		} else {
			if (haltRunningSibling) haltRunningSibling(board, agent, state);
			state[Slot.CurrentNode] = id;
			status = begin(board, agent, dt);
			if (status === "running") {
				state[slot] = running;
				return status;
			}
		}
		if (status !== "success" && status !== "failure")
			rejectStatus(status, enter && state[slot] === false ? "enter" : "tick");
		state[slot] = false;
		return status;
	};
	const halt: Halt = (board, agent, state, slot) => {
		if (state[slot] === false) return;
		state[Slot.CurrentNode] = id;
		state[slot] = false;
		if (onHalt) onHalt(board, agent);
	};
	return { tick, halt, size: 1, resetsWhenIdle: false, peekResult: undefined };
}

/**
 * Builds an action that has `state` or `exit`. Its first slot holds a cleanup, and its second what `state` returned.
 */
function buildScoped(builder: NodeBuilder, hooks: Hooks): Compiled {
	const { treeNode } = builder;
	const haltRunningSibling = findSiblingHalt(builder);
	const { enter, tick: onTick = keepRunning, halt: onHalt, state: makeScratch, exit: onExit } = hooks;
	const { id } = treeNode;
	const begin = enter ?? onTick;

	const exit = (board: unknown, agent: unknown, state: State, slot: number, outcome: Outcome = "halted"): void => {
		const scratch = state[slot + 1];
		state[slot] = false;
		state[slot + 1] = false;
		onExit?.(board, agent, outcome, scratch);
	};
	const entering = new Cleanup(treeNode, exit, { inCallback: true });
	const exiting = new Cleanup(treeNode, exit);
	const running = new Cleanup(treeNode, (board, agent, state, slot) => {
		state[slot] = exiting;
		onHalt?.(board, agent, state[slot + 1]);
	});

	const tick: Tick = (board, agent, dt, state, slot) => {
		let status: Status;
		if (state[slot] as Cleanup | false) {
			state[Slot.CurrentNode] = id;
			status = onTick(board, agent, dt, state[slot + 1]);
			if (status === "running") return status;
		} else {
			if (haltRunningSibling) haltRunningSibling(board, agent, state);
			state[Slot.CurrentNode] = id;
			const scratch = makeScratch?.(board, agent);
			state[slot] = entering;
			state[slot + 1] = scratch;
			state[Slot.CurrentNode] = id;
			status = begin(board, agent, dt, scratch);
			if (status === "running") {
				state[slot] = running;
				return status;
			}
		}
		if (status !== "success" && status !== "failure")
			rejectStatus(status, enter && state[slot] === entering ? "enter" : "tick");
		// If the hook yielded and the context was stopped meanwhile, the stop has already called `exit`.
		if (state[slot] !== false) exit(board, agent, state, slot, status);
		return status;
	};
	return { tick, halt: haltByCleanup(treeNode), size: 2, resetsWhenIdle: false, peekResult: undefined };
}

function readHooks(given: unknown): Hooks {
	const where = "bt.action";
	if (!typeIs(given, "table") || isNode(given))
		refuseValue(where, "its argument", "a function or a table of hooks", given);
	checkKeys(where, "hook", given, HOOKS);
	const { enter, tick, halt, state, exit } = given as Hooks;
	const hooks = { enter, tick, halt, state, exit };
	for (const name of HOOKS) checkOptional(where, name, hooks[name], "function");
	if (!enter && !tick) refuse(where, "needs at least one of the hooks enter and tick");
	return hooks;
}

export function action(work: Act | ActionDef<unknown, unknown, unknown>): Definition {
	if (typeIs(work, "function")) {
		return define({
			kind: "action",
			canRun: true,
			acts: true,
			callback: work,
			build: (builder) => buildSimple(builder, work),
		});
	}
	const hooks = readHooks(work);
	const build = hooks.state || hooks.exit ? buildScoped : buildPhased;
	return define({
		kind: "action",
		canRun: true,
		acts: true,
		hooks: HOOKS.filter((name) => hooks[name] !== undefined).map((name) => [name, hooks[name]!]),
		build: (builder) => {
			builder.report((_state, base) => ({
				form: "phased",
				phase: base === undefined ? undefined : "tick",
				hasEnter: hooks.enter !== undefined,
				hasTick: hooks.tick !== undefined,
				hasHalt: hooks.halt !== undefined,
				hasState: hooks.state !== undefined,
				hasExit: hooks.exit !== undefined,
			}));
			return build(builder, hooks);
		},
	});
}
