//!native
//!optimize 2
// node: a leaf, a decorator or a composite whose tick is the user's. A running child that is not ticked stays running.
// When the node finishes or is halted, its running children are halted in order.
import { Cleanup, haltByCleanup } from "../../core/cleanup";
import type { Compiled, Halt, Tick } from "../../core/compiled";
import { define, definitionsOf, isNode } from "../../core/definition";
import { rejectStatus } from "../../core/errors";
import type { Definition, NodeBuilderOf } from "../../core/program";
import { isStopped, Slot } from "../../core/state";
import { checkFunction, checkKeys, checkOptional, refuse, refuseValue } from "../../core/validate";
import type { AnyNode, NodeDef } from "../../types";
import { limitPasses } from "../passes";
import { withRunningSlot } from "../running-slot";
import { checkSkipped, ChildSlots, createCurrentTick, CurrentTick } from "./child-handle";

const HOOKS = ["state", "tick", "halt"] as const;

type Hooks = NodeDef<unknown, unknown, unknown>;

/** Any of the children may be running, so each has slots of its own. Returns them, and how many they take in all. */
function layOutChildren(
	builder: NodeBuilderOf<"node">,
	compiled: ReadonlyArray<Compiled>,
): [Array<ChildSlots>, number] {
	const children = new Array<ChildSlots>();
	let taken = 0;
	for (const child of compiled) {
		const { tick, halt, size } = withRunningSlot(child);
		children.push({ tick, halt, offset: taken, runningOffset: taken + child.size });
		taken += size;
	}
	builder.locateChildren((state, base, index) => {
		const { offset, runningOffset } = children[index - 1];
		return state[base + runningOffset] === false ? undefined : base + offset;
	});
	builder.timeChildren((index) => children[index - 1].runningOffset);
	return [children, taken];
}

/** Its own slots are the cleanup while it is running, the user's state, and the mark that its `tick` has control. */
function build(builder: NodeBuilderOf<"node">, compiled: ReadonlyArray<Compiled>, hooks: Hooks): Compiled {
	const { name, state: makeScratch, tick: onTick, halt: onHalt } = hooks;
	const { treeNode } = builder;
	const { id } = treeNode;
	const [children, ownOffset] = layOutChildren(builder, compiled);
	const controlOffset = ownOffset + 2;
	const inOwnTick = new Cleanup(treeNode, (_board, _agent, state, slot) => (state[slot] = false), { inCallback: true });
	const layout = { id, children, controlOffset, inOwnTick };
	const running = new Cleanup(treeNode, (board, agent, state, slot) => {
		const scratch = state[slot + 1];
		state[slot] = state[slot + 1] = false;
		onHalt?.(board, agent, scratch);
	});
	const haltSelf = haltByCleanup(treeNode);
	const passes = limitPasses(builder);
	// The handles refer to one state, and an error replaces that state.
	const currentSlot = builder.allocate();
	builder.clearOnError(currentSlot);
	builder.report(() => ({ name }));

	const haltChildren: Halt = (board, agent, state, base) => {
		for (const { halt, offset } of children) halt(board, agent, state, base + offset);
	};

	const tick: Tick = (board, agent, dt, state, base) => {
		const slot = base + ownOffset;
		const wasRunning = state[slot] !== false;
		state[Slot.CurrentNode] = id;
		const scratch = wasRunning ? state[slot + 1] : makeScratch?.(board, agent);
		// Written again, since the `state` hook may have stopped the context.
		state[Slot.CurrentNode] = id;
		// The user decides how often a child is ticked, so this only refills the passes of the loops beneath.
		passes.take(state);

		const current = (state[currentSlot] as CurrentTick | false) || createCurrentTick(state, layout);
		state[currentSlot] = current;
		current.layout = layout;
		current.thread = coroutine.running();
		current.dt = dt;
		current.base = base;
		state[base + controlOffset] = inOwnTick;
		const status = onTick(board, agent, dt, current.handles, scratch);
		// A child that threw may be half updated, so the tick must end although the user has caught the error.
		if (state[base + controlOffset] === false) {
			if (isStopped(state)) state[Slot.CurrentNode] = id;
			error(`threw an error that the tick of "${name}" caught. Let errors pass through child:tick and child:halt`, 0);
		}
		state[base + controlOffset] = false;

		if (status === "running") {
			if (!wasRunning) {
				state[slot] = running;
				state[slot + 1] = scratch;
			}
			checkSkipped(current);
			return status;
		}
		if (status !== "success" && status !== "failure") rejectStatus(status, "tick");
		state[slot] = state[slot + 1] = false;
		haltChildren(board, agent, state, base);
		return status;
	};

	return {
		tick,
		halt: (board, agent, state, base) => {
			haltChildren(board, agent, state, base);
			haltSelf(board, agent, state, base + ownOffset);
		},
		size: controlOffset + 1,
		resetsWhenIdle: false,
		// Only the user's function can say what a child's result makes of this node's.
		peekResult: undefined,
	};
}

function readHooks(given: unknown): Hooks {
	const where = "bt.node";
	if (!typeIs(given, "table") || isNode(given))
		refuseValue(where, "the definition", "a table with name and tick", given);
	checkKeys(where, "field", given, ["name", ...HOOKS]);
	const { name, state, tick, halt } = given as Hooks;
	if (!typeIs(name, "string") || name === "") refuseValue(where, "name", "a string that is not empty", name);
	checkFunction(where, "tick", tick);
	checkOptional(where, "state", state, "function");
	checkOptional(where, "halt", halt, "function");
	return { name, state, tick, halt };
}

export function customNode(
	given: NodeDef<never, never, unknown, unknown>,
	nodes: ReadonlyArray<AnyNode> = [],
): Definition {
	const hooks = readHooks(given);
	if (isNode(nodes))
		refuse("bt.node", "children must be a list of nodes, as in bt.node(definition, { child }), got a node");
	return define({
		kind: "node",
		canRun: true,
		// Its `tick` may only be choosing a child, so a priority waits until one of those acts.
		acts: false,
		repeats: true,
		name: hooks.name,
		detail: hooks.name,
		hooks: HOOKS.filter((hook) => hooks[hook] !== undefined).map((hook) => [hook, hooks[hook]!]),
		children: definitionsOf("bt.node", nodes, 0),
		build: (builder, compiled) => build(builder, compiled, hooks),
	});
}
