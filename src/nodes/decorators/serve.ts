//!native
//!optimize 2
// serve: ticks its polls, or any other nodes, and then its child. One that is left running is halted when the
// child finishes.
import type { Compiled, Halt, Tick } from "../../core/compiled";
import { define, definitionOf } from "../../core/definition";
import type { Definition, EntryOffset, NodeBuilder } from "../../core/program";
import { packingRest } from "../../core/values";
import type { AnyNode } from "../../types";
import { haltAndClear, withRunningSlot } from "../running-slot";

interface Service {
	readonly tick: Tick;
	readonly halt: Halt;
	/** Present for a served node that can return running. */
	readonly haltIfRunning?: Halt;
	readonly offset: number;
	/** For a served node that can return running: the slot that holds the time of its entry while it is running. */
	readonly runningOffset?: number;
}

function build(builder: NodeBuilder, children: ReadonlyArray<Compiled>): Compiled {
	const [child] = children;
	const { tick: tickChild, halt: haltChild } = child;
	let size = child.size;
	const services = new Array<Service>();
	for (const index of $range(1, children.size() - 1)) {
		const served = children[index];
		const tracker = builder.treeNode.definition.children[index].isInstant ? undefined : withRunningSlot(served);
		const halt = tracker ? haltAndClear(served, 1) : served.halt;
		services.push({
			tick: (tracker ?? served).tick,
			halt,
			haltIfRunning: tracker?.halt,
			offset: size,
			runningOffset: tracker && size + served.size,
		});
		size += (tracker ?? served).size;
	}
	const lasting = services.filter((service) => service.haltIfRunning !== undefined);
	builder.offerShape({ is: "serve" });
	const entryOffset: EntryOffset = (index) => (index === 1 ? undefined : services[index - 2].runningOffset);
	builder.timeChildren(entryOffset);
	builder.locateChildren((state, base, index) => {
		if (index === 1) return base;
		const offset = entryOffset(index);
		return offset === undefined || state[base + offset] === false ? undefined : base + services[index - 2].offset;
	});

	return {
		peekResult: child.peekResult,
		tick: (board, agent, dt, state, base) => {
			for (const service of services) service.tick(board, agent, dt, state, base + service.offset);
			const status = tickChild(board, agent, dt, state, base);
			if (status === "running") return status;
			for (const service of lasting) service.haltIfRunning!(board, agent, state, base + service.offset);
			return status;
		},
		halt: (board, agent, state, base) => {
			haltChild(board, agent, state, base);
			for (const service of services) service.halt(board, agent, state, base + service.offset);
		},
		size,
		resetsWhenIdle: children.some((compiled) => compiled.resetsWhenIdle),
	};
}

export const serve: (child: Definition, ...nodes: Array<AnyNode>) => Definition = packingRest(
	(child: Definition, nodes) => {
		const children = [child];
		for (const index of $range(1, nodes.n)) children.push(definitionOf("node:serve", `poll ${index}`, nodes[index]));
		return define({ kind: "serve", canRun: false, acts: false, children, build });
	},
);
