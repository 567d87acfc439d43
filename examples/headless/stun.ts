// A stun, which may land on top of another.
import type { Context } from "@rbxts/canopy";

const stunEnds = new Map<Context, number>();

export function stun(context: Context, seconds: number): void {
	const ends = os.clock() + seconds;
	if (ends <= (stunEnds.get(context) ?? 0)) return;
	stunEnds.set(context, ends);
	context.pause();
	task.delay(seconds, () => {
		// A longer stun may have landed meanwhile.
		if (stunEnds.get(context) !== ends) return;
		stunEnds.delete(context);
		context.resume();
	});
}
