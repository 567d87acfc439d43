import bt, { Context, Scope } from "@rbxts/canopy";
import { contains, same, throws } from "../support/assert";
import { frames, host, SIGNAL_MODES } from "../support/host";
import { createLog } from "../support/script";
import { createAnimation } from "../../selftest/world";

/** As GoodSignal: a handler's thread is its own affair. */
function createLibrarySignal() {
	const handlers = new Set<(...args: Array<unknown>) => void>();
	return {
		handlers,
		Connect(handler: (...args: Array<unknown>) => void) {
			handlers.add(handler);
			return {
				Disconnect() {
					handlers.delete(handler);
				},
			};
		},
	};
}

export = () => {
	const begin = (body: (scope: Scope) => void) => {
		const context = bt.bind(
			bt.task((_board, _agent, scope) => body(scope)),
			{},
		);
		context.tick();
		return context;
	};

	const ENDINGS: Array<[string, (context: Context) => void, () => void]> = [
		["returns", () => host.frame(1), () => {}],
		[
			"throws",
			(context) => {
				host.frame(1);
				throws(() => context.tick(), "boom");
			},
			() => error("boom"),
		],
		["is halted", (context) => context.stop(), () => {}],
	];
	for (const [name, finish, last] of ENDINGS) {
		it(`releases every kind of thing, last first, when the task ${name}`, () => {
			const log = createLog();
			const part = new Instance("Folder");
			part.Parent = game.GetService("Workspace");
			const promise = new Promise(() => {});
			const context = begin((scope) => {
				scope.add(() => log.add("function"));
				scope.add({
					Destroy() {
						log.add("destroy");
					},
				});
				scope.add({
					Disconnect() {
						log.add("disconnect");
					},
				});
				scope.add(new Instance("BindableEvent").Event.Connect(() => {}));
				scope.add(task.delay(9, () => log.add("late")));
				scope.add(promise);
				expect(scope.add(part)).to.equal(part);
				task.wait(1);
				last();
			});
			same(log.take(), "");
			finish(context);
			same(
				[log.take(), part.Parent, promise.getStatus(), host.sleepers()],
				["disconnect destroy function", undefined, "Cancelled", 0],
			);
		});
	}

	it("cancels a Tween and stops an AnimationTrack, and destroys neither", () => {
		const log = createLog();
		const tween = game.GetService("TweenService").Create(new Instance("NumberValue"), new TweenInfo(), { Value: 1 });
		tween.Completed.Once((state) => log.add(state.Name));
		tween.Play();
		const animator = new Instance("Animator", game.GetService("Workspace"));
		const track = animator.LoadAnimation(createAnimation(5));
		tween.Destroying.Once(() => log.add("destroy"));
		track.Play();
		begin((scope) => {
			scope.add(tween);
			scope.add(track);
		});
		same([log.take(), track.IsPlaying], ["Cancelled", false]);
		tween.Destroy();
	});

	it("goes on releasing past one that throws or yields", () => {
		const log = createLog();
		begin((scope) => {
			scope.add(() => log.add("first"));
			scope.add(() => task.wait(1));
			scope.add(() => error("boom"));
		});
		same(log.take(), "first");
		contains(host.takeErrors()[0], "at task", "boom");
	});

	it("releases at once what is added after the end", () => {
		const log = createLog();
		let kept!: Scope;
		begin((scope) => {
			kept = scope;
		});
		kept.add(() => log.add("late"));
		same(log.take(), "late");
	});

	it("refuses what it cannot release or wait for", () => {
		throws(
			() =>
				begin((scope) => {
					scope.add(5 as never);
				}).tick(),
			"scope:add",
			"got 5",
			"scope.spec",
		);
		throws(
			() =>
				begin((scope) => {
					scope.wait({} as never);
				}).tick(),
			"scope:wait",
			"a signal or a Promise",
		);
		throws(() => begin((scope) => (scope as unknown as { add: Callback }).add(print)).tick(), "with a colon");
	});

	for (const [mode, deferred] of SIGNAL_MODES) {
		it(`leaves no connection when it is halted again and again, with ${mode} signals`, () => {
			host.deferSignals(deferred);
			const event = new Instance("BindableEvent");
			const listen = bt.task((_board, _agent, scope) => {
				scope.add(event.Event.Connect(() => {}));
				scope.wait(event.Event);
			});
			const before = host.connections();
			const context = bt.run(listen.timeout(0.2), {}, undefined, 10);
			for (const _frame of $range(1, 300)) {
				frames(1);
				assert(host.connections() <= before + 3);
			}
			context.destroy();
		});

		it(`waits for a payload, nils and all, with ${mode} signals`, () => {
			host.deferSignals(deferred);
			const log = createLog();
			const event = new Instance("BindableEvent") as BindableEvent<(a?: number, b?: number, c?: number) => void>;
			const before = host.connections();
			const context = begin((scope) => {
				const [a, b, c] = scope.wait(event.Event);
				log.add(`${a} ${b} ${c} ${host.connections() - before}`);
			});
			event.Fire(undefined, undefined, 3);
			event.Fire(4);
			host.frame(0);
			same([log.take(), context.tick()], ["nil nil 3 0", "success"]);
		});
	}

	it("is silent and leaves nothing in a library's signal after a halt", () => {
		const signal = createLibrarySignal();
		const context = begin((scope) => {
			scope.wait(signal);
		});
		const [handler] = [...signal.handlers];
		context.stop();
		handler();
		same(signal.handlers.size(), 0);
	});

	it("returns at once from a Promise that has resolved, and throws a rejection", () => {
		const log = createLog();
		const context = begin((scope) => {
			log.add(scope.wait(Promise.resolve("value")));
			scope.wait(Promise.reject({ code: 7 }));
		});
		same(log.take(), "value");
		throws(() => context.tick(), "rejected: { code = 7 }");
	});

	it("cancels the Promise that it waits for on a halt, in silence", () => {
		const log = createLog();
		const promise = Promise.delay(1);
		begin((scope) => log.add(`${scope.wait(promise)}`)).stop();
		frames(3, 1);
		same([log.take(), promise.getStatus(), host.takeErrors()], ["", "Cancelled", []]);
	});

	it("fails the task if other code cancels that Promise", () => {
		const promise = new Promise(() => {});
		const context = begin((scope) => {
			scope.wait(promise);
		});
		promise.cancel();
		same(context.tick(), "failure");
	});

	for (const [way, awaiting] of [
		["waits for", (promise: Promise<boolean>) => bt.task((_board, _agent, scope) => scope.wait(promise))],
		["returns", (promise: Promise<boolean>) => bt.task(() => promise)],
	] as const) {
		it(`cancels a Promise that a crowd ${way} only with the last of them`, () => {
			for (const survivors of [0, 1]) {
				let resolve = (_value: boolean) => {};
				const promise = new Promise<boolean>((given) => (resolve = given));
				const crowd = [1, 2].map(() => bt.bind(awaiting(promise), {}));
				for (const context of crowd) context.tick();
				crowd[0].destroy();
				if (survivors === 0) crowd[1].destroy();
				resolve(true);
				same(
					[promise.getStatus(), crowd[1].tick()],
					survivors === 0 ? ["Cancelled", "failure"] : ["Resolved", "success"],
				);
				crowd[1].destroy();
			}
		});
	}

	for (const [method, expected] of [
		["stop", "body last first halt let-go"],
		["resume", "body last first halt body"],
	] as const) {
		it(`keeps the order of cleanup when a release calls ${method} during a pause`, () => {
			const log = createLog();
			const work = bt.task(
				(_board, _agent, scope) => {
					log.add("body");
					scope.add(() => log.add("first"));
					scope.add(() => {
						log.add("last");
						context[method]();
					});
					coroutine.yield();
				},
				() => log.add("halt"),
			);
			const context: Context = bt.bind(
				work.holding(
					() => true,
					() => log.add("let-go"),
				),
				{},
			);
			context.tick();
			context.pause();
			same(log.take(), expected);
			context.destroy();
		});
	}
};
