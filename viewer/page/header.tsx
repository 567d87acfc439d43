// The top bar: the choice of an agent or the crowd, and the opening and saving of files.
import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import { Command } from "./controls";
import type { Entry } from "./model/library";
import type { Workspace } from "./model/workspace";

function AgentList({ workspace, chosen }: { workspace: Workspace; chosen: Entry }): VNode {
	const { sources, entries } = workspace.library;
	const choose = (list: HTMLSelectElement): void => workspace.choose(entries.find(({ key }) => key === list.value)!);
	return (
		<select
			id="agents"
			aria-label="Agent"
			value={workspace.showsCrowd ? "" : chosen.key}
			onChange={({ currentTarget }) => choose(currentTarget)}
		>
			{workspace.showsCrowd && (
				<option value="" hidden>
					Choose an agent
				</option>
			)}
			{sources.map((source) => (
				<optgroup key={source.label} label={workspace.titleOf(source)}>
					{source.entries.map(({ key, label, recording }) => (
						<option key={key} value={key}>
							{label + (recording.agent.ended && source.run.isLive ? " (ended)" : "")}
						</option>
					))}
				</optgroup>
			))}
		</select>
	);
}

export function Header({ workspace, children }: { workspace: Workspace; children: ComponentChildren }): VNode {
	const picker = useRef<HTMLInputElement>(null);
	const { entry, showsCrowd, isConnected, library } = workspace;
	const source = showsCrowd ? undefined : entry?.source;
	const openPicked = (input: HTMLInputElement): void => {
		void workspace.open([...input.files!]);
		input.value = "";
	};
	return (
		<header>
			<h1>Canopy</h1>
			{entry && (
				<>
					<Command id="crowd" label="Crowd" shortcut="c" isPressed={showsCrowd} run={() => workspace.toggleCrowd()} />
					<AgentList workspace={workspace} chosen={entry} />
				</>
			)}
			{source && (
				<span id="source" class={source.run.isLive ? "live" : undefined}>
					{workspace.titleOf(source)}
				</span>
			)}
			<span id="connection">
				{isConnected !== undefined && (isConnected ? "Listening for streams" : "Not connected to canopy view")}
			</span>
			<span class="group">{children}</span>
			<Command id="open" label="Open" run={() => picker.current!.click()} />
			{entry && (
				<Command
					id="save"
					label={showsCrowd ? "Save all" : "Save"}
					run={() => workspace.save(showsCrowd ? library.entries : [entry], showsCrowd ? "crowd" : entry.label)}
				/>
			)}
			{source && !source.run.isLive && (
				<Command id="close" label={`Close ${source.label}`} run={() => workspace.close(source)}>
					Close
				</Command>
			)}
			<input
				id="picker"
				ref={picker}
				type="file"
				multiple
				hidden
				onChange={({ currentTarget }) => openPicked(currentTarget)}
			/>
		</header>
	);
}
