// Assumptions about Instances, signals, threads, JSON and native code.
import bt, { Node, Status } from "@rbxts/canopy";
import { HttpService, ReplicatedStorage, RunService, Workspace } from "@rbxts/services";
import { Check, EVERYWHERE, IN_ROBLOX, WITH_FRAMES } from "./check";

function playRandomTree(library: typeof bt, seed: number): string {
	const random = new Random(seed);
	const statuses: Array<Status> = ["success", "failure", "running"];
	const log = new Array<string>();
	let leaves = 0;
	const grow = (depth: number): Node => {
		if (depth === 0) {
			const name = ++leaves;
			const step = (): Status => {
				log.push(`${name}`);
				return statuses[random.NextInteger(0, 2)];
			};
			return library.action({ tick: step, halt: () => log.push(`${name}!`) });
		}
		const children = [grow(depth - 1), grow(depth - 1).retry(2), grow(depth - 1).cooldown(0.25)];
		const { select: pick, priority, sequence, steps, reactiveSequence, shuffle, parallel } = library;
		const parents: Array<(nodes: Array<Node>) => Node> = [
			pick,
			priority,
			sequence,
			steps,
			reactiveSequence,
			shuffle,
			parallel(2),
		];
		return parents[random.NextInteger(0, parents.size() - 1)](children);
	};
	const context = library.bind(grow(3), {}, undefined, { random, clock: "dt" });
	for (const _tick of $range(1, 30)) log.push(context.tick(0.125));
	return log.join(" ");
}

export const ENGINE_CHECKS: ReadonlyArray<Check> = [
	{
		name: "a destroyed Instance can be told from one that has no parent",
		venues: EVERYWHERE,
		run: () => {
			const scheduler = bt.scheduler({ signal: false });
			const [living, destroyed] = [new Instance("Model"), new Instance("Model")];
			destroyed.Name = "The self-test's destroyed agent";
			destroyed.Destroy();
			assert(!scheduler.run(bt.wait(1), {}, living).isDestroyed() && living.Parent === undefined);
			assert(scheduler.run(bt.wait(1), {}, destroyed).isDestroyed());
		},
	},
	{
		name: "Destroy disconnects at once, so a destroyed agent gets no further tick",
		venues: EVERYWHERE,
		run: () => {
			const scheduler = bt.scheduler({ signal: false });
			const context = scheduler.run(bt.wait(9), {}, new Instance("Model", Workspace));
			context.agent.Destroy();
			scheduler.step(1);
			assert(context.isDestroyed() && scheduler.stats().ticks === 0);
		},
	},
	{
		name: "a halt cancels a task's thread, and resuming that thread is an error",
		venues: EVERYWHERE,
		run: () => {
			let thread!: thread;
			const body = (): void => {
				thread = coroutine.running();
				coroutine.yield();
			};
			const context = bt.bind(bt.task(body), {});
			context.tick();
			context.stop();
			assert(coroutine.status(thread) === "dead" && !coroutine.resume(thread)[0]);
		},
	},
	{
		name: "a mistake is blamed on the line that made it",
		venues: EVERYWHERE,
		run: () => {
			const [, message] = pcall(() => bt.wait(-1).invert());
			assert(tostring(message).match("selftest.engine[.%a]*:%d+:")[0] !== undefined, tostring(message));
		},
	},
	{
		name: "JSONDecode drops null, keeps ids that look like numbers as text, and reads 1e999 as infinity",
		venues: IN_ROBLOX,
		run: () => {
			const decoded = HttpService.JSONDecode('{"root":null,"12":1}') as Record<string, unknown>;
			assert(decoded.root === undefined && decoded["12"] === 1);
			assert((HttpService.JSONDecode("[1e999]") as Array<number>)[0] === math.huge);
		},
	},
	{
		name: "native code gives the same results as the interpreter",
		venues: IN_ROBLOX,
		run: () => {
			// The place has a second copy, without the --!native comments.
			const interpreted = require(ReplicatedStorage.FindFirstChild("InterpretedCanopy") as ModuleScript) as typeof bt;
			for (const seed of $range(1, 200))
				assert(playRandomTree(bt, seed) === playRandomTree(interpreted, seed), `seed ${seed}`);
		},
	},
	{
		name: "signals are in the mode that this place is for, and a deferred Destroying finds the model emptied",
		venues: WITH_FRAMES,
		run: () => {
			const model = new Instance("Model", Workspace);
			new Instance("Folder", model);
			let children: number | undefined;
			model.Destroying.Connect(() => (children = model.GetChildren().size()));
			model.Destroy();
			const mode = children === undefined ? "Deferred" : "Immediate";
			task.wait();
			assert(mode === (ReplicatedStorage.FindFirstChild("SignalMode") as StringValue).Value, `they are ${mode}`);
			assert(children === (mode === "Deferred" ? 0 : 1));
			return mode;
		},
	},
	{
		name: "task.wait resumes before Heartbeat, with the same time()",
		venues: WITH_FRAMES,
		run: () => {
			task.wait();
			const before = time();
			RunService.Heartbeat.Wait();
			assert(time() === before);
			task.wait();
			assert(time() > before);
		},
	},
	{
		name: "Stepped passes its dt last",
		venues: WITH_FRAMES,
		run: () => {
			const context = bt.scheduler({ signal: RunService.Stepped }).run(bt.wait(9), {});
			task.wait(0.5);
			assert(context.dt > 0 && context.dt < 0.4, `dt is ${context.dt}`);
		},
	},
];
