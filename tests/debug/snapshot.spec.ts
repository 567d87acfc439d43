import bt, { Node } from "@rbxts/canopy";
import { same } from "../support/assert";
import { createLog, fail, forever, succeed, ticks } from "../support/script";

export = () => {
	const after = (tree: Node, count: number) => {
		const context = bt.bind(tree, {}, undefined, { clock: "dt" });
		ticks(context, count, 1);
		return bt.snapshot(context);
	};
	const hooks = { hasEnter: true, hasTick: true, hasHalt: true, hasState: false, hasExit: false };
	const work = (results: string) => createLog().work("a", results);

	const ROOTS: Array<[string, Node, boolean, object]> = [
		["check", bt.check(() => true), false, {}],
		["action", forever, true, { form: "simple" }],
		["action", work("R"), true, { form: "phased", phase: "tick", ...hooks }],
		["wait", bt.wait(8), true, { seconds: 8, elapsed: 2, remaining: 6, progress: 0.25 }],
		[
			"poll",
			bt.poll(
				() => 5,
				() => {},
			),
			true,
			{ interval: 5, lastFired: 1, nextIn: 4 },
		],
		[
			"event",
			bt.event({
				Connect() {
					return { Disconnect() {} };
				},
			}),
			true,
			{ fired: false },
		],
		[
			"task",
			bt.task(() => {
				coroutine.yield();
			}),
			true,
			{ hasHalt: false, settled: false },
		],
		["select", bt.select([fail, forever]), true, { runningChild: 2 }],
		["memorySelect", bt.memorySelect([fail, forever]), true, { runningChild: 2 }],
		["sequence", bt.sequence([succeed, forever]), true, { runningChild: 2 }],
		["reactiveSequence", bt.reactiveSequence([succeed, forever]), true, { runningChild: 2 }],
		["random", bt.random([fail, forever], [0, 1]), true, { runningChild: 2, weights: [0, 1] }],
		["shuffle", bt.shuffle([fail, forever]), true, { runningChild: 2 }],
		[
			"switch",
			bt.switch((): string => "b", { a: fail, b: forever }),
			true,
			{ runningChild: 2, cases: ["a", "b"], hasFallback: false },
		],
		[
			"parallel",
			bt.parallel(2)([succeed, fail, forever]),
			true,
			{ succeed: 2, fail: 3, successes: 1, failures: 1, running: 1 },
		],
		["loop", work("SRR").loop(3), true, { times: 3, iteration: 1 }],
		["retry", fail.retry(5), true, { times: 5, attempt: 2 }],
		["limit", succeed.limit(5), false, { times: 5, used: 2 }],
		["cooldown", succeed.cooldown(5), true, { seconds: 5, blocked: true, remaining: 4 }],
		["timeout", forever.timeout(5), true, { seconds: 5, elapsed: 1, remaining: 4 }],
		["throttle", fail.throttle(5), true, { seconds: 5, cached: "failure", fresh: true, remaining: 4 }],
		["always", fail.always("success"), false, { forced: "success" }],
		["guard", forever.guard(() => true), true, { passing: true }],
		["finally", forever.finally(() => {}), true, {}],
		["call", bt.call(() => {}), false, {}],
		["when", bt.when("x", "<", 3) as Node, false, { key: "x", op: "<", value: 3 }],
		["guard", forever.guard(bt.when("x")) as Node, false, { key: "x", passing: false }],
		[
			"fired",
			bt.fired({
				Connect(fire) {
					for (const _time of $range(1, 5)) fire();
					return { Disconnect() {} };
				},
			}),
			false,
			{ unseen: 3 },
		],
		["priority", bt.priority([fail, forever]), true, { runningChild: 2 }],
		["utility", bt.utility([forever, forever], [1, 2]), true, { runningChild: 2 }],
		["steps", bt.steps([succeed, forever]), true, { runningChild: 2 }],
		[
			"holding",
			forever.holding(
				() => 1,
				() => {},
			),
			true,
			{ held: true },
		],
		["restartOn", forever.restartOn("x") as Node, true, { key: "x" }],
		["cooldown", fail.cooldown(5, "end"), true, { seconds: 5, blocked: true, remaining: 4, after: "end" }],
		["tag", forever.tag("name"), true, { tag: "name" }],
	];
	for (const [index, [kind, tree, active, fields]] of ipairs(ROOTS)) {
		it(`reports ${kind} (${index})`, () => same(after(tree, 2)[0], { kind, depth: 0, active, ...fields }));
	}

	it("marks the running path and open intervals as active, in pre-order, and nothing else", () => {
		const tree = bt
			.select([
				fail.tag("no"),
				bt.sequence([succeed.cooldown(1), succeed.cooldown(9), forever.invert().tag("yes")]),
				forever,
			])
			.serve(bt.poll(9, () => {}));
		const shown = after(tree, 3).map(({ kind, depth, active }) => `${depth}${kind}${active ? "*" : ""}`);
		same(
			shown.join(" "),
			"0serve* 1select* 2tag 3action 2sequence* 3cooldown 4action 3cooldown* 4action 3tag* 4invert* 5action* 2action 1poll*",
		);
	});
};
