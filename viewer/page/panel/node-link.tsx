// A node's name, which leads to it in the diagram.
import type { VNode } from "preact";
import type { Player } from "../model/player";
import { Box, pathOf } from "../model/tree";

export function NodeLink({ player, box }: { player: Player; box: Box }): VNode {
	return (
		<button class="link" title={pathOf(box)} onClick={() => player.show(box)}>
			{box.name}
		</button>
	);
}
