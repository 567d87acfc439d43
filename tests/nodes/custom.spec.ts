import bt, { Child, Context, Node, Status } from "@rbxts/canopy";
import { createRig } from "../../selftest/world";
import { contains, same, throws } from "../support/assert";
import { drawTree, sketch } from "../support/drawing";
import { host } from "../support/host";
import { createLog, forever, statuses, succeed, ticks } from "../support/script";

function own(tick: (children: ReadonlyArray<Child>) => Status, children?: Array<Node>, halt?: () => void) {
	return bt.node({ name: "own", tick: (_board, _agent, _dt, handles) => tick(handles), halt }, children);
}

const pass = (child: Node) => own(([only]) => only.tick(), [child]);

export = () => {
	it("gives each activation its own state, and each hook the board and the agent", () => {
		const log = createLog();
		const results = statuses("RSR");
		let made = 0;
		const node = bt.node({
			name: "leaf",
			state: (board: string, agent: string) => `${board}${agent}${++made}`,
			tick: (board, agent, dt, children, state) => {
				log.add(`${board}${agent}:${dt}:${children.size()}:${state}`);
				return results();
			},
			halt: (board, agent, state) => log.add(`${board}${agent}!${state}`),
		});
		const context = bt.bind(node, "b", "a");
		same(ticks(context, 3, 2), "RSR");
		context.stop();
		same(log.take(), "ba:2:0:ba1 ba:2:0:ba1 ba:2:0:ba2 ba!ba2");
	});

	it("leaves a child that it does not tick running, and halts those in order when it finishes", () => {
		const log = createLog();
		const turns = [[1], [0], [], []];
		const node = own(
			(children) => {
				for (const index of turns.shift()!) children[index].tick();
				log.add(children.map((child) => (child.isRunning() ? "R" : "-")).join(""));
				return turns.isEmpty() ? "failure" : "running";
			},
			[log.work("a"), log.work("b"), log.work("c")],
			() => log.add("own!"),
		);
		same([ticks(bt.bind(node, {}), 4), log.take()], ["RRRF", "b -R- a RR- RR- RR- a! b!"]);
	});

	it("is halted after its children, by a parent and by a stop", () => {
		const log = createLog();
		const node = own(
			([a, b]) => b.tick() && a.tick(),
			[log.work("a"), log.work("b")],
			() => log.add("own!"),
		);
		const context = bt.bind(node.guard(log.ask("g", "YN")), {});
		ticks(context, 3);
		context.stop();
		same(log.take(), "g? b a g? a! b! own! g? b a a! b! own!");
	});

	it("halts a child on request, which then starts afresh, and ticks one twice with the same dt", () => {
		const log = createLog();
		const restart = own(
			([only]) => {
				only.halt();
				return only.tick();
			},
			[log.work("a")],
		);
		same([ticks(bt.bind(restart, {}), 2), log.take()], ["RR", "a a! a"]);
		const twice = own(([only]) => only.tick() && only.tick(), [bt.wait(4)]);
		same(ticks(bt.bind(twice, {}), 2, 1), "RS");
	});

	it("does not act itself, but its children do", () => {
		const log = createLog();
		const results = statuses("FFS");
		const high = own(([only]) => (results() === "success" ? only.tick() : "failure"), [log.work("high")]);
		ticks(bt.bind(bt.priority([high, log.work("low")]), {}), 3);
		same(log.take(), "low low+ low! high");
	});

	it("keeps the children of two contexts apart when one yields, or ticks the other", () => {
		const log = createLog();
		const say = bt.call((board: { name: string }) => log.add(board.name));
		const inner = { name: "inner" };
		const visit = bt.call((board: { name: string }) => {
			if (board !== inner) bt.bind(tree, inner).tick();
			task.wait(1);
		});
		const tree: Node<{ name: string }> = own(([a, b]) => a.tick() && b.tick(), [visit, say] as Array<Node>);
		for (const name of ["x", "y"]) task.spawn(() => bt.bind(tree, { name }).tick());
		host.frame(1);
		host.frame(1);
		same(log.take(), "inner inner x y");
	});

	describe("refuses a child's handle", () => {
		const OUTSIDE = "only inside the tick of its own bt.node";
		let kept: Child;
		const keeping = (child: Node, onTick: () => Status, halt?: () => void) =>
			own(
				([only]) => {
					kept = only;
					return onTick();
				},
				[child],
				halt,
			);

		it("between ticks, also after its tick threw", () => {
			bt.bind(
				keeping(forever, () => "running"),
				{},
			).tick();
			throws(() => kept.tick(), "child:tick", OUTSIDE);
			throws(() => kept.isRunning(), OUTSIDE);
			throws(
				() =>
					bt
						.bind(
							keeping(forever, () => error("oops")),
							{},
						)
						.tick(),
				"oops",
			);
			throws(() => kept.halt(), "child:halt", OUTSIDE);
		});

		it("in a child's callback, in its halt hook, and on another thread", () => {
			const reentrant = keeping(
				bt.action(() => kept.tick()),
				() => kept.tick(),
			);
			throws(() => bt.bind(reentrant, {}).tick(), OUTSIDE);
			const context = bt.bind(
				keeping(
					forever,
					() => "running",
					() => kept.halt(),
				),
				{},
			);
			context.tick();
			throws(() => context.stop(), OUTSIDE);
			throws(
				() =>
					bt
						.bind(
							keeping(forever, () => coroutine.wrap(() => kept.tick())()),
							{},
						)
						.tick(),
				OUTSIDE,
			);
		});

		it("called with a dot", () => {
			const dotted = keeping(forever, () => (kept as { tick: () => Status }).tick());
			throws(() => bt.bind(dotted, {}).tick(), "call it with a colon, as child:tick");
		});
	});

	it("names itself or its child in an error, and ends the tick although it catches a child's", () => {
		const broken = bt.call(() => error("oops"));
		const late = own(([only]) => only.tick() && error("late"), [succeed]);
		throws(() => bt.bind(pass(broken), {}).tick(), "at node own > call:", "oops");
		throws(() => bt.bind(late, {}).tick(), "at node own:", "late");
		throws(
			() =>
				bt
					.bind(
						own(() => true as never),
						{},
					)
					.tick(),
			"at node own: tick returned true",
		);
		const log = createLog();
		const catching = own(
			([only]) => (pcall(() => only.tick())[0] ? "success" : "running"),
			[bt.parallel(2)([log.work("a"), broken])],
		);
		throws(() => bt.bind(catching, {}).tick(), "[2] call:", 'the tick of "own" caught');
		same(log.take(), "a a!");
	});

	it("enters no child after a stop, and is halted if it then returns running", () => {
		const log = createLog();
		const stop = bt.call(() => context.stop());
		let context: Context = bt.bind(
			own(([a, b]) => a.tick() && b.tick(), [stop, log.work("b")]),
			{},
		);
		same([context.tick(), log.take()], ["failure", ""]);
		context = bt.bind(
			own(
				([a]) => a.tick() && "running",
				[stop],
				() => log.add("own!"),
			),
			{},
		);
		same([context.tick(), log.take()], ["failure", "own!"]);
	});

	it("sees that its own stop has halted its child", () => {
		const log = createLog();
		const node = own(
			([only]) => {
				only.tick();
				context.stop();
				log.add(tostring(only.isRunning()));
				return "success";
			},
			[log.work("a")],
		);
		const context: Context = bt.bind(node, {});
		same([context.tick(), log.take()], ["failure", "a a! false"]);
	});

	it("lets a pause reach a task beneath it, and a cooldown beneath it hold", () => {
		const log = createLog();
		const work = bt.task(
			() => task.wait(1) > 0,
			() => log.add("halt"),
		);
		const context = bt.bind(pass(work.cooldown(5)), {});
		context.tick();
		context.pause();
		context.resume();
		host.frame(1);
		same([ticks(context, 2), log.take()], ["SF", "halt"]);
	});

	describe("that leaves a running child unticked", () => {
		const once = (child: Node) => own(([only]) => (only.isRunning() ? "running" : only.tick()), [child]);

		it("still ends the next tick with that child's error", () => {
			const log = createLog();
			const failing = bt.task(() => error(`boom after ${task.wait(1)}`));
			const context = bt.bind(once(once(bt.parallel(2)([failing, log.work("a")]))), {});
			same(ticks(context, 2), "RR");
			host.frame(1);
			throws(() => context.tick(), "[1] task", "boom");
			same(log.take(), "a a!");
		});

		it("does not keep a whileAlive from seeing a death", () => {
			const log = createLog();
			const { model, humanoid } = createRig();
			const context = bt.run(once(bt.npc.whileAlive(log.work("a")) as Node), {}, model, 1);
			host.frame(1);
			humanoid.Health = 0;
			host.frame(0);
			same(log.take(), "a a!");
			context.destroy();
		});
	});

	it("refuses another dt for a child", () => {
		const scaling = (dt: number) => own(([only]) => (only as { tick(dt: number): Status }).tick(dt), [succeed]);
		same(bt.bind(scaling(1), {}).tick(1), "success");
		throws(() => bt.bind(scaling(2), {}).tick(1), "child:tick: takes no dt");
	});

	it("is shown by name, with the children that are running although they were not ticked", () => {
		let turn = 0;
		const node = own((children) => (turn < 2 ? children[turn++].tick() : "running"), [forever, forever, forever]);
		const context = bt.bind(node, {});
		context.trace();
		for (const _tick of $range(1, 70)) {
			context.tick();
			host.frame(1);
		}
		same(bt.snapshot(context)[0], { kind: "node", name: "own", depth: 0, active: true });
		same(
			bt.snapshot(context).map(({ active }) => active),
			[true, true, true, false],
		);
		contains(bt.explain(context), "node own: running for 70s", "running for 69s");
		const { trees, agents } = bt.export(context);
		same(trees[0][0], { kind: "node", detail: "own", depth: 0 });
		const last = agents[0].ticks.mapFiltered(({ visits }) => visits).pop()!;
		const began = last[0][3]!;
		same(
			last.map(([id, result, visits, since]) => `${id} ${result} ${visits} ${math.round(since! - began)}`),
			["1 running 1 0", "2 running 0 0", "3 running 0 1"],
		);
	});

	it("serves as a custom decorator of a drawn tree", () => {
		const file = drawTree(sketch("Repeat", { times: 3 }, sketch("Say")));
		const log = createLog();
		const tree = bt.load(file, {
			Say: log.work("a", "S"),
			Repeat: (props, children) =>
				own(([only]) => {
					for (const _time of $range(1, props.number("times"))) only.tick();
					return "success";
				}, children),
		});
		same([ticks(bt.bind(tree, {}), 1), log.take()], ["S", "a a a"]);
	});

	it("refuses a bad definition where it is made", () => {
		const make = bt.node as Callback;
		const tick = () => "success";
		throws(() => make(tick), "bt.node: the definition must be a table with name and tick, got a function");
		throws(() => make({ tick }), "name must be a string");
		throws(() => make({ name: "a" }), "tick must be a function");
		throws(() => make({ name: "a", tick, enter: tick }), 'unknown field "enter"');
		throws(() => make({ name: "a", tick }, succeed), "as in bt.node(definition, { child })");
	});
};
