// `bt.npc`: moving, sensing and animating.
import type { KeyOf, Node } from "./node";

/** The agent of these nodes, or the `model` that stands for it: a Model with a Humanoid, or that Humanoid. */
export type NpcAgent = Model | Humanoid;

/** Something that has a position. */
export type Place = Vector3 | BasePart | Model | Player;

/** A place, the key of a board entry that holds one, or a function that gives one. It is read again as a node runs. */
export type Goal<Board = unknown, Agent = unknown, Key = KeyOf<Board>> =
	Place | Key | ((board: Board, agent: Agent) => Place | undefined);

/** The options of the nodes that walk. */
export interface WalkOptions {
	/** How near counts as there, in studs: 3 by default. */
	readonly within?: number;
	/** The WalkSpeed while it walks. The old one is put back afterwards. */
	readonly speed?: number;
	/** The parameters of `PathfindingService.CreatePath`. */
	readonly path?: AgentParameters;
}

/** The options of `patrol`. */
export interface PatrolOptions extends WalkOptions {
	/** Seconds to wait at each goal: 0 by default. */
	readonly pause?: number;
}

/** The options of `animate`. */
export interface AnimateOptions<Board = unknown, Agent = unknown> {
	/** What to call as the track reaches the marker of each name. */
	readonly markers?: Readonly<Record<string, (this: void, board: Board, agent: Agent) => void>>;
}

/** The options of `sense`. */
export interface SenseOptions<Board = unknown, Agent = unknown> {
	/** How far it perceives, in studs. */
	readonly range: number;
	/** The width of its view, in degrees: 360 by default. */
	readonly angle?: number;
	/** Whether walls hide a target, as they do by default. */
	readonly sight?: boolean;
	/** Seconds for which a lost target is kept: 2 by default. */
	readonly memory?: number;
	/** Seconds between looks: 0.25 by default. */
	readonly interval?: number;
	/** A CollectionService tag, or a function that returns Models. By default, players' characters. */
	readonly among?: string | ((this: void, board: Board, agent: Agent) => ReadonlyArray<Instance>);
}

type GoalOf<Board, B, A> = Goal<B, A, KeyOf<Board>>;

/** Nodes for a Humanoid. */
export interface Npc<Board = unknown, Agent = unknown> {
	/** Walks to the goal by pathfinding, following it if it moves. Fails with no goal, no path or no progress. */
	readonly walkTo: <B = Board, A = Agent>(goal: GoalOf<Board, B, A>, options?: WalkOptions) => Node<B, A & NpcAgent>;
	/** Visits the goals in order without end, and keeps its place through a halt. Fails if it can reach none. */
	readonly patrol: <B = Board, A = Agent>(
		goals: ReadonlyArray<GoalOf<Board, B, A>>,
		options?: PatrolOptions,
	) => Node<B, A & NpcAgent>;
	/** Makes one walk to a random point within `radius` of where the agent first was. */
	readonly wander: (radius: number, options?: WalkOptions) => Node<Board, Agent & NpcAgent>;
	/** Walks until it is `distance` from the goal. Fails when it is cornered. */
	readonly flee: <B = Board, A = Agent>(
		goal: GoalOf<Board, B, A>,
		distance: number,
		options?: Omit<WalkOptions, "within">,
	) => Node<B, A & NpcAgent>;
	/** Turns to the goal, about the vertical only, and succeeds. */
	readonly face: <B = Board, A = Agent>(goal: GoalOf<Board, B, A>) => Node<B, A & NpcAgent>;
	/** Plays an Animation or an asset id, and succeeds when it stops. A halt stops it. */
	readonly animate: <B = Board, A = Agent>(
		animation: Animation | string | number,
		options?: AnimateOptions<B, A>,
	) => Node<B, A & NpcAgent>;
	/** A poll that keeps that entry of the board the nearest living Model that the agent perceives, or nil. */
	readonly sense: <B = Board, A = Agent>(key: KeyOf<Board>, options: SenseOptions<B, A>) => Node<B, A & NpcAgent>;
	/** Halts `node` when the Humanoid dies, and fails while it is dead. */
	readonly whileAlive: <B = Board, A = Agent>(node: Node<B, A>) => Node<B, A & NpcAgent>;
	/** A condition for `check` and `guard`: the goal is that near, measured as `walkTo` does. */
	readonly isWithin: <B = Board, A = Agent>(
		goal: GoalOf<Board, B, A>,
		studs: number,
	) => (board: B, agent: A & NpcAgent) => boolean;
}
