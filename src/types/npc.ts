// `bt.npc`: moving, sensing and animating.
import type { Field } from "./callback";
import type { KeyOf, Node, PerAgent, Scope, TaskResult } from "./node";

/** The agent of these nodes, or the `model` that stands for it: a Model, its Humanoid if it has one, or a part. */
export type NpcAgent = Model | Humanoid | BasePart;

/** Something that has a position. */
export type Place = Vector3 | CFrame | Attachment | BasePart | Model | Player;

/** A place, the key of a board entry that holds one, or a function that gives one. It is read again as a node runs. */
export type Goal<Board = unknown, Agent = unknown, Key = KeyOf<Board>> =
	Place | Key | ((board: Board, agent: Agent) => Place | undefined);

/** A list of goals or a Folder of parts; the key of a board entry that holds either; or a function that gives either. */
export type Goals<Board = unknown, Agent = unknown, Key = KeyOf<Board>> =
	| ReadonlyArray<Goal<Board, Agent, Key>>
	| Instance
	| Key
	| ((board: Board, agent: Agent) => ReadonlyArray<Place> | Instance | undefined);

/** An Animation or an asset id, or a function that gives one for each NPC. */
export type AnimationOf<Board = unknown, Agent = unknown> =
	Animation | string | number | ((board: Board, agent: Agent) => Animation | string | number);

type PathNumber = "AgentRadius" | "AgentHeight" | "WaypointSpacing";

/** The parameters of `PathfindingService.CreatePath`. By default the size and the jump are the body's own. */
export type PathOptions<Board = unknown, Agent = unknown> = Omit<AgentParameters, PathNumber> & {
	readonly [Name in PathNumber]?: PerAgent<Board, Agent>;
};

/** The options that every node which walks has. */
export interface MoveOptions<Board = unknown, Agent = unknown> {
	/** A Humanoid goes at the lower of this and its WalkSpeed. Another body goes at this, or else at 16. */
	readonly speed?: PerAgent<Board, Agent>;
	/** The parameters of `PathfindingService.CreatePath`, or false for a straight line. */
	readonly path?: PathOptions<Board, Agent> | false;
	/** A goal that it faces meanwhile. */
	readonly facing?: Field<Goal<Board, Agent>>;
	/** For each label, a task to run at a PathfindingLink that has it. `to` is the link's far end. */
	readonly links?: Readonly<
		Record<
			string,
			(this: void, board: Board, agent: Agent, scope: Scope, to: Vector3, link: PathfindingLink) => TaskResult
		>
	>;
}

/** The options of `walkTo`. */
export interface WalkOptions<Board = unknown, Agent = unknown> extends MoveOptions<Board, Agent> {
	/** How near counts as there, in studs: 3 by default, or half the radius of a small `wander`. */
	readonly within?: PerAgent<Board, Agent>;
}

/** The options of `follow`. */
export interface FollowOptions<Board = unknown, Agent = unknown> extends WalkOptions<Board, Agent> {
	/** It backs away from a goal that is nearer than this many studs: 0 by default. */
	readonly atLeast?: PerAgent<Board, Agent>;
}

/** The options of `patrol`. */
export interface PatrolOptions<Board = unknown, Agent = unknown> extends WalkOptions<Board, Agent> {
	/** Seconds to wait at each goal: 0 by default. */
	readonly pause?: PerAgent<Board, Agent>;
	/** It succeeds after this many rounds. By default it never does. */
	readonly laps?: PerAgent<Board, Agent>;
}

/** The options of `wander`. */
export interface WanderOptions<Board = unknown, Agent = unknown> extends WalkOptions<Board, Agent> {
	/** The centre of its area. By default that is where the agent was at its first tick. */
	readonly around?: Field<Goal<Board, Agent>>;
}

/** The options of `animate`. */
export interface AnimateOptions<Board = unknown, Agent = unknown> {
	/** What to call as the track reaches the marker of each name. It is given the marker's value. */
	readonly markers?: Readonly<Record<string, (this: void, board: Board, agent: Agent, value: string) => void>>;
	/** How fast it plays: 1 by default. */
	readonly speed?: PerAgent<Board, Agent>;
	/** By default it is the animation's own, or Action if that is Core. */
	readonly priority?: Field<Enum.AnimationPriority>;
	/** Seconds over which it fades in, and out at a halt: 0.1 by default. */
	readonly fade?: PerAgent<Board, Agent>;
}

/** The animations of `locomotion`. Those that are left out come from the rig's Animate script. */
export interface LocomotionAnimations<Board = unknown, Agent = unknown> {
	/** While it stands. */
	readonly idle?: Field<AnimationOf<Board, Agent>>;
	/** While it moves at up to 12 studs a second, or at any speed if there is no `run`. */
	readonly walk?: Field<AnimationOf<Board, Agent>>;
	/** While it moves faster. */
	readonly run?: Field<AnimationOf<Board, Agent>>;
	/** As it jumps. */
	readonly jump?: Field<AnimationOf<Board, Agent>>;
	/** While it is in the air. */
	readonly fall?: Field<AnimationOf<Board, Agent>>;
}

/** What a sense asks about. It is a part if `among` has given parts. */
type Candidate = Model;

/** The options of `sense`. */
export interface SenseOptions<Board = unknown, Agent = unknown> {
	/** How far it perceives, in studs. */
	readonly range: PerAgent<Board, Agent>;
	/** The width of its view, in degrees: 360 by default. */
	readonly angle?: PerAgent<Board, Agent>;
	/** Whether parts that collide hide a target, as they do by default; or a RaycastParams that says which parts do. */
	readonly sight?: boolean | RaycastParams;
	/** Seconds for which a lost target is kept: 2 by default. */
	readonly memory?: PerAgent<Board, Agent>;
	/** Seconds between looks: 0.25 by default. */
	readonly interval?: PerAgent<Board, Agent>;
	/** A CollectionService tag, or a function that returns Models, parts or Players. By default, players' characters. */
	readonly among?: string | ((this: void, board: Board, agent: Agent) => ReadonlyArray<Instance>);
	/** Says whether a candidate may be the target, as for teams. */
	readonly filter?: (this: void, board: Board, agent: Agent, candidate: Candidate) => boolean;
	/** The candidate with the highest score is taken, in place of the nearest. The current target wins a tie. */
	readonly score?: (this: void, board: Board, agent: Agent, candidate: Candidate, studs: number) => number;
	/** The key of the board entry to which it writes the position at which it last perceived its target. */
	readonly lastSeen?: KeyOf<Board>;
}

/** `A & NpcAgent`. Written plainly, that is a union, from which TypeScript would infer an agent that is all three at once. */
type Embodied<A> = A & NoInfer<A & NpcAgent>;

type GoalOf<Board, B, A> = Goal<B, A, KeyOf<Board>>;

type GoalsOf<Board, B, A> = Goals<B, A, KeyOf<Board>>;

/** Nodes for a Model or a part, with a Humanoid or without. */
export interface Npc<Board = unknown, Agent = unknown> {
	/** Walks to the goal, following it if it moves. If it cannot get there, it gets as near as it can and fails. */
	readonly walkTo: <B = Board, A = Agent>(
		goal: GoalOf<Board, B, A>,
		options?: WalkOptions<B, A>,
	) => Node<B, Embodied<A>>;
	/** Stays with the goal, at its pace, until the goal is gone. It then fails. */
	readonly follow: <B = Board, A = Agent>(
		goal: GoalOf<Board, B, A>,
		options?: FollowOptions<B, A>,
	) => Node<B, Embodied<A>>;
	/** Visits the goals in order, and keeps its place through a halt. Fails if it can reach none. */
	readonly patrol: <B = Board, A = Agent>(
		goals: GoalsOf<Board, B, A>,
		options?: PatrolOptions<B, A>,
	) => Node<B, Embodied<A>>;
	/** Makes one walk to a random point within `radius` of where the agent first was. */
	readonly wander: <B = Board, A = Agent>(
		radius: PerAgent<B, A>,
		options?: WanderOptions<B, A>,
	) => Node<B, Embodied<A>>;
	/** Walks until it is `distance` from the goal. Fails when it is cornered. */
	readonly flee: <B = Board, A = Agent>(
		goal: GoalOf<Board, B, A>,
		distance: PerAgent<B, A>,
		options?: MoveOptions<B, A>,
	) => Node<B, Embodied<A>>;
	/** Turns to the goal, about the vertical only, and succeeds. */
	readonly face: <B = Board, A = Agent>(goal: GoalOf<Board, B, A>) => Node<B, Embodied<A>>;
	/** Plays an Animation or an asset id, and succeeds when it stops. A halt stops it. */
	readonly animate: <B = Board, A = Agent>(
		animation: AnimationOf<B, A>,
		options?: AnimateOptions<B, A>,
	) => Node<B, Embodied<A>>;
	/** A leaf for `serve`. It plays the animation that matches how the body moves, beneath whatever `animate` plays. */
	readonly locomotion: <B = Board, A = Agent>(animations?: LocomotionAnimations<B, A>) => Node<B, Embodied<A>>;
	/** A poll that keeps that entry of the board the nearest living target that the agent perceives, or nil. */
	readonly sense: <B = Board, A = Agent>(key: KeyOf<Board>, options: SenseOptions<B, A>) => Node<B, Embodied<A>>;
	/** Has the agent's senses take the target as just perceived, whatever the range or the walls. A position is only written to `lastSeen`. */
	readonly alert: (agent: unknown, target: Model | BasePart | Player | Vector3) => void;
	/** Halts `node` when the body dies, and fails while it is dead. */
	readonly whileAlive: <B = Board, A = Agent>(node: Node<B, A>) => Node<B, Embodied<A>>;
	/** A condition for `check` and `guard`: the goal is that near, measured as `walkTo` does. */
	readonly isWithin: <B = Board, A = Agent>(
		goal: GoalOf<Board, B, A>,
		studs: PerAgent<B, A>,
	) => (board: B, agent: Embodied<A>) => boolean;
	/** A condition for `check` and `guard`: no wall hides the goal, and it is within `studs` if that is given. */
	readonly canSee: <B = Board, A = Agent>(
		goal: GoalOf<Board, B, A>,
		studs?: PerAgent<B, A>,
	) => (board: B, agent: Embodied<A>) => boolean;
}
