// The selected node: where it is, when it last ran, and the way to its other runs.
import type { VNode } from "preact";
import { Command } from "../controls";
import { visitOf } from "../model/activity";
import { runsOf } from "../model/history";
import type { Player } from "../model/player";
import { Box, pathOf } from "../model/tree";
import { countOf, formatStretch } from "../text";

export function Selected({ player, box }: { player: Player; box: Box }): VNode {
	const { recording, index } = player;
	const runs = runsOf(recording.ticks, box);
	const now = player.tick?.tick ?? 0;
	const latest = runs.findLast(({ first }) => first <= now);
	const describeRuns = (): string => {
		const earlier = "It may have run in ticks that are no longer held.";
		if (runs.length === 0)
			return recording.lacksTicksBefore(recording.ticks.length - 1) ? earlier : "It did not run in this recording.";
		const total = `${countOf(runs.length, "run")} in all.`;
		if (!latest) return `${recording.lacksTicksBefore(index) ? earlier : "It has not run yet."} ${total}`;
		return `${latest.last >= now ? "This run is" : "It last ran in"} ${formatStretch(latest)}. ${total}`;
	};
	return (
		<section id="selected">
			<h2>
				<span>
					{box.name} <span class="quiet">{visitOf(player.tick, box)?.[1] ?? "not visited"}</span>
				</span>
				<Command id="deselect" label="Deselect" shortcut="Escape" run={() => player.select(undefined)}>
					✕
				</Command>
			</h2>
			<small>{pathOf(box)}</small>
			<p>{describeRuns()}</p>
			<div class="tools">
				<Command
					id="previous-run"
					label="Previous run"
					shortcut="p"
					isDisabled={!runs.some(({ first }) => first < now)}
					run={() => player.stepToRun(-1)}
				/>
				<Command
					id="next-run"
					label="Next run"
					shortcut="n"
					isDisabled={!runs.some(({ first }) => first > now)}
					run={() => player.stepToRun(1)}
				/>
			</div>
		</section>
	);
}
