// Numbers and names that the library and the viewer must agree on. As const enums, they compile to their values.

/** The largest tree that binds, and so the largest that a trace can hold. */
export const enum TreeLimit {
	Levels = 500,
	Positions = 100_000,
}

/** What marks data as a trace. */
export const enum TraceFormat {
	Name = "canopy-trace",
	Version = 3,
	/** The largest file that the viewer opens, and so the most that an export may take as JSON. */
	MaxBytes = 67_108_864,
	/** The most parts that the scenery of one run holds. */
	MaxBoxes = 5000,
}

/** Where `bt.stream` and `canopy view` meet. */
export const enum Stream {
	DefaultPort = 7717,
	Path = "/ticks",
	/** A game that has a stream open sends a request at least this often, so silence means that it has ended. */
	PulseSeconds = 1,
}
