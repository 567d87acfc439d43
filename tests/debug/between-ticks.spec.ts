// What a recording holds of the time between ticks.
import bt, { Context } from "@rbxts/canopy";
import { contains, same } from "../support/assert";
import { frames, host } from "../support/host";
import { forever } from "../support/script";
import { ticksOf, traced } from "../support/trace";

export = () => {
	const agentOf = (context: Context) => bt.export(context).agents[0];

	it("has pauses, of which a stop ends the last", () => {
		const context = traced(forever);
		const lengths = () =>
			agentOf(context).pauses!.map(([from, to]) => (to === undefined ? "open" : math.round(to - from)));
		context.pause();
		host.advance(3);
		context.resume();
		context.pause();
		host.advance(2);
		same(lengths(), [3, "open"]);
		context.stop();
		same(lengths(), [3, 2]);
	});

	it("has an error that no tick throws, and leaves the running nodes running", () => {
		const leaveMess = bt.task((_board, _agent, scope) => {
			scope.add(() => error("bad release", 0));
			task.wait(0.5);
		});
		const context: Context = bt.bind(bt.sequence([leaveMess, forever]), {}, undefined, { onError: () => {} });
		context.trace();
		context.tick(1);
		frames(1, 1);
		const [, { dt, status, visits, errors }] = ticksOf(context);
		same([dt, status, errors![0].node, errors![0].message], [0, "running", 2, "bad release"]);
		same(
			visits.map(([node, result, count]) => `${node} ${result} ${count}`),
			["1 running 0", "2 running 0"],
		);
		context.tick(1);
		same(ticksOf(context)[2].errors, undefined);
	});

	it("says which callback holds up a tick, and for how long", () => {
		const context = traced(bt.sequence([bt.call(() => task.wait(5))]));
		task.spawn(() => context.tick());
		frames(2, 1);
		const { stalled, waiting } = agentOf(context);
		same(stalled, [2, 2]);
		contains(waiting![0][1], "between-ticks.spec");
		frames(4, 1);
		same(agentOf(context).stalled, undefined);
	});

	it("counts a task's body as its cost, from its start and from scope:wait", () => {
		const bell = new Instance("BindableEvent");
		const context = traced(
			bt.task((_board, _agent, scope) => {
				host.advance(0.002);
				scope.wait(bell.Event);
				host.advance(0.005);
			}),
		);
		context.tick();
		bell.Fire();
		context.tick();
		same(
			ticksOf(context).map(({ microseconds }) => microseconds),
			[[2000], [5000]],
		);
	});

	it("counts a parent's own callback apart from its child's", () => {
		const slowly = (seconds: number) => () => host.advance(seconds) === undefined;
		const context = traced(bt.sequence([bt.check(slowly(0.004))]).guard(slowly(0.001)));
		context.tick();
		same(ticksOf(context)[0].microseconds, [5000, 4000, 4000]);
	});
};
