//!native
//!optimize 2
// The handles through which the `tick` of a bt.node ticks and halts its children.
import { Cleanup, isCleanup } from "../../core/cleanup";
import type { Halt, Tick } from "../../core/compiled";
import { isStopped, Slot, State } from "../../core/state";
import { checkColon, entryPoint, refuse } from "../../core/validate";
import type { Status } from "../../types";

export interface ChildSlots {
	readonly tick: Tick;
	readonly halt: Halt;
	/** Where the child's slots start, counted from its parent's base. */
	readonly offset: number;
	/** The slot that is false unless the child is running, counted from its parent's base. */
	readonly runningOffset: number;
}

/** What is fixed when a bt.node is built. */
export interface CustomLayout {
	readonly id: number;
	readonly children: ReadonlyArray<ChildSlots>;
	/** The slot that holds `inOwnTick` while the user's `tick` has control, and not while one of its children has. */
	readonly controlOffset: number;
	/** A cleanup, so that the teardown after an error also shuts out any handle that the user has kept. */
	readonly inOwnTick: Cleanup;
}

/** The arguments of the latest tick of one bt.node in one context. It is reused, so that a tick allocates nothing. */
export interface CurrentTick {
	readonly state: State;
	readonly handles: ReadonlyArray<ChildHandle>;
	layout: CustomLayout;
	thread: thread;
	dt: number;
	base: number;
}

function childOf(handle: ChildHandle, method: string): ChildSlots {
	checkColon("child", method, typeIs(handle, "table") && getmetatable(handle) === ChildHandle);
	const { state, layout, thread, base } = handle.current;
	if (state[base + layout.controlOffset] !== layout.inOwnTick || thread !== coroutine.running()) {
		refuse(
			`child:${method}`,
			"a child can be used only inside the tick of its own bt.node, and not after a child's error has been caught",
		);
	}
	return layout.children[handle.index];
}

function returnControl({ state, layout, base }: CurrentTick): void {
	state[base + layout.controlOffset] = layout.inOwnTick;
	// After a stop this write would unwind the tick, and the user's function should get its child's last result first.
	if (!isStopped(state)) state[Slot.CurrentNode] = layout.id;
}

export class ChildHandle {
	/** Whether the user has ticked the child since `checkSkipped` last looked at it. */
	wasTicked = false;

	constructor(
		readonly current: CurrentTick,
		readonly index: number,
	) {}

	tick(givenDt?: unknown): Status {
		const { tick, offset } = childOf(this, "tick");
		const { state, layout, base, dt } = this.current;
		const { board, agent } = state[Slot.Owner];
		if (givenDt !== undefined && givenDt !== dt)
			refuse("child:tick", "takes no dt, since a child gets that of this tick");
		this.wasTicked = true;
		// If the context has been stopped, this write unwinds the tick before another child is entered.
		state[Slot.CurrentNode] = layout.id;
		state[base + layout.controlOffset] = false;
		const status = tick(board, agent, dt, state, base + offset);
		returnControl(this.current);
		return status;
	}

	halt(): void {
		const { halt, offset } = childOf(this, "halt");
		const { state, layout, base } = this.current;
		const { board, agent } = state[Slot.Owner];
		state[base + layout.controlOffset] = false;
		halt(board, agent, state, base + offset);
		returnControl(this.current);
	}

	isRunning(): boolean {
		const { runningOffset } = childOf(this, "isRunning");
		const { state, base } = this.current;
		// A stop halts the children without clearing their running slots.
		return state[base + runningOffset] !== false && !isStopped(state);
	}
}

for (const name of ["tick", "halt", "isRunning"]) entryPoint(rawget(ChildHandle, name) as Callback);

export function createCurrentTick(state: State, layout: CustomLayout): CurrentTick {
	const handles = new Array<ChildHandle>();
	const current = { state, handles, layout, thread: coroutine.running(), dt: 0, base: 0 };
	for (const index of $range(0, layout.children.size() - 1)) handles.push(new ChildHandle(current, index));
	table.freeze(handles);
	return current;
}

/** Lets the nodes in each running child that was not ticked throw their errors, or react to a death. */
export function checkSkipped({ state, handles, layout, base }: CurrentTick): void {
	const { board, agent } = state[Slot.Owner];
	for (const handle of handles) {
		const { offset, runningOffset } = layout.children[handle.index];
		const isSkipped = !handle.wasTicked && state[base + runningOffset] !== false;
		handle.wasTicked = false;
		if (!isSkipped) continue;
		for (const slot of $range(base + offset, base + runningOffset - 1)) {
			const cleanup = state[slot];
			if (!isCleanup(cleanup) || !cleanup.traits.whileSkipped) continue;
			state[Slot.CurrentNode] = cleanup.treeNode.id;
			cleanup.traits.whileSkipped(board, agent, state, slot);
		}
	}
}
