//!native
//!optimize 2
// What cooldown, limit and throttle share: each keeps a record of how its child ended.
import type { Compiled } from "../core/compiled";
import type { Site } from "../core/program";
import { OnEnd, withEnding } from "./ending";

/**
 * The child, and what its limiter must call when the child's tick gives a result. That is nothing if the child can
 * also end between ticks, as a task does, or if halts count: the child that comes back then reports every end itself.
 */
export function recordingEnds(site: Site, child: Compiled, record: OnEnd, haltsCount = false): [Compiled, OnEnd?] {
	return haltsCount || child.peekResult ? [withEnding(site, child, record)] : [child, record];
}
