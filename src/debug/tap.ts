// For `canopy run --trace`, which loads this module itself: hands out every tick of every context as it is recorded.
import { creationHooks } from "../agent/context";
import type { Definition } from "../core/program";
import type { Trace, TraceTick } from "../types";
import { toTrace } from "./export";
import { recorderOf, setTracing } from "./recorder";

/** As in a stream: a tree, and then its ticks. */
type Message = { agent: string; trace: Trace } | { agent: string; tick: TraceTick };

export function tapEveryContext(take: (message: Message) => void): void {
	let recordings = 0;
	creationHooks.push((context) => {
		// The ticks are kept outside the VM, whose heap may be small.
		setTracing(context, 1);
		const recorder = recorderOf(context)!;
		let root: Definition | undefined;
		let agent = "";
		recorder.tap = (tick) => {
			if (root !== recorder.root) {
				[root, agent] = [recorder.root, tostring(++recordings)];
				take({ agent, trace: toTrace(context, []) });
			}
			take({ agent, tick });
		};
	});
}
