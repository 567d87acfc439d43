// The overlay that `bt.show` draws in the game.
import type { Field } from "./callback";

/** The options of `bt.show` and `bt.showAll`. */
export interface ShowOptions {
	/** The one player who sees it. Outside Studio, nothing is drawn without one. */
	readonly player?: Field<Player>;
}
