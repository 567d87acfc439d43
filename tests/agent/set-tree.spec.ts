import bt, { Context } from "@rbxts/canopy";
import { contains, same, throws } from "../support/assert";
import { frames } from "../support/host";
import { createLog, forever, succeed, ticks } from "../support/script";

export = () => {
	it("halts what is running, and keeps the rate, the pause and the options", () => {
		const log = createLog();
		const context = bt.run(log.work("old"), {}, undefined, 4, { name: "Boss" });
		frames(1, 0.25);
		context.pause();
		context.setTree(log.work("new"));
		frames(1, 0.25);
		same(log.take(), "old old!");
		context.resume();
		frames(4, 0.125);
		same([log.take(), context.getRate(), bt.explain(context).sub(1, 4)], ["new new+", 4, "Boss"]);
		context.destroy();
		context.setTree(succeed);
		same(context.tick(), "failure");
	});

	it("keeps a limiter that is the same node, or of the same kind under the same tag", () => {
		const carried = (old: bt.Node, fresh: bt.Node, count = 1) => {
			const context = bt.bind(old, {}, undefined, { clock: "dt" });
			context.tick();
			context.setTree(bt.sequence([succeed, fresh]));
			return ticks(context, count, 1);
		};
		const shared = succeed.cooldown(2);
		same(carried(shared, shared, 2), "FS");
		same(carried(succeed.cooldown(2), succeed.cooldown(2)), "S");
		same(carried(succeed.cooldown(2).tag("x"), succeed.cooldown(3).tag("x"), 3), "FFS");
		same(carried(succeed.cooldown(2).tag("x"), succeed.cooldown(() => 9).tag("x"), 2), "FS");
		same(carried(succeed.cooldown(() => 9).tag("x"), succeed.cooldown(2).tag("x"), 2), "FS");
		same(carried(succeed.invert().throttle(2).tag("x"), succeed.throttle(() => 9).tag("x"), 2), "FS");
		same(carried(succeed.limit(5).tag("x"), succeed.limit(2).tag("x"), 2), "SF");
		same(carried(succeed.limit(1).tag("x"), succeed.limit(1).tag("y")), "S");
		same(carried(succeed.cooldown(9).tag("x"), succeed.limit(1).tag("x")), "S");
		same(carried(succeed.limit(1).invert().tag("x"), succeed.limit(1).tag("x")), "S");
		same(carried(forever.cooldown(2, "end").tag("x"), succeed.cooldown(2).tag("x"), 2), "FS");
		same(
			carried(
				bt
					.task(() => true)
					.limit(1)
					.tag("x"),
				succeed.limit(1).tag("x"),
			),
			"F",
		);
	});

	it("works from a callback, whose own limit still counts", () => {
		const log = createLog();
		const transform: bt.Node = bt.call(() => context.setTree(bt.select([transform, log.work("new")]))).limit(1);
		const context: Context = bt.bind(
			bt.parallel(2)([log.work("old"), bt.sequence([transform, log.work("never")])]),
			{},
		);
		same([ticks(context, 3), log.take()], ["FRR", "old old! new new+"]);
	});

	it("refuses a bad tree, and runs on", () => {
		const log = createLog();
		const context = bt.bind(log.work("a"), {});
		context.tick();
		throws(() => context.setTree(5 as never), "ctx:setTree", "must be a node");
		same([context.tick(), log.take()], ["running", "a a+"]);
	});

	it("begins a new recording with the first tick of the new tree", () => {
		const context = bt.bind(bt.sequence([succeed, forever]), {});
		const sizes = () => [bt.export(context).trees[0].size(), bt.export(context).agents[0].ticks.size()];
		context.trace();
		ticks(context, 2);
		context.setTree(bt.wait(5));
		same(sizes(), [3, 3]);
		contains(bt.explain(context), "idle\n  wait 5s");
		context.tick();
		same(sizes(), [1, 1]);
	});
};
