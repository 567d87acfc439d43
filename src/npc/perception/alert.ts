// alert: tells an agent's senses of a target. It is left in the agent's inbox, which they read at their next tick.
import { refuseValue } from "../../core/validate";

/** An alert for an agent whose senses have not been ticked yet is kept for this long. */
const KEEP_SECONDS = 5;
const MAX_TARGETS = 8;

export interface Inbox {
	/** The latest few, newest first. A sense may refuse the newest. */
	readonly targets: Array<Instance>;
	/** Rises with each alert. */
	count: number;
	/** What `count` was when a sense last read it. The senses of a later run skip alerts up to there. */
	countRead: number;
}

/** Its values are weak, so an inbox lasts only while a context's senses hold it. */
const inboxes = setmetatable(new Map<defined, Inbox>(), { __mode: "v" });

/** Returns the one inbox that serves all of these names for an agent. */
export function inboxOf(names: ReadonlyArray<defined>): Inbox {
	const inbox = names.mapFiltered((name) => inboxes.get(name))[0] ?? { targets: [], count: 0, countRead: 0 };
	for (const name of names) inboxes.set(name, inbox);
	return inbox;
}

export function alert(agent: unknown, target: unknown): void {
	const where = "bt.npc.alert";
	if (!typeIs(agent, "Instance") && !typeIs(agent, "table"))
		refuseValue(where, "the agent", "an Instance or a table", agent);
	if (
		!typeIs(target, "Instance") ||
		!(target.IsA("Model") || target.IsA("BasePart") || target.IsA("Player") || target.IsA("Humanoid"))
	) {
		refuseValue(where, "the target", "a Model, a part or a Player", target);
	}
	const name = (typeIs(agent, "Instance") && agent.IsA("Humanoid") && agent.Parent) || agent;
	const isNew = !inboxes.has(name);
	const inbox = inboxOf([name]);
	inbox.count += 1;
	inbox.targets.unshift(target);
	if (inbox.targets.size() > MAX_TARGETS) inbox.targets.pop();
	if (isNew) task.delay(KEEP_SECONDS, () => inbox.countRead === 0 && (inbox.countRead = inbox.count));
}
