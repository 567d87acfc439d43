//!native
//!optimize 2
// Records a context's ticks: appends the log of each tick, and the changes to the board, to a TraceBuffer.
import { chooseProgram, rootDefinition } from "../../agent/program-choice";
import type { ContextRecord, Observer, RunState } from "../../agent/record";
import type { NodeFault } from "../../core/errors";
import type { Definition, Instrument } from "../../core/program";
import { Slot } from "../../core/state";
import type { TraceError, TraceStatus } from "../../types";
import { findRunning, findRunTimes } from "../running";
import { Entries, updateCopy } from "./board";
import { toTraceError } from "./errors";
import { Logger, withLogging } from "./instrument";
import { TraceBuffer } from "./trace-buffer";
import { VisitLog } from "./visit-log";

const [BYTES_A_TICK, LEAST_BYTES] = [256, 262_144];

/** What a context did with one tree. */
export interface Recording {
	readonly id: number;
	readonly root: Definition;
	readonly traceBuffer: TraceBuffer;
}

export interface Listener {
	/** Called after a tick has been added to the recording. */
	onRecord(recording: Recording): void;
}

let recordings = 0;
let origin: number | undefined;

/** Returns the seconds since the first recording began. All recordings use it, so that their ticks can be compared. */
export function traceTime(): number {
	origin ??= os.clock();
	return os.clock() - origin;
}

export class Recorder implements Observer, Logger {
	instrument: Instrument | false = false;
	recording!: Recording;
	/** The log of the current tick. It is absent until the first tick or stop after recording begins. */
	log?: VisitLog;
	/** The errors of the latest tick. */
	errors?: ReadonlyArray<TraceError>;
	maxTicks = 0;
	/** Only streams have asked for this recording, so it stops when the last of them ends. */
	isOnForStreams = false;
	/** The listeners, each under the object that added it. */
	readonly listeners = new Map<object, Listener>();
	private readonly board: Entries = new Map();
	private isInTick = false;

	constructor(readonly context: ContextRecord) {
		this.beginRecording();
	}

	isOn(): boolean {
		return this.instrument !== false;
	}

	/** Whether the recording is of the tree that the context has now. */
	isCurrent(): boolean {
		return this.recording.root === rootDefinition(this.context);
	}

	start(maxTicks: number): void {
		this.maxTicks = maxTicks;
		this.limitBuffer();
		this.switchProgram(withLogging);
	}

	stop(): void {
		this.log = undefined;
		this.isInTick = false;
		this.switchProgram(false);
	}

	beginTick(state: RunState): VisitLog {
		// If the previous tick never ended, its thread was cancelled, and its log is thrown away.
		const log = this.log && !this.isInTick ? this.log : this.openLog(state);
		log.time = traceTime();
		this.isInTick = true;
		return log;
	}

	afterTick(state: RunState, faults: ReadonlyArray<NodeFault>): void {
		const { context } = this;
		if (state !== context.state) this.recordEnd(context.dt, faults);
		else if (this.isInTick) this.record(this.log!, state[Slot.Status] as TraceStatus, context.dt);
	}

	beforeStop(state: RunState): void {
		if (!this.isOn()) return;
		const log = this.log ?? this.openLog(state);
		const { treeNodes } = state[Slot.Program];
		if (treeNodes[0].definition !== this.recording.root) return;
		for (const [id, base] of findRunning(state)) {
			const pendingResult = treeNodes[id - 1].compiled.peekResult?.(state, base, math.huge);
			if (pendingResult !== undefined) log.noteEnd(id, pendingResult);
		}
	}

	afterStop(faults: ReadonlyArray<NodeFault>): void {
		this.recordEnd(0, faults);
	}

	private beginRecording(): void {
		this.recording = { id: ++recordings, root: rootDefinition(this.context), traceBuffer: new TraceBuffer() };
		this.limitBuffer();
	}

	private limitBuffer(): void {
		this.recording.traceBuffer.setLimits(this.maxTicks, math.max(this.maxTicks * BYTES_A_TICK, LEAST_BYTES));
	}

	private openLog(state: RunState): VisitLog {
		if (!this.isCurrent()) this.beginRecording();
		this.recording.traceBuffer.endChunk();
		const log = new VisitLog(state[Slot.Program].treeNodes);
		const time = traceTime();
		for (const [id, seconds] of findRunTimes(state)) log.since.set(id, time - seconds);
		return (this.log = log);
	}

	private switchProgram(instrument: Instrument | false): void {
		const { context } = this;
		this.instrument = instrument;
		context.state[Slot.Program] = chooseProgram(context, rootDefinition(context));
	}

	/** Records a stop, an error or a change of tree. Nothing is running after any of those. */
	private recordEnd(dt: number, faults: ReadonlyArray<NodeFault>): void {
		const { log } = this;
		if (!log) return;
		if (!this.isInTick) log.time = traceTime();
		log.endAll(faults);
		if (faults.isEmpty()) this.record(log, "stopped", dt);
		else this.record(log, "error", dt, faults.map(toTraceError));
		// A recording is of one tree, so another begins with the next tick.
		if (!this.isCurrent()) this.log = undefined;
	}

	private record(log: VisitLog, status: TraceStatus, dt: number, errors?: ReadonlyArray<TraceError>): void {
		const { recording, board } = this;
		const { traceBuffer } = recording;
		const hasChanged = log.settle(traceBuffer.lastTick + 1);
		const restarts = log.restarts.latest;
		const events = (errors ?? restarts) && { errors, restarts };
		traceBuffer.append(log, hasChanged, status, dt, board, updateCopy(board, this.context.board), events);
		log.restarts.latest = undefined;
		log.rewind();
		this.errors = errors;
		this.isInTick = false;
		for (const [, listener] of this.listeners) listener.onRecord(recording);
	}
}
