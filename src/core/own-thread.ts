// Roblox ends a script's threads and connections with the script. The script inside the first NPC to spawn must
// not take everyone's Heartbeat with it, so what the library shares is started from a thread of this module.

const threadFactory = coroutine.wrap((): void => {
	let thread: thread | undefined;
	for (;;) {
		const [body] = coroutine.yield(thread) as LuaTuple<[Callback]>;
		thread = coroutine.create(body);
	}
}) as (body?: Callback) => unknown;
threadFactory();

export function createOwnThread(body: Callback): thread {
	return threadFactory(body) as thread;
}

/** Calls `body` on a thread that belongs to this module, and returns its result. `body` must not yield. */
export function onOwnThread<T>(body: () => T): T {
	const [ok, result] = coroutine.resume(createOwnThread(body));
	if (!ok) error(result, 0);
	return result as T;
}
