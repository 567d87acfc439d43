// The figures that shape a walk, with their reasons. Times are in seconds of `time()`, which is the one clock of walks.

export const enum Seconds {
	/** Between two steps of a walk that has nothing near it. A teleport or a knockback is noticed this soon. */
	Step = 0.25,
	/** Between two steps near other bodies, near a goal that moves, and in the air. A rig covers less than its width in it. */
	QuickStep = 0.1,
	/** A step comes in the first frame after it is due. */
	Frame = 1 / 60,
	/** Between two checks of what rarely changes: health, WalkSpeed, the way ahead and who stands on it. */
	Review = 1,
	/** A body that is not keeping its pace is asked why no more often than this, since a jam would ask on every step. */
	QuickReview = 0.3,
	/** A body's size and collision group are read again after this long, since a game may change them. */
	Measurement = 3,
	/** Between two searches for a better route. */
	Replan = 0.5,
	/** Roblox's navmesh has been seen to lag by more than a second. An answer of "no path" is doubted until it is this late. */
	NavmeshLag = 2,
	/** A walk that has got no nearer for this long gives up. With a step and a tick more, that is within ten seconds. */
	GiveUp = 9,
	/** After a node has given up, it waits this long before it tries again. */
	Retry = 3,
	/** Something that has blocked a route is avoided for this long, which is enough to walk round by another door. */
	Barrier = 30,
}

export const enum Studs {
	/** Getting this much nearer counts as progress. Jostling in a crowd moves a body less. */
	Progress = 1,
	/** A body that is no further than this from a line which has been checked needs no check of its own. */
	OnLine = 0.5,
	/** A body that is this much further on than its speed explains has been teleported or thrown. */
	Displaced = 2,
	/** How near its goal's height a body must be at the end of a jump. A path's heights are no more exact. */
	Landed = 2.5,
	/** How near to its start a jump or a climb begins. */
	TakeOff = 0.6,
	/** A search of the scenery jumps no further up or down than a default rig can. */
	HighestJump = 7,
	/** A goal that has gone up or down by more than this has not just jumped. */
	Storey = 8,
	/** A swimmer's root floats this far beneath the surface, which is the floor of its route. */
	Afloat = 0.5,
	/** The room that bodies leave between them when they can. */
	Margin = 0.35,
	/** What is further off than this does not hinder a walker yet. */
	Near = 10,
}

/** Distances, as parts of the radius of a walker's body. */
export const enum Radii {
	/** It may brush a wall. */
	FromWall = 0.95,
	/** A rig stays on a ledge until its whole root has left it, so it need not keep all of itself on the floor. */
	FromDrop = 0.7,
}

export const enum Speed {
	/** A faster rig slows to this for a jump, since it can hardly brake in the air. */
	Jump = 24,
	/** A goal that seems faster than this has been teleported. */
	FastestGoal = 150,
	/** Of a body with no Humanoid that is given no `speed`. */
	Default = 16,
}
