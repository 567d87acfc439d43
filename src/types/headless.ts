// What `canopy run` and `canopy test` put in `_G.headless`. The library itself never uses it.

/** Luau's types take any Instance where a Player is asked for, but give this one out as a Player. */
export type JoinedPlayer = Player;

/** One thing that the server sent to one player. */
export interface SentMessage {
	/** Who it was sent to. `FireAllClients` gives a message for each player. */
	readonly player: JoinedPlayer;
	/** The values that were sent. */
	readonly args: ReadonlyArray<unknown>;
}

/** Stands in for players and the engine, in a script or a spec that runs without Studio. It is nil in Roblox. */
export interface Headless {
	/** A player joins, and gets a character unless `CharacterAutoLoads` is off. */
	readonly addPlayer: (this: void, name?: string) => JoinedPlayer;
	/** The player leaves. */
	readonly removePlayer: (this: void, player: Player) => void;
	/** Fires a RemoteEvent as that player's client would. */
	readonly fireServer: (this: void, remote: Instance, player: Player, ...args: Array<unknown>) => void;
	/** Invokes a RemoteFunction as that player's client would, and returns the server's answer. */
	readonly invokeServer: (this: void, remote: Instance, player: Player, ...args: Array<unknown>) => unknown;
	/** What the server has sent through a RemoteEvent since the last call, oldest first. */
	readonly takeSent: (this: void, remote: Instance) => Array<SentMessage>;
	/** Triggers a ProximityPrompt as that player, who must be in its reach. Yields for its `HoldDuration`. */
	readonly triggerPrompt: (this: void, prompt: Instance, player: Player) => void;
	/** Sets how many frames `ComputeAsync` takes. It starts at 3. */
	readonly setPathLatency: (this: void, frames: number) => void;
}
