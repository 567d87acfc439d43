// The whole page: the header and notices, above the crowd or one agent.
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Command } from "./controls";
import { Crowd } from "./crowd";
import { Diagram } from "./diagram/diagram";
import { Header } from "./header";
import type { Player } from "./model/player";
import type { Workspace } from "./model/workspace";
import { Notices } from "./notices";
import { Panel } from "./panel/panel";
import { Transport } from "./timeline/transport";

/** The style sheet puts the panel under the diagram at the same width. */
const NARROW = matchMedia("(max-width: 900px)");

function Welcome(): VNode {
	return (
		<section id="welcome">
			<h2>Drop a trace file here</h2>
			<p>
				A trace is <code>bt.export(ctx)</code> encoded as JSON.
			</p>
			<p>
				To watch a game live, run <code>npx canopy view</code> and call <code>bt.streamAll()</code>.
			</p>
		</section>
	);
}

function Agent({ player }: { player: Player }): VNode {
	const [showsPanel, setShowsPanel] = useState(!NARROW.matches);
	useLayoutEffect(() => {
		const onResize = (): void => setShowsPanel(!NARROW.matches);
		NARROW.addEventListener("change", onResize);
		return () => NARROW.removeEventListener("change", onResize);
	}, []);
	// An error's message, and a found node's runs, are in the panel.
	useLayoutEffect(() => void (player.reveal && setShowsPanel(true)), [player.reveal]);
	return (
		<>
			<main>
				<Diagram player={player}>
					<Command
						id="panel"
						label="Details"
						shortcut="d"
						isPressed={showsPanel}
						run={() => setShowsPanel(!showsPanel)}
					/>
				</Diagram>
				{showsPanel && <Panel player={player} />}
			</main>
			<Transport player={player} />
		</>
	);
}

export function App({ workspace }: { workspace: Workspace }): VNode {
	const { entry, player } = workspace;
	return (
		<>
			<Header workspace={workspace} />
			<Notices workspace={workspace} />
			{entry ? <Crowd workspace={workspace} /> : <Welcome />}
			{player && <Agent key={entry!.key} player={player} />}
		</>
	);
}
