// The target that one agent's senses keep under one key of the board. It is kept while any of them perceives or remembers it.
import type { Body } from "../body/body";

/** What one sense knows of the target. Times are on the context's clock. */
export interface SenseRecord {
	perceivedAt: number;
	/** The sense's `memory`, as it was last read. */
	memory: number;
	/** A sense that perceived the target at its last look keeps it until its next is overdue, however short its memory. */
	perceivesUntil: number;
	/** Whether the body is one of those that the sense looks among. */
	readonly looksFor: (body: Body) => boolean;
}

export class TargetMemory {
	target?: Body;
	/** When the latest alert named the target. */
	alertedAt = -math.huge;
	private readonly records = new Array<SenseRecord>();

	/** `all` has the agent's TargetMemory for each key, and is shared by them. */
	constructor(private readonly all: Array<TargetMemory>) {
		all.push(this);
	}

	addSense(memory: number, looksFor: SenseRecord["looksFor"]): SenseRecord {
		const record = {
			perceivedAt: this.records[0]?.perceivedAt ?? -math.huge,
			memory,
			perceivesUntil: -math.huge,
			looksFor,
		};
		this.records.push(record);
		return record;
	}

	/** An alert's target that only the senses of another key look for is left to those, so that a shooter is not taken for food. */
	takesAlertOf(target: Body): boolean {
		const looksFor = ({ records }: TargetMemory): boolean => records.some((record) => record.looksFor(target));
		return this.all.size() === 1 || looksFor(this) || !this.all.some(looksFor);
	}

	/** Every sense takes the target as perceived at that time. */
	setTarget(target: Body | undefined, perceivedAt: number): void {
		[this.target, this.alertedAt] = [target, -math.huge];
		for (const record of this.records) [record.perceivedAt, record.perceivesUntil] = [perceivedAt, -math.huge];
	}

	/** Whether any sense still perceives or remembers the target. */
	isKept(now: number): boolean {
		return this.records.some(
			({ perceivedAt, memory, perceivesUntil }) => now - perceivedAt < memory || now < perceivesUntil,
		);
	}

	/** Whether an alert still keeps the target above all others. */
	isAlerted(now: number): boolean {
		return this.records.some(({ memory }) => now - this.alertedAt < memory);
	}
}
