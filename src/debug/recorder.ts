// Records a context's ticks, by running a second compilation of its tree over the same state.
import { chooseProgram, rootDefinition } from "../agent/program-choice";
import type { ContextRecord, Observer, RunState } from "../agent/record";
import { doNothing, Tick } from "../core/compiled";
import type { PlacedFault } from "../core/errors";
import type { Definition, Instrument, Position } from "../core/program";
import { afterTick, Slot, State } from "../core/state";
import { refuseValue } from "../core/validate";
import type { TraceResult, TraceTick, TraceValue, TraceVisit } from "../types";
import { copyBoard } from "./board";
import { findRunning } from "./running";
import { cleanText } from "./text";

const DEFAULT_TICKS = 600;
const MAX_TICKS = 36_000;
const MAX_MESSAGE_BYTES = 1000;
/** JSON has no infinity. */
const MAX_DT = 1e15;

interface Tally {
	result: TraceResult;
	visits: number;
	seconds: number;
}

/** A key rather than a slot, so that a state which is not traced is no larger. */
type TracedState = State & { tallies?: Map<number, Tally> };

function tallyOf(tallies: Map<number, Tally>, id: number): Tally {
	let tally = tallies.get(id);
	if (!tally) tallies.set(id, (tally = { result: "running", visits: 0, seconds: 0 }));
	return tally;
}

function withRecording(tick: Tick, { id, parent }: Position): Tick {
	return (board, agent, dt, state: TracedState, base) => {
		if (!parent) recorderOf(state[Slot.Owner] as ContextRecord)!.beginTick(state as RunState);
		// A stopped tick has lost its Slot.CurrentNode, and runs nothing more.
		if (!state.tallies || state[Slot.CurrentNode] === undefined) return tick(board, agent, dt, state, base);
		const tally = tallyOf(state.tallies, id);
		tally.result = "running";
		tally.visits += 1;
		const began = os.clock();
		const status = tick(board, agent, dt, state, base);
		tally.seconds += os.clock() - began;
		tally.result = status;
		return status;
	};
}

export class Recorder implements Observer {
	instrument: Instrument | false = false;
	/** The number of the latest tick. */
	count = 0;
	/** Called after each tick is recorded. */
	onRecord?: () => void;
	/** The same, for the headless host, so that a stream does not displace it. */
	tap?: (tick: TraceTick) => void;
	/** Each node's latest result, and the tick that gave it. */
	readonly lastResults = new Map<number, { result: TraceResult; tick: number }>();

	private readonly ticks = new Map<number, TraceTick>();
	private readonly began = os.clock();
	private oldest = 1;
	private capacity = DEFAULT_TICKS;
	/** The nodes that were running, with how each ends if it is interrupted. */
	private readonly wasRunning = new Map<number, TraceResult>();
	private board: ReadonlyArray<TraceValue> = [];

	/** The tree that the recording is of. */
	root: Definition;

	constructor(private readonly context: ContextRecord) {
		this.root = rootDefinition(context);
	}

	isOn(): boolean {
		return this.instrument !== false;
	}

	start(capacity: number): void {
		if (!this.isOn()) this.lastResults.clear();
		this.capacity = capacity;
		this.trim();
		this.switchProgram(withRecording);
	}

	stop(): void {
		this.switchProgram(false);
	}

	/** The ticks that it still holds after tick number `after`, oldest first. */
	since(after: number): Array<TraceTick> {
		const ticks = new Array<TraceTick>();
		for (const tick of $range(math.max(after + 1, this.oldest), this.count)) ticks.push(this.ticks.get(tick)!);
		return ticks;
	}

	beginTick(state: RunState & TracedState): void {
		this.followTree();
		this.noteRunning(state);
		state.tallies = new Map();
		// A tick that has jobs left is one whose end the observer is told of.
		afterTick(state, doNothing);
	}

	afterTick(state: RunState & TracedState, faults: ReadonlyArray<PlacedFault>): void {
		const { tallies } = state;
		if (!tallies) return;
		state.tallies = undefined;
		const status = (state === this.context.state && state[Slot.Status]) || "stopped";
		this.record(tallies, status, this.context.dt, faults);
	}

	beforeStop(state: RunState): void {
		if (this.isOn()) this.noteRunning(state);
	}

	afterStop(faults: ReadonlyArray<PlacedFault>): void {
		this.record(new Map(), "stopped", 0, faults);
	}

	private noteRunning(state: RunState): void {
		const { positions } = state[Slot.Program];
		this.wasRunning.clear();
		for (const [id, base] of findRunning(state)) {
			this.wasRunning.set(id, positions[id - 1].compiled.peekResult?.(state, base, math.huge) ?? "halted");
		}
	}

	/** A recording is of one tree, so it begins again with the first tick of another. */
	private followTree(): void {
		const root = rootDefinition(this.context);
		if (root === this.root) return;
		this.root = root;
		this.ticks.clear();
		this.lastResults.clear();
		this.oldest = this.count + 1;
	}

	private switchProgram(instrument: Instrument | false): void {
		const { context } = this;
		this.instrument = instrument;
		context.state[Slot.Program] = chooseProgram(context, rootDefinition(context));
	}

	private record(
		tallies: Map<number, Tally>,
		status: TraceTick["status"],
		dt: number,
		faults: ReadonlyArray<PlacedFault>,
	): void {
		// The tick or the stop that changed the tree names nodes of the old one.
		if (!this.isOn() || rootDefinition(this.context) !== this.root) return;
		const { state, board } = this.context;
		const tick = ++this.count;

		// Whatever was running, did not finish, and is not running now has been interrupted, by whichever route.
		const running = findRunning(state);
		for (const [id] of this.wasRunning) tallyOf(tallies, id);
		for (const [id, tally] of tallies)
			if (tally.result === "running" && !running.has(id)) tally.result = this.wasRunning.get(id) ?? "halted";
		for (const { position } of faults) tallyOf(tallies, position.id).result = "error";

		const visits = new Array<TraceVisit>();
		for (const [id, { result, visits: count, seconds }] of tallies) {
			visits.push([id, result, count, math.round(seconds * 1e7) / 10]);
			this.lastResults.set(id, { result, tick });
		}
		visits.sort((a, b) => a[0] < b[0]);
		this.board = copyBoard(board, this.board);

		this.ticks.set(tick, {
			tick,
			time: math.round((os.clock() - this.began) * 1000) / 1000,
			dt: math.min(dt, MAX_DT),
			status: faults.isEmpty() ? status : "error",
			visits,
			errors: faults.map(({ fault, position }) => ({
				node: position.id,
				message: cleanText(fault.message, MAX_MESSAGE_BYTES),
			})),
			board: this.board,
		});
		this.tap?.(this.ticks.get(tick)!);
		this.trim();
		this.onRecord?.();
	}

	private trim(): void {
		while (this.count - this.oldest >= this.capacity) this.ticks.delete(this.oldest++);
	}
}

export function recorderOf(context: ContextRecord): Recorder | undefined {
	return context.observer as Recorder | undefined;
}

export function setTracing(context: ContextRecord, ticks: number | boolean = true): void {
	if (ticks === false) {
		recorderOf(context)?.stop();
		return;
	}
	const capacity = ticks === true ? DEFAULT_TICKS : ticks;
	if (!typeIs(capacity, "number") || !(capacity >= 1 && capacity <= MAX_TICKS) || capacity % 1 !== 0) {
		refuseValue("ctx:trace", "ticks", `a whole number from 1 to ${MAX_TICKS}, or false`, ticks);
	}
	context.observer ??= new Recorder(context);
	recorderOf(context)!.start(capacity);
}
