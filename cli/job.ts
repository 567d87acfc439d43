// What the command gives the host, and what it hears back. host/main.luau is the other side.

/** An Instance to make. */
export interface Item {
	name: string;
	className: string;
	/** Names the text of its script, JSON or StringValue among the job's files. */
	file?: string;
	properties?: Record<string, unknown>;
	tags?: Array<string>;
	/** An ObjectValue `pointsAt` the `id` of another item in its service. */
	id?: number;
	pointsAt?: number;
	children: Array<Item>;
}

export interface Job {
	services: Array<Item>;
	/** The names from `game` down to the script or the spec. */
	entry: Array<string>;
	/** Present if the entry is a spec. */
	testEz?: Item;
	/** The limit on game time. */
	seconds: number;
	players: number;
	immediateSignals?: boolean;
	traces?: boolean;
	/** For benchmarks: their arguments, and the VM's own clock and fast paths. */
	args?: Array<string>;
	realTime?: boolean;
}

/** Text by file name. */
export type Files = Record<string, string>;

export interface Message {
	kind:
		| "print"
		| "warning"
		| "error"
		| "leftOut"
		| "trace"
		| "passed"
		| "failed"
		| "skipped"
		| "overtime"
		| "noFrames"
		| "pulse"
		| "aborted"
		| "done";
	text: string;
}

/** The Luau that the command carries: the host, and TestEZ. It is in no file that Rojo would sync. */
export interface Assets {
	files: Files;
	testEz: Item;
}

/** What the names of those files begin with. */
export const HOST_FOLDER = "canopy-host";
export const ASSETS_FILE = "host.data";
