// Numbers and names that the library and the viewer must agree on. As const enums, they compile to their values.

/** The largest tree that binds, and so the largest that a trace can hold. */
export const enum TreeLimit {
	Levels = 500,
	Positions = 100_000,
}

/** What marks data as a trace. */
export const enum TraceFormat {
	Name = "canopy-trace",
	Version = 1,
}

/** Where `bt.stream` and `canopy view` meet. */
export const enum Stream {
	DefaultPort = 7717,
	Path = "/ticks",
	/** The HTTP status for ticks of an agent whose tree the viewer lacks. */
	UnknownAgent = 409,
}
