// Around every spec: signals are immediate unless it says otherwise, and it may leave nothing behind.
import { Players, Workspace } from "@rbxts/services";
import { same } from "./support/assert";
import { headless, host } from "./support/host";

export = () => {
	let connections = 0;
	beforeEach(() => {
		host.holdsWarnings = true;
		host.deferSignals(false);
		connections = host.connections();
	});
	afterEach(() => {
		host.answerRequests(undefined);
		host.muted = false;
		for (const player of Players.GetPlayers()) headless.removePlayer(player);
		Workspace.ClearAllChildren();
		// Also ends the quiet time in which a repeated error is not shown.
		host.frame(60);
		same([host.takeErrors(), host.takeWarnings()], [[], []], "output that the test did not ask for:");
		same(host.connections(), connections, "open connections:");
	});
};
