// A sample of every kind of node. The table's type makes the build fail until a new kind has one.
import bt, { Node, SnapshotEntry, Status } from "@rbxts/canopy";
import { createAnimation } from "../../selftest/world";
import { makeTree } from "./btrees";
import type { Answer } from "./random-tree";

export type Kind = SnapshotEntry["kind"];

export interface Parts {
	/** Makes a new child each time. */
	readonly child: () => Node;
	readonly answer: Answer;
	readonly signal: RBXScriptSignal;
}

type Sample = (parts: Parts) => unknown;

const three = ({ child }: Parts) => [child(), child(), child()];
const status = ({ answer }: Parts) => answer<Status>("success", "failure", "running");
const FAR = new Vector3(60, 3, 0);

/** These need nothing of their agent, so the random trees of the property tests must hold them all. */
export const PORTABLE = {
	check: ({ answer }) => bt.check(answer(true, false)),
	when: () => bt.when("flag"),
	fired: ({ signal }) => bt.fired(signal),
	call: () => bt.call(() => {}),
	action: (parts) => bt.action({ state: () => ({}), tick: status(parts) }),
	wait: ({ answer }) => bt.wait(answer(0, 0.3)),
	poll: () => bt.poll(0.2, () => {}),
	event: ({ signal }) => bt.event(signal),
	task: ({ signal }) =>
		bt.task((_board, _agent, scope) => {
			scope.wait(signal);
		}),
	select: (parts) => bt.select(three(parts)),
	priority: (parts) => bt.priority(three(parts)),
	utility: (parts) => bt.utility(three(parts), [parts.answer(0, 3), parts.answer(0, 2), 1]),
	steps: (parts) => bt.steps(three(parts)),
	memorySelect: (parts) => bt.memorySelect(three(parts)),
	sequence: (parts) => bt.sequence(three(parts)),
	reactiveSequence: (parts) => bt.reactiveSequence(three(parts)),
	random: (parts) => bt.random(three(parts)),
	shuffle: (parts) => bt.shuffle(three(parts), [1, 2, parts.answer(0, 1)]),
	switch: ({ child, answer }) => bt.switch(answer(1, 1, 2, 3), { 1: child(), 2: child() }),
	parallel: (parts) => bt.parallel(2)(three(parts)),
	node: (parts) =>
		bt.node(
			{
				name: "any",
				tick: (_board, _agent, _dt, children) => {
					children[parts.answer(0, 1, 2)()].tick();
					return status(parts)();
				},
			},
			three(parts),
		),
	invert: ({ child }) => child().invert(),
	tag: ({ child }) => child().tag("sample"),
	serve: ({ child }) => child().serve(child(), child()),
	finally: ({ child }) => child().finally(() => {}),
	holding: ({ child }) =>
		child().holding(
			() => true,
			() => {},
		),
	restartOn: ({ child, answer }) => child().restartOn(answer(1, 1, 2)),
	always: ({ child }) => child().always("success"),
	guard: ({ child, answer }) =>
		child().guard(bt.shuffle([bt.check(answer(true, false)), bt.check(answer(true, false))])),
	loop: ({ child }) => child().loop(),
	retry: ({ child }) => child().retry(3),
	limit: ({ child }) => child().limit(5),
	cooldown: ({ child }) => child().cooldown(0.2, "end"),
	timeout: ({ child, answer }) => child().timeout(answer(0.1, 0.3)),
	throttle: ({ child }) => child().throttle(0.2),
} satisfies Partial<Record<Kind, Sample>>;

export const SAMPLES: Record<Kind, Sample> = {
	...PORTABLE,
	while: ({ answer }) => {
		const step = { kind: "Task", module: { run: answer(1, 2, 3) } };
		return bt.load(makeTree({ kind: "While", children: [step, step] }));
	},
	walkTo: () => bt.npc.walkTo(FAR),
	follow: () => bt.npc.follow(FAR),
	locomotion: () => bt.npc.locomotion(),
	patrol: () => bt.npc.patrol([FAR, Vector3.zero]),
	wander: () => bt.npc.wander(20),
	flee: () => bt.npc.flee(Vector3.zero, 50),
	face: () => bt.npc.face(FAR),
	animate: () => bt.npc.animate(createAnimation(0.3)),
	sense: () => bt.npc.sense("target", { range: 10 }),
	whileAlive: ({ child }) => bt.npc.whileAlive(child()),
};

/** The portable kinds that are not among `seen`. */
export function missingKinds(seen: ReadonlySet<string>) {
	const missing = new Array<string>();
	for (const [kind] of pairs(PORTABLE)) if (!seen.has(kind)) missing.push(kind);
	return missing;
}
