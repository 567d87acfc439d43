//!native
//!optimize 2
// The cohorts that are due, longest-waiting first, and the loop that ticks their contexts.
import { prepareForTick } from "../agent/scheduled-tick";
import type { ContextRecord } from "../agent/record";
import { tickScheduled } from "../agent/tick";
import { Slot } from "../core/state";
import { closeGaps, Cohort, CohortHandle, handleOf } from "./cohort";
import type { DueList } from "./wheel";
import type { Worker } from "./worker";

/** A dt this near to the usual one differs only by rounding. */
const ROUNDING = 1e-8;

/** Types the arrays of `T` as indexed from 1, as in Luau, which saves the hot loop an addition for each access. */
type FromOne<T> = { [Key in keyof T]: T[Key] extends Array<infer Cell> ? Record<number, Cell> : T[Key] };

export class TickQueue implements DueList {
	/** Ticks made in the latest frame. */
	ticks = 0;
	/** Whether this frame has made a tick. A budget is ignored until it has, so that every frame makes progress. */
	private hasTicked = false;
	/** The queue itself, keyed by the numbers from `head` to `tail`. */
	private readonly cohorts = new Map<number, Cohort>();
	private head = 1;
	private tail = 0;
	/** The cohorts whose keys are at most this were left over from an earlier frame by a budget. */
	private lastLate = 0;
	/** The next row to tick in the cohort at the head of the queue. */
	private row = 0;
	/**
	 * The head cohort's rows before this one have been ticked, and have become due again. They are queued anew when the
	 * cohort is finished.
	 */
	private dueAgain = 0;

	/** `afterNewRate` is called for a context that has just had a tick, and whose rate is no longer its cohort's. */
	constructor(private readonly afterNewRate: (context: ContextRecord) => void) {}

	isEmpty(): boolean {
		return this.head > this.tail;
	}

	beginFrame(): void {
		this.ticks = 0;
		this.hasTicked = false;
		// Numbering from 1 again keeps the map an array that a steady frame does not have to grow.
		if (this.isEmpty()) this.clear();
		this.lastLate = this.tail;
	}

	add(cohort: Cohort, ticks: number): void {
		cohort.dueTicks = ticks;
		cohort.elapsedBefore = cohort.elapsed;
		cohort.elapsed += ticks * cohort.timing.dt;
		if (cohort.dueRows === 0) this.cohorts.set(++this.tail, cohort);
		else if (cohort === this.cohorts.get(this.head)) this.dueAgain = this.row;
		cohort.dueRows = cohort.contexts.size();
	}

	clear(): void {
		this.cohorts.clear();
		this.head = 1;
		this.tail = this.lastLate = this.row = this.dueAgain = 0;
	}

	/** Whether the context with this handle is due a tick that has not been made yet. */
	isWaiting([cohort, row]: CohortHandle): boolean {
		if (!cohort || row >= cohort.dueRows) return false;
		return cohort !== this.cohorts.get(this.head) || row >= this.row || row < this.dueAgain;
	}

	waiting(): Array<ContextRecord> {
		const waiting = new Array<ContextRecord>();
		for (const index of $range(this.head, this.tail)) {
			for (const context of this.cohorts.get(index)!.contexts) {
				if (context && this.isWaiting(handleOf(context))) waiting.push(context);
			}
		}
		return waiting;
	}

	/**
	 * Ticks contexts until the queue is empty, the deadline has passed, or a callback has yielded and another worker has
	 * taken over.
	 */
	tickDue(worker: Worker, now: number, deadline: number | false): void {
		while (this.head <= this.tail) {
			const cohort = this.cohorts.get(this.head)!;
			if (!this.tickCohort(cohort, worker, now, deadline)) return;
			this.cohorts.delete(this.head++);
			cohort.dueRows = closeGaps(cohort, this.dueAgain);
			this.row = this.dueAgain = 0;
			if (cohort.dueRows > 0) this.cohorts.set(++this.tail, cohort);
		}
	}

	/**
	 * Returns whether it got through the cohort. A tick may throw or yield, so the queue's fields are brought up to date
	 * before each one.
	 */
	private tickCohort(cohort: Cohort, worker: Worker, now: number, deadline: number | false): boolean {
		const { contexts, ticked, dueRows, elapsed } = cohort as unknown as FromOne<Cohort>;
		const { rate, dt } = cohort.timing;
		const { thread } = worker;
		// A context that is due exactly one tick has this value in `ticked`, and takes the fast path. With a budget it is
		// false, so every context takes the slow path, which checks the time.
		const onTime = deadline === false && cohort.dueTicks === 1 && cohort.elapsedBefore;
		for (const index of $range(this.row + 1, dueRows)) {
			const context = contexts[index];
			if (!context) continue;
			if (ticked[index] !== onTime) {
				if (!this.tickWithChecks(cohort, index - 1, worker, now, deadline)) return false;
				if (context.rate !== rate) this.afterNewRate(context);
				continue;
			}
			ticked[index] = elapsed;
			let { state } = context;
			this.row = index;
			if (state[Slot.Thread] || state[Slot.Lifetime]) {
				if (!prepareForTick(context)) continue;
				state = context.state;
			}
			this.ticks += 1;
			worker.state = state;
			tickScheduled(context, state, dt, thread, now);
			if (worker.isReplaced) return false;
			if (context.rate !== rate) this.afterNewRate(context);
		}
		return true;
	}

	/**
	 * The slow path: for a context under a budget, or one whose pending dt is not exactly one tick's. Returns false if
	 * the frame must end here.
	 */
	private tickWithChecks(cohort: Cohort, row: number, worker: Worker, now: number, deadline: number | false): boolean {
		const context = cohort.contexts[row] as ContextRecord;
		const usualDt = cohort.timing.dt;
		this.row = row;
		while (this.row === row && cohort.contexts[row]) {
			if (deadline !== false && this.hasTicked && os.clock() >= deadline) return false;
			const ticksAfter = this.countTicksAfterNext(cohort, row);
			const ticked = cohort.elapsed - ticksAfter * usualDt;
			const pendingDt = cohort.elapsed - cohort.ticked[row] - ticksAfter * usualDt;
			const dt = math.abs(pendingDt - usualDt) < ROUNDING ? usualDt : pendingDt;
			cohort.ticked[row] = ticked;
			if (ticksAfter === 0) this.row += 1;
			if (!prepareForTick(context)) continue;
			const { state } = context;
			this.ticks += 1;
			this.hasTicked = true;
			worker.state = state;
			if (dt > usualDt) state.usualDt = usualDt;
			tickScheduled(context, state, dt, worker.thread, now);
			if (dt > usualDt) state.usualDt = undefined;
			if (worker.isReplaced) return false;
		}
		return true;
	}

	/**
	 * Returns how many catch-up ticks follow the row's next tick, after a long frame. A context that a budget has made
	 * late gets none: its one tick has all of its pending dt.
	 */
	private countTicksAfterNext({ timing, ticked, elapsed, dueTicks }: Cohort, row: number): number {
		if (dueTicks === 1 || this.head <= this.lastLate) return 0;
		return math.clamp(math.round((elapsed - ticked[row]) / timing.dt), 1, dueTicks) - 1;
	}
}
