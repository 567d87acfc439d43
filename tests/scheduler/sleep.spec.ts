import bt, { Node } from "@rbxts/canopy";
import { createAnimation, createFloor, createRig } from "../../selftest/world";
import { between, contains, same } from "../support/assert";
import { host } from "../support/host";
import { createLog, forever, succeed } from "../support/script";

export = () => {
	let scheduler: bt.Scheduler;
	beforeEach(() => (scheduler = bt.scheduler({ signal: false })));
	afterEach(() => scheduler.destroy());

	/** Returns the ticks that were made. */
	const pass = (seconds: number) => {
		let made = 0;
		for (const _frame of $range(1, seconds * 32)) {
			host.frame(1 / 32);
			scheduler.step(1 / 32);
			made += scheduler.stats().ticks;
		}
		return made;
	};
	const rest = () => bt.wait(math.huge);
	const signal = () => new Instance("BindableEvent").Event;

	const SLEEPERS: Array<[string, () => Node]> = [
		["a task", () => bt.task(() => task.wait(99) > 0)],
		["an event", () => bt.event(signal())],
		[
			"whens, a fired and a poll",
			() =>
				bt
					.priority([forever.guard(bt.when("a")), bt.sequence([bt.fired(signal()), forever]), rest()])
					.serve(bt.poll(99, () => {})) as Node,
		],
		["a closed cooldown and a timeout", () => bt.select([succeed.cooldown(99).always("failure"), rest().timeout(99)])],
		[
			"a spent limit and a fresh throttle",
			() => bt.reactiveSequence([succeed.throttle(99), forever.limit(0).invert(), rest()]),
		],
		["a parallel", () => bt.parallel(3)([succeed, rest().retry(), bt.when("a", "==", undefined).loop()]) as Node],
		[
			"every other parent",
			() =>
				bt.steps([
					bt.random([
						bt.memorySelect([
							rest()
								.loop(2)
								.restartOn("a")
								.finally(() => {})
								.holding(
									() => true,
									() => {},
								)
								.tag("t"),
						]),
					]),
				]) as Node,
		],
		["a root that only fails", () => bt.select([forever.guard(bt.when("a"))]) as Node],
	];
	for (const [name, build] of SLEEPERS) {
		it(`sleeps in ${name}`, () => {
			const context = scheduler.run(build(), {});
			same([pass(2), scheduler.stats().sleeping], [1, 1]);
			same(bt.explain(context).find("awake")[0], undefined);
		});
	}

	it("wakes in the very tick of a timer, a write and a signal", () => {
		const [log, event, board] = [createLog(), new Instance("BindableEvent"), { hurt: false }];
		const tree = bt.select([
			log.work("flee", "S").guard(bt.when("hurt")),
			bt.sequence([bt.wait(1), log.work("a", "S"), bt.event(event.Event), log.work("b", "S")]),
		]);
		scheduler.run(tree, board);
		same([pass(31 / 32), log.take(), pass(1 / 32), log.take(), pass(1)], [1, "", 1, "a", 0]);
		event.Fire();
		same([pass(1 / 32), log.take()], [1, "b"]);
		pass(0.5);
		board.hurt = true;
		same([pass(1 / 32), log.take()], [1, "flee"]);
	});

	it("sees what a poll did, although the same tick undid it", () => {
		const log = createLog();
		const board = { alarm: false };
		const answer = bt.sequence([bt.call(() => (board.alarm = false)), bt.wait(0.25), log.work("done", "S")]);
		let polls = 0;
		const tree = bt
			.select([bt.sequence([bt.when("alarm"), answer]), rest()])
			.serve(bt.poll(1, () => (board.alarm = ++polls === 2)));
		scheduler.run(tree, board);
		pass(1.5);
		same(log.take(), "done");
	});

	it("starts over after a poll throws in its sleep, and is held up by one that yields", () => {
		const log = createLog();
		let polls = 0;
		const poll = bt.poll(1, () => {
			if (++polls === 2) error("boom");
			if (polls === 4) task.wait(0.5);
		});
		const tree = bt.sequence([log.work("a", "S"), bt.wait(2), log.work("b", "S"), rest()]).serve(poll);
		scheduler.run(tree, {}, undefined, 0, { onError: () => log.add("error") });
		pass(3.25);
		same([log.take(), host.takeWarnings().size()], ["a error a", 1]);
		pass(0.5);
		same(log.take(), "b");
	});

	it("keeps a clock that goes by dt running", () => {
		const log = createLog();
		const late = bt.task(() => task.wait(1.1) > 0).timeout(1.05);
		scheduler.run(bt.select([late, log.work("too late", "S")]), {}, undefined, 0, { clock: "dt" });
		const slow = scheduler.run(bt.task(() => task.wait(1) > 0).cooldown(5), {}, undefined, 0, { clock: "dt" });
		pass(1.25);
		same(log.take(), "too late");
		contains(bt.explain(slow), "cooldown 5s: 4.78s left");
	});

	it("notices in the very tick that an NPC has lost its root, which no signal tells", () => {
		const log = createLog();
		const { model, root } = createRig();
		scheduler.run(bt.npc.whileAlive(rest().finally(() => log.add("ended"))), {}, model);
		pass(1);
		root.Destroy();
		same([pass(1 / 32), log.take()], [1, "ended"]);
	});

	it("sleeps while an NPC walks, animates and lies dead", () => {
		createFloor();
		const { model, root, humanoid } = createRig();
		const day = bt.sequence([
			bt.npc.walkTo(new Vector3(50, 0, 0)),
			bt.npc.animate(createAnimation(2)),
			bt.npc.wander(20).loop(),
		]);
		scheduler.run(bt.npc.whileAlive(day), {}, model);
		between(pass(5), 2, 4);
		between(root.Position.X, 40, 51);
		humanoid.Health = 0;
		between(pass(5), 0, 2);
		same(scheduler.stats().sleeping, 1);
	});

	it("sleeps under isWithin, and wakes in the very tick that the goal comes near", () => {
		createFloor();
		const [log, board] = [createLog(), { goal: new Vector3(9, 3, 0) as unknown }];
		const tree = bt.select([log.work("bite", "S").guard(bt.npc.isWithin("goal", 5)), rest()]);
		scheduler.run(tree, board, createRig().model, 0, { onError: () => log.add("error") });
		same([pass(1), log.take()], [1, ""]);
		board.goal = new Vector3(4, 3, 0);
		same([pass(1 / 32), log.take()], [1, "bite"]);
		board.goal = undefined;
		pass(1);
		board.goal = "nowhere";
		same([scheduler.stats().sleeping, pass(1 / 32), log.take()], [1, 1, "error"]);
	});

	it("falls asleep again after a long time awake", () => {
		const board = { busy: true };
		scheduler.run(bt.select([forever.guard(bt.when("busy")), rest()]), board);
		same([pass(10), scheduler.stats().sleeping], [320, 0]);
		board.busy = false;
		between(pass(10), 1, 129);
	});

	it("sleeps in a new tree, although the old one never could", () => {
		const context = scheduler.run(forever, {});
		pass(1);
		context.setTree(rest());
		same([pass(1), scheduler.stats().sleeping], [1, 1]);
	});

	it("reports a board that begins to throw as a tick would, and ticks the others", () => {
		const [log, board] = [createLog(), {}];
		const tree = bt.select([forever.guard(bt.when("a")), rest()]);
		for (const own of [{}, board, {}]) scheduler.run(tree, own, undefined, 0, { onError: () => log.add("error") });
		scheduler.run(log.work("w"), {});
		pass(1);
		log.take();
		setmetatable(board, { __index: () => error("destroyed") });
		pass(2 / 32);
		same([log.take(), scheduler.stats().sleeping], ["error w+ error w+", 2]);
	});

	it("does not look about after a poll has killed it", () => {
		const [log, { model, humanoid }] = [createLog(), createRig()];
		createRig(5, 0).model.AddTag("Foe");
		let polls = 0;
		const life = rest()
			.finally((board: { foe?: Model }) => log.add(typeOf(board.foe)))
			.serve(bt.npc.sense("foe", { range: 50, interval: 1, among: "Foe" }));
		scheduler.run(bt.npc.whileAlive(life).serve(bt.poll(1, () => ++polls === 2 && (humanoid.Health = 0))), {}, model);
		pass(1.5);
		same(log.take(), "Instance");
	});

	it("goes on sleeping in a tree whose branches open and close in more ways than it keeps plans for", () => {
		const random = new Random(1);
		const keys = table.create(14, 0).map((_, index) => `k${index}`);
		const tree = bt.select([...keys.map((key) => bt.sequence([bt.when(key), bt.when("never")])), rest()]) as Node;
		for (const _agent of $range(1, 600))
			scheduler.run(tree, new Map(keys.map((key) => [key, random.NextNumber() < 0.5])));
		pass(0.25);
		same(scheduler.stats().sleeping, 600);
	});

	it("is not kept awake for long by one long frame, or by a loop that keeps step with its tries", () => {
		const board = { busy: true };
		scheduler.run(bt.select([forever.guard(bt.when("busy")), rest()]), board);
		for (const _frame of $range(1, 300)) scheduler.step(2);
		board.busy = false;
		between(pass(10), 1, 140);
		scheduler.destroy();

		scheduler = bt.scheduler({ signal: false });
		const boards = table.create(32, 0).map(() => ({ busy: true }));
		for (const own of boards) scheduler.run(bt.select([forever.guard(bt.when("busy")), bt.wait(1).loop()]), own);
		pass(10);
		for (const own of boards) {
			own.busy = false;
			pass(1 / 32);
		}
		pass(20);
		between(pass(1), 32, 32 * 6);
	});

	it("makes no wait late through rounding", () => {
		const log = createLog();
		scheduler.run(bt.sequence([bt.wait(0.7), log.work("b", "S")]).loop(), {}, undefined, 10);
		for (const _frame of $range(1, 7000)) scheduler.step(0.1);
		same(log.take().split(" ").size(), 1000);
	});

	it("allocates nothing while it sleeps, wakes and sleeps again", () => {
		const tree = bt.select([forever.guard(bt.when("a")), bt.sequence([succeed, bt.wait(0.5)]).loop()]);
		for (const _agent of $range(1, 50)) scheduler.run(tree, {});
		const step = () => {
			for (const _frame of $range(1, 200)) scheduler.step(1 / 32);
		};
		step();
		host.collect();
		const before = gcinfo();
		step();
		between(gcinfo() - before, -math.huge, 1);
	});

	describe("explain", () => {
		function isHungry() {
			return false;
		}
		const explain = (tree: Node, board: unknown = {}, options?: bt.ContextOptions) => {
			const context = scheduler.run(tree, board, undefined, 0, options);
			pass(0.25);
			return context;
		};

		it("names the node that keeps an agent awake", () => {
			contains(
				bt.explain(explain(bt.select([bt.sequence([bt.check(isHungry), forever]), rest()]))),
				"check isHungry: keeps it awake",
			);
			contains(
				bt.explain(explain(bt.parallel(2)([rest(), forever.tag("spin")]))),
				"s, keeps it awake",
				'"spin" action',
			);
			contains(bt.explain(explain(rest().serve(bt.poll(0, isHungry)))), "poll 0s isHungry: keeps it awake");
			const often = bt.select([forever.guard(bt.when("a")), rest().serve(bt.poll(0.06, isHungry))]) as Node;
			contains(bt.explain(explain(often)), "poll 0.06s isHungry", "keeps it awake");
		});

		it("names any other cause", () => {
			const context = explain(rest());
			context.trace();
			contains(bt.explain(context), "running, kept awake by its recording");
			contains(bt.explain(explain(rest(), {}, { clock: os.clock })), "kept awake by its clock function");
			const proxy = setmetatable({}, { __index: () => true });
			contains(bt.explain(explain(rest().guard(bt.when("a")) as Node, proxy)), "kept awake by its board");
			same(scheduler.stats().sleeping, 0);
		});
	});
};
