// The states of a walk, and what ends each. step.ts takes the step of each.
//
// A walk has one deadline: it gives up when it has got no nearer for `Seconds.GiveUp` (see progress.ts). Only the states that
// are marked "no deadline" stop that clock, so no combination of the others can wait for ever.
import type { GridSearch } from "../avoidance/grid-search";
import type { Neighbor } from "../avoidance/neighbors";
import type { Hold } from "../body/driver";
import type { RoutePoint } from "../navigation/corridor";
import type { Corner } from "../navigation/route";
import type { LinkRun } from "./link";

export type WalkState =
	/** Stands, because its node has nowhere for it to go. Ends when it is given a goal. No deadline. */
	| { readonly is: "resting" }
	/** Stands, and waits for a path. Ends with a route, or with the answer that there is none. */
	| { readonly is: "planning" }
	/** Walks its route. Ends at the goal, at a jump, a climb or a link, or when somebody is in its way. */
	| { readonly is: "following" }
	/** Walks its route as fast as another lets it. Ends when the way is free. The other's progress counts as its own. */
	| { readonly is: "queueing"; readonly behind: Neighbor }
	| GivingWay
	| Searching
	| Crossing
	/** Stands while the game's function for a link runs. Ends when that returns. No deadline. */
	| { readonly is: "at a link"; readonly link: LinkRun }
	/** Has been thrown or dropped. Ends when it lands. */
	| { readonly is: "falling" }
	/** The game, or a later walk on the same body, keeps it from walking. Ends when that lets go. No deadline. */
	| { readonly is: "held"; readonly by: Hold | "its speed is 0" | "another walk has its body" }
	/** A follower that is near its goal, and matches its pace. Ends when the goal gets away. No deadline. */
	| { readonly is: "keeping up"; readonly isBehind: boolean };

/** Steps out of the way of those who go first, and stands clear. Ends when they have passed or stopped, or it has no room. */
export interface GivingWay {
	readonly is: "giving way";
	readonly to: Neighbor;
	/** The direction in which it was going. */
	readonly wish: Vector3;
	/** When it is no longer asked to, and when it last had room to move. */
	readonly endsAt: number;
	readonly movedAt: number;
}

/** Stands, and searches the scenery round it for a way on. Ends within a few frames, with one or without. */
export interface Searching {
	readonly is: "searching";
	readonly search: GridSearch;
	/** The points at which it may come back to its route. Nil if it has no path. */
	readonly returns: ReadonlyArray<RoutePoint> | undefined;
}

/** The way to a corner that cannot be walked to, and when it set out. */
interface Leg {
	readonly from: Vector3;
	readonly to: Corner;
	readonly since: number;
}

/** A rig that jumps to a corner. Ends when it has landed, or is overdue. */
export type Jumping = Leg & { readonly is: "jumping"; readonly dueAt: number };

export type Crossing =
	| Jumping
	/** A rig that has come to the truss of its route, or has been jostled onto it. Ends at the top, or when it gets no nearer. */
	| (Leg & { readonly is: "climbing" })
	/** A body with no Humanoid, at a jump or a truss. Ends at the corner, or when it gets no nearer. */
	| (Leg & { readonly is: "gliding" });

export const RESTING: WalkState = { is: "resting" };
export const PLANNING: WalkState = { is: "planning" };
export const FOLLOWING: WalkState = { is: "following" };
export const FALLING: WalkState = { is: "falling" };

export function isCrossing(state: WalkState): state is Crossing {
	return state.is === "jumping" || state.is === "climbing" || state.is === "gliding";
}

export function hasDeadline({ is }: WalkState): boolean {
	return is !== "resting" && is !== "at a link" && is !== "held" && is !== "keeping up";
}
