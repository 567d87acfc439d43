// The bars under the header: a file that did not open, a newer run, a tick that is held up, and missing ticks.
import type { VNode } from "preact";
import { Command } from "./controls";
import { incidentsOf } from "./model/history";
import type { Player } from "./model/player";
import type { Workspace } from "./model/workspace";
import { NodeLink } from "./panel/node-link";
import { countOf, formatSeconds } from "./text";

function Problems({ workspace }: { workspace: Workspace }): VNode | null {
	if (workspace.problems.length === 0) return null;
	const dismiss = (): void => {
		workspace.problems = [];
		workspace.changed();
	};
	return (
		<div id="alert" class="notice" role="alert">
			<p>{workspace.problems.join("\n")}</p>
			<Command id="dismiss" label="Dismiss" run={dismiss} />
		</div>
	);
}

function NewerRun({ workspace }: { workspace: Workspace }): VNode | null {
	const { source } = workspace.entry!;
	if (workspace.stateOf(source) !== "ended") return null;
	const newer = workspace.library.sources.findLast(({ run }) => run.isLive);
	if (!newer) return null;
	return (
		<div id="newer-run" class="notice" role="status">
			<p>{`${source.label} has ended, and ${newer.label} is live.`}</p>
			<Command id="watch" label={`Watch ${newer.label}`} run={() => workspace.chooseIn(newer)} />
		</div>
	);
}

function Gaps({ player }: { player: Player }): VNode | null {
	const { gaps, missingCount } = incidentsOf(player.recording.ticks);
	if (gaps.length === 0) return null;
	const next = gaps.find(({ last }) => last >= player.tick!.tick) ?? gaps[0];
	return (
		<div id="gaps" class="notice warning" role="status">
			<p>
				{`Missing: ${countOf(missingCount, "tick")} in ${countOf(gaps.length, "gap")}, with any errors in them. `}
				The game or the viewer had to drop them.
			</p>
			<Command id="next-gap" label="Next gap" run={() => player.seek(next.last + 1)} />
		</div>
	);
}

function LostTick({ player }: { player: Player }): VNode | null {
	const { lostTick, tick } = player;
	if (lostTick === undefined) return null;
	return (
		<div id="lost-tick" class="notice warning" role="status">
			<p>{`Tick ${lostTick}, which you were on, is no longer held. This is tick ${tick!.tick}.`}</p>
			<Command id="stay" label="Stay here" run={() => player.seek(tick!.tick)} />
		</div>
	);
}

function Stall({ player }: { player: Player }): VNode | null {
	const { stalled, waiting } = player.recording.agent;
	if (!stalled) return null;
	const [node, seconds] = stalled;
	const place = waiting?.find(([waiter]) => waiter === node)?.[1];
	return (
		<div id="stall" class="notice warning" role="status">
			<p>
				<NodeLink player={player} box={player.tree.boxOf(node)} />
				{` has yielded${place === undefined ? "" : ` at ${place}`}, and has held up the whole tree for `}
				{`${formatSeconds(seconds)}. Use bt.task for work that yields.`}
			</p>
		</div>
	);
}

export function Notices({ workspace }: { workspace: Workspace }): VNode {
	const { player } = workspace;
	return (
		<>
			<Problems workspace={workspace} />
			{player && <NewerRun workspace={workspace} />}
			{player && <Stall player={player} />}
			{player && <LostTick player={player} />}
			{player && <Gaps player={player} />}
		</>
	);
}
