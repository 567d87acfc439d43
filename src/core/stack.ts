// The user's part of a thread's stack.

/** The user's frames are the innermost, so a deep tree need not be walked to its root. */
const MAX_LEVELS = 60;

export interface Frame {
	readonly running: Callback;
	/** The script and line that the frame has reached. */
	readonly place: string;
}

const [OWN_SOURCE] = debug.info(1, "s");
/** What the names of all the library's scripts begin with. */
const LIBRARY = (OWN_SOURCE.match("^(.+)core%pstack")[0] as string | undefined) ?? OWN_SOURCE;

/** Returns a thread's frames, innermost first, without the library's or the engine's. */
export function usersFrames(thread: thread): Array<Frame> {
	const frames = new Array<Frame>();
	for (const level of $range(0, MAX_LEVELS)) {
		const [source, line, running] = debug.info(thread, level, "slf");
		if ((running as Callback | undefined) === undefined) break;
		if (source !== "[C]" && source.sub(1, LIBRARY.size()) !== LIBRARY)
			frames.push({ running, place: `${source}:${line}` });
	}
	return frames;
}

/** Returns the script and line in the user's code at which a thread has yielded. */
export function locationOfYield(thread: thread): string | undefined {
	return (usersFrames(thread)[0] as Frame | undefined)?.place;
}
