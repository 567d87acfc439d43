// For `canopy run --trace`, which loads this module itself: hands out every tick of every context.
import type { Trace } from "../../types";
import { TraceFormat } from "../../types/constants";
import { timeNodesBy } from "../record/instrument";
import { ensureTracing, forEveryContext } from "../tracing";
import { Outbox } from "./outbox";

/** Few ticks are held here, since the VM's heap may be small. The command keeps the rest. */
const [TICKS_HELD, FEEDS_A_BATCH] = [30, 8];

/** Passes batches of ticks to `take`, and returns a function that passes on those that are left. */
export function tapEveryContext(stopwatch: () => number, take: (trace: Trace) => void): () => void {
	const outbox = new Outbox(TraceFormat.MaxBytes / 64);
	const flush = (): void => {
		outbox.enqueueQuietFeeds();
		do {
			take(outbox.takeBatch(FEEDS_A_BATCH));
			outbox.confirm();
		} while (outbox.hasBacklog());
	};
	outbox.onRecord = ({ recordings, recorder, sent }) => {
		const isFull = recordings[0].traceBuffer.lastTick - sent >= math.min(recorder.maxTicks, TICKS_HELD);
		if (isFull || recordings.size() > 1 || recorder.errors) flush();
	};
	timeNodesBy(stopwatch);
	forEveryContext((context) => outbox.hold(ensureTracing(context, TICKS_HELD)));
	return flush;
}
