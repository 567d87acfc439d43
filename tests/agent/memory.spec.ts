import bt from "@rbxts/canopy";
import { between, same } from "../support/assert";
import { frames, host } from "../support/host";
import { fail, forever, succeed, ticks } from "../support/script";

export = () => {
	it("leaves the heap flat over 100,000 cycles of bind, run and destroy", () => {
		const signal = {
			Connect() {
				return { Disconnect() {} };
			},
		};
		const tree = bt.event(signal);
		const scheduler = bt.scheduler({ signal: false });
		const keeper = scheduler.run(forever, {});
		const cycle = (count: number) => {
			for (const _batch of $range(1, count / 100)) {
				const contexts = table.create(100, 0).map(() => scheduler.run(tree, {}));
				scheduler.step(0.1);
				for (const context of contexts) context.destroy();
			}
			return host.collect();
		};
		const before = cycle(500);
		// The smallest thing that could leak is 16 bytes, which would come to 1,500 KB. The weak maps of contexts keep
		// the room that they needed between two collections, which is a few hundred KB at most.
		between(cycle(100_000) - before, -200, 500);
		keeper.destroy();
	});

	it("lets go of a destroyed context, its board and its tree", () => {
		const watched = setmetatable(new Array<object>(), { __mode: "v" });
		const keeper = bt.run(forever, {});
		task.spawn(() => {
			const tree = bt.parallel(2)([bt.task(() => task.wait(99) > 0), succeed.loop(2).loop(2)]);
			const context = bt.run(tree, {}, new Instance("Model"));
			context.trace();
			for (const object of [tree, context, context.board]) watched.push(object);
			frames(2);
			context.destroy();
		});
		frames(1);
		host.collect();
		same([watched[0], watched[1], watched[2]], []);
		keeper.destroy();
	});

	it("lets go of a scheduler that is dropped, with the contexts that it had started", () => {
		const watched = setmetatable(new Array<object>(), { __mode: "v" });
		task.spawn(() => {
			const scheduler = bt.scheduler({ signal: false });
			watched.push(scheduler.run(forever, {}));
			scheduler.step(0);
		});
		host.collect();
		same(watched[0], undefined);
	});

	it("allocates nothing in a steady tick", () => {
		const work = bt.action({ enter: () => "running", tick: () => "success" });
		const tree = bt.select([
			bt.sequence([bt.check(() => false), succeed]),
			bt.shuffle([fail, fail.invert().invert()]),
			bt
				.parallel(2)([work.timeout(9).retry(2), bt.reactiveSequence([succeed.throttle(1), bt.wait(0.3)])])
				.tag("t"),
		]);
		const scheduler = bt.scheduler({ signal: false });
		const context = scheduler.run(tree.serve(bt.poll(0, () => {})), {});
		const spin = () => {
			for (const _step of $range(1, 1000)) scheduler.step(0.1);
			return gcinfo();
		};
		ticks(context, 10);
		for (const _agent of $range(1, 20)) scheduler.run(tree, {}, undefined, 7);
		spin();
		host.collect();
		same(spin(), spin());
	});
};
