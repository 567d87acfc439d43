//!native
//!optimize 2
// guard: asks its condition first on every tick. If that is false or nil, it halts a running child and fails.
import type { Condition, Test } from "../../core/compiled";
import type { Definition } from "../../core/program";
import { Slot } from "../../core/state";
import { checkFunction } from "../../core/validate";
import { define } from "../../core/definition";
import { quietWhenIdle } from "../tracked";

export function guard(child: Definition, condition: Condition): Definition {
	checkFunction("node:guard", "the condition", condition);
	const test = condition as Test;
	return define({
		kind: "guard",
		callback: test,
		children: [child],
		build: (site, [compiled]) => {
			const { id } = site.position;
			const body = quietWhenIdle(compiled);
			const { tick, halt } = body;
			site.offerShape({ is: "guard", test, body });
			site.report((_state, base) => ({ passing: base !== undefined }));
			return {
				...body,
				tick: (board, agent, dt, state, base) => {
					state[Slot.CurrentNode] = id;
					if (test(board, agent)) return tick(board, agent, dt, state, base);
					halt(board, agent, state, base);
					return "failure";
				},
			};
		},
	});
}
