// The whole page: the header and notices, above the crowd or one agent.
import { Fragment, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Command } from "./controls";
import { Crowd } from "./crowd";
import { Diagram } from "./diagram/diagram";
import { Header } from "./header";
import { WorldMap } from "./map/map";
import { hasPoses } from "./model/places";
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

/** The panel opens and closes as the window's width allows, and opens for whatever the player has to reveal. */
function usePanel(player: Player | undefined): [showsPanel: boolean, toggle: () => void] {
	const [showsPanel, setShowsPanel] = useState(!NARROW.matches);
	useLayoutEffect(() => {
		const onResize = (): void => setShowsPanel(!NARROW.matches);
		NARROW.addEventListener("change", onResize);
		return () => NARROW.removeEventListener("change", onResize);
	}, []);
	// An error's message, and a found node's runs, are in the panel.
	useLayoutEffect(() => void (player?.reveal && setShowsPanel(true)), [player?.reveal]);
	return [showsPanel, () => setShowsPanel(!showsPanel)];
}

export function App({ workspace }: { workspace: Workspace }): VNode {
	const { entry, player } = workspace;
	const [showsPanel, togglePanel] = usePanel(player);
	const [showsMap, setShowsMap] = useState(true);
	const hasMap = player !== undefined && hasPoses(player.recording.ticks);
	return (
		<>
			<Header workspace={workspace}>
				{hasMap && (
					<Command id="show-map" label="Map" shortcut="m" isPressed={showsMap} run={() => setShowsMap(!showsMap)} />
				)}
				{player && <Command id="panel" label="Details" shortcut="d" isPressed={showsPanel} run={togglePanel} />}
			</Header>
			<Notices workspace={workspace} />
			{entry ? <Crowd workspace={workspace} /> : <Welcome />}
			{player && (
				<Fragment key={entry!.key}>
					<main>
						{hasMap && showsMap && <WorldMap workspace={workspace} player={player} />}
						<Diagram player={player} />
						{showsPanel && <Panel player={player} />}
					</main>
					<Transport player={player} />
				</Fragment>
			)}
		</>
	);
}
