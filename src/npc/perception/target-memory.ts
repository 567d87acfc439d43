// The target that one agent's senses keep under one key of the board. It is kept while any of them perceives or remembers it.
import { findBody } from "../body/bodies";
import type { Body } from "../body/body";
import type { Inbox } from "./alert";
import type { Candidates } from "./candidate";

/** One sense's hold on the target. Times are on the context's clock. */
export interface Hold {
	perceivedAt: number;
	/** The sense's `memory`, as it was last read. */
	memory: number;
	/** A sense that perceived the target at its last look holds it until its next is overdue, however short its memory. */
	perceivesUntil: number;
	/** What it last looked among. That is shared, and lasts only while some sense holds it. */
	candidates?: Candidates;
}

/** Returns the body of what the game has named as a target. */
export function toTarget(named: unknown): Body | undefined {
	const instance = typeIs(named, "Instance") && (named.IsA("Player") ? named.Character : named);
	return instance ? findBody(instance) : undefined;
}

export class TargetMemory {
	target?: Body;
	/** When the latest alert named the target. */
	alertedAt = -math.huge;
	private readonly holds = new Array<Hold>();
	private alertsRead: number;

	/** `others` has every TargetMemory of the agent, and is shared by them. */
	constructor(
		private readonly inbox: Inbox,
		private readonly others: Array<TargetMemory>,
	) {
		others.push(this);
		this.alertsRead = inbox.countRead;
	}

	addSense(memory: number): Hold {
		const hold = { perceivedAt: this.holds[0]?.perceivedAt ?? -math.huge, memory, perceivesUntil: -math.huge };
		this.holds.push(hold);
		return hold;
	}

	hasAlert(): boolean {
		return this.alertsRead !== this.inbox.count;
	}

	/**
	 * Returns the targets of the alerts that it has not read, newest first. One that only the senses of another key look among
	 * is left to those, so that a shooter is not taken for food.
	 */
	takeAlerts(): Array<Body> {
		const { inbox } = this;
		const unread = inbox.targets.filter((_target, index) => index < inbox.count - this.alertsRead);
		this.alertsRead = inbox.countRead = inbox.count;
		return unread
			.mapFiltered(toTarget)
			.filter((target) => this.lists(target) || !this.others.some((other) => other.lists(target)));
	}

	lists(target: Body): boolean {
		return this.holds.some(({ candidates }) => candidates?.includes(target) === true);
	}

	/** Every sense takes the target as perceived at that time. */
	setTarget(target: Body | undefined, perceivedAt: number): void {
		[this.target, this.alertedAt] = [target, -math.huge];
		for (const hold of this.holds) [hold.perceivedAt, hold.perceivesUntil] = [perceivedAt, -math.huge];
	}

	isHeld(now: number): boolean {
		return this.holds.some(
			({ perceivedAt, memory, perceivesUntil }) => now - perceivedAt < memory || now < perceivesUntil,
		);
	}

	/** Whether an alert still keeps the target above all others. */
	isAlerted(now: number): boolean {
		return this.holds.some(({ memory }) => now - this.alertedAt < memory);
	}
}
