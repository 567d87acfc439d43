import bt, { Node } from "@rbxts/canopy";
import { same, throws } from "../support/assert";
import { fail, forever, succeed } from "../support/script";

/** Calls as untyped Luau would, with a dot. */
function call(receiver: object, name: string, ...args: Array<unknown>) {
	return () => (receiver as Record<string, (...args: Array<unknown>) => unknown>)[name](...args);
}

export = () => {
	const NAN = 0 / 0;
	const context = bt.bind(succeed, {});
	const MISTAKES: Array<[string, () => unknown, string, string?]> = [
		["a non-node child", call(bt, "select", [succeed, 5]), "bt.select", "child 2 must be a node, got 5"],
		["a hole among children", call(bt, "sequence", { 1: succeed, 3: fail }), "hole", "entry 2"],
		["an uncalled parallel", call(bt, "select", [bt.parallel(1)]), "give bt.parallel(n) its children"],
		["a parallel with no count", call(bt, "parallel", [succeed, fail]), "bt.parallel(count)({ ... })"],
		["children outside a list", call(bt, "sequence", succeed, fail), "bt.sequence({ a, b })"],
		["a colon on bt", call(bt, "wait", bt, 1), "with a dot"],
		["a dot on a node", call(succeed, "cooldown", 1), "with a colon"],
		["a dot on a context", call(context, "tick", 0.1), "with a colon"],
		["a dot on a context, with no argument", call(context, "stop"), "with a colon"],
		["a dot on a scheduler", call(bt.scheduler(), "step", 0.1), "with a colon"],
		["an unknown hook", call(bt, "action", { enter: print, onHalt: print }), 'unknown hook "onHalt"'],
		["an action with no work", call(bt, "action", { halt: print }), "at least"],
		["a check with no function", call(bt, "check", true), "must be a function"],
		["a NaN duration", () => bt.wait(NAN), "bt.wait", "nan"],
		["a negative duration", () => succeed.timeout(-1), "node:timeout", ">= 0"],
		["a negative count", () => succeed.loop(-1), "whole number"],
		["a fractional count", () => succeed.limit(1.5), "whole number"],
		["a NaN count", () => succeed.retry(NAN), "whole number"],
		["retry(0)", () => succeed.retry(0), "must be > 0"],
		["a succeed threshold of 0", () => bt.parallel(0), "must be > 0"],
		["a fail threshold of 0", () => bt.parallel(1, 0), "must be > 0"],
		["a threshold out of reach", () => bt.parallel(2)([succeed]), "exceeds child count"],
		["an empty parallel", () => bt.parallel(1)([]), "at least 1 child"],
		["an empty random", () => bt.random([]), "at least 1 child"],
		["too few weights", () => bt.random([succeed, fail], [1]), "weight count"],
		["all-zero weights", () => bt.shuffle([succeed], [0]), "must be > 0"],
		["a wrong forced status", () => succeed.always("running" as never), '"success" or "failure"'],
		[
			"a filter for an event",
			() =>
				(bt.event as Callback)(
					() => {},
					undefined,
					() => true,
				),
			"takes no filter",
		],
		["a nil among served polls", call(succeed, "serve", succeed, undefined, fail), "poll 1 must be a node"],
		["a case that is no node", call(bt, "switch", print, { idle: "x" }), "case idle"],
		["a source that is no signal", call(bt, "event", new Instance("Folder")), "Connect"],
		[
			"a nil among served polls, and one at the end",
			() => (succeed as unknown as { serve: Callback }).serve(succeed, fail, fail, undefined, fail, undefined),
			"poll 3 must be a node",
		],
		[
			"a guard by a node that can run",
			call(succeed, "guard", succeed, succeed),
			"it is a node of kind action, which can run",
		],
		[
			"a guard by a node that holds one that acts",
			() => succeed.guard(bt.sequence([bt.check(() => true), bt.call(() => {})]).tag("t")),
			"it contains a node of kind call, which acts",
		],
		["a function for a key", call(bt, "when", print), "bt.when", "a string or a number"],
		["an unknown operator", call(bt, "when", "x", "!=", 1), '"~="', 'got "!="'],
		["an ordering with no value", call(bt, "when", "x", "<"), "the value after <"],
		["too few scores", () => bt.utility([succeed, fail], [1]), "score count"],
		["a negative margin", () => bt.utility([succeed], [1], -1), "margin"],
		["a holding with no release", call(succeed, "holding", succeed, print), "release must be a function"],
		["a restartOn with no key", call(succeed, "restartOn", succeed), "a key of the board, or a function"],
		["a wrong cooldown trigger", () => succeed.cooldown(1, "halt" as never), '"failure" or "end"'],
		["a fired with no signal", call(bt, "fired", {}), "bt.fired", "Connect"],
		["a colon on bt.npc", call(bt.npc, "face", bt.npc, "x"), "bt.npc.face(...), not a colon"],
		["a goal that is no place", call(bt.npc, "walkTo", true), "bt.npc.walkTo", "a Vector3"],
		["an unknown option of a walk", call(bt.npc, "walkTo", "x", { sped: 1 }), 'unknown option "sped"'],
		[
			"a path's radius that is no number",
			call(bt.npc, "walkTo", "x", { path: { AgentRadius: "2" } }),
			"AgentRadius must be",
		],
		["costs that are no table", call(bt.npc, "walkTo", "x", { path: { Costs: 5 } }), "Costs must be a table"],
		["a link with no function", call(bt.npc, "follow", "x", { links: { Door: true } }), "links.Door"],
		["half a lap", call(bt.npc, "patrol", "x", { laps: 0.5 }), "laps must be"],
		["an unknown motion", call(bt.npc, "locomotion", { swim: 1 }), 'unknown animation "swim"'],
		["a patrol with no goal", call(bt.npc, "patrol", []), "at least 1 goal"],
		["a sense with no range", call(bt.npc, "sense", "x", {}), "range must be"],
		["an animation that is none", call(bt.npc, "animate", {}), "an Animation or an asset id"],
		["a marker with no function", call(bt.npc, "animate", 1, { markers: { Hit: 1 } }), "markers.Hit"],
		["a root that is no node", call(bt, "bind", {}, {}), "root must be a node"],
		["a negative rate", () => bt.run(succeed, {}, undefined, -1), "rate"],
		["an infinite rate", () => context.start(math.huge), "finite"],
		["a NaN dt", () => context.tick(NAN), "dt"],
		["an unknown option", call(bt, "bind", succeed, {}, 1, { nmae: "x" }), 'unknown option "nmae"'],
		["a wrong clock", call(bt, "bind", succeed, {}, 1, { clock: "os" }), 'a function or "dt"'],
		["a budget of 0", () => bt.scheduler({ budget: 0 }), "budget"],
		["a snapshot of a node", call(bt, "snapshot", succeed), "bt.bind or bt.run"],
	];
	for (const [name, attempt, part, more] of MISTAKES) it(`refuses ${name}`, () => throws(attempt, part, more ?? ""));

	it("blames the caller's line", () => {
		for (const [name, attempt] of MISTAKES) {
			assert(throws(attempt).match("^[^:]*mistakes%.spec%.luau:%d+: ")[0] !== undefined, name);
		}
	});

	it("copies the tables that it is given", () => {
		const children = [succeed, fail];
		const weights = [1, 0];
		const hooks = { tick: () => "success" as const };
		const tree = bt.sequence([bt.select(children), bt.random(children, weights), bt.action(hooks)]);
		children.clear();
		[weights[0], weights[1]] = [0, 1];
		hooks.tick = () => error("changed");
		same(bt.bind(tree, {}).tick(), "success");
	});

	it("names the node and the value of a wrong status, wherever the action stands", () => {
		for (const [value, shown] of [
			[undefined, "nil"],
			[true, "true"],
			["Success", '"Success"'],
		] as const) {
			const wrong = () => value as never;
			for (const action of [
				bt.action(wrong),
				bt.action({ enter: wrong }),
				bt.action({ tick: wrong, exit: () => {} }),
			]) {
				const leaf = action.tag("culprit");
				const check = bt.check(() => true);
				const trees = [
					leaf,
					leaf.timeout(1),
					bt.select([fail, leaf]),
					bt.sequence([succeed, leaf]),
					bt.reactiveSequence([succeed, leaf]),
					bt.select([bt.sequence([check, leaf])]),
					bt.select([leaf.guard(() => true)]),
				];
				for (const tree of trees) throws(() => bt.bind(tree, {}).tick(), '"culprit" > action', `returned ${shown}`);
			}
		}
	});

	it("runs 500 levels, and refuses 501", () => {
		let tree: Node = forever;
		for (const _level of $range(2, 500)) tree = bt.sequence([tree]);
		same(bt.bind(tree, {}).tick(), "running");
		throws(() => bt.bind(tree.invert(), {}), "500 levels");
	});

	it("refuses shared subtrees that multiply past 100,000 positions", () => {
		let tree: Node = succeed;
		for (const _level of $range(1, 100)) tree = bt.sequence([tree, tree]);
		throws(() => bt.bind(tree, {}), "100000 positions");
	});

	it("names the line of a task that returns a wrong value", () => {
		const body = () => 5 as never;
		const [source, line] = debug.info(body, "sl");
		const wrong = bt.bind(bt.task(body), {});
		wrong.tick();
		throws(() => wrong.tick(), `${source}:${line}: the task returned 5; expected`);
	});
};
