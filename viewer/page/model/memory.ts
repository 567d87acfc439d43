// What a tab remembers over a reload: the view that it showed, and the user's place in each recording.
import type { Place } from "./player";

export interface Memory {
	/** The key of the chosen entry. */
	chosen?: string;
	showsCrowd: boolean;
	/** By the entry's key, with the latest last. */
	places: Map<string, Place>;
}

const KEY = "canopy-viewer-2";
const MAX_PLACES = 200;

export function recall(): Memory {
	try {
		const saved = JSON.parse(sessionStorage.getItem(KEY) ?? "{}") as Partial<Memory>;
		return { chosen: saved.chosen, showsCrowd: saved.showsCrowd ?? false, places: new Map(saved.places) };
	} catch {
		// A browser may deny storage. The page then only starts afresh.
		return { showsCrowd: false, places: new Map() };
	}
}

export function rememberOnLeaving(memory: Memory): void {
	window.addEventListener("pagehide", () => {
		sessionStorage.setItem(KEY, JSON.stringify({ ...memory, places: [...memory.places].slice(-MAX_PLACES) }));
	});
}
