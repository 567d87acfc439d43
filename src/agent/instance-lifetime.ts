// Follows the Instance that stands for an agent, so that the context ends when the Instance does.
import { onOwnThread } from "../core/own-thread";

export class InstanceLifetime {
	private destroying?: RBXScriptConnection;
	private hasBeenInGame = false;

	constructor(private readonly agent: Instance) {
		this.isInGame();
	}

	/** A destroyed Instance differs from one that has no parent only in that its Parent is locked. */
	isDestroyed(): boolean {
		const { agent } = this;
		if (agent.Parent !== undefined) return false;
		// Roblox lets nothing be its own parent, so this moves nothing. A user's mock engine may be less strict.
		const [moved, problem] = pcall(() => (agent.Parent = agent));
		if (moved) agent.Parent = undefined;
		return !moved && tostring(problem).find("is locked", 1, true)[0] !== undefined;
	}

	begin(onDestroyed: () => void): void {
		this.isInGame();
		this.destroying = onOwnThread(() => this.agent.Destroying.Connect(onDestroyed));
	}

	finish(): void {
		this.destroying?.Disconnect();
		this.destroying = undefined;
	}

	status(): "destroyed" | "removed" | undefined {
		if (this.isInGame()) return undefined;
		// With deferred signals, the Destroying handler of an agent that died in this frame has not run yet.
		if (!this.destroying!.Connected) return "destroyed";
		return this.hasBeenInGame ? "removed" : undefined;
	}

	private isInGame(): boolean {
		const isInside = this.agent.IsDescendantOf(game);
		if (isInside) this.hasBeenInGame = true;
		return isInside;
	}
}
