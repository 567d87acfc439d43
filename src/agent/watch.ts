// Follows an agent that is an Instance, so that its context ends with it.
import { onOwnThread } from "../core/own-thread";

export class Watch {
	private destroying?: RBXScriptConnection;

	constructor(private readonly agent: Instance) {}

	begin(onDestroyed: () => void): void {
		this.destroying = onOwnThread(() => this.agent.Destroying.Connect(onDestroyed));
	}

	finish(): void {
		this.destroying?.Disconnect();
		this.destroying = undefined;
	}

	/** With deferred signals, the Destroying handler of an agent that died in this frame has not run yet. */
	findFate(): "destroyed" | undefined {
		return this.destroying?.Connected === false ? "destroyed" : undefined;
	}
}
