//!native
//!optimize 2
// invert: swaps its child's success and failure.
import type { Definition } from "../../core/program";
import { define } from "../../core/definition";

export function invert(child: Definition): Definition {
	return define({
		kind: "invert",
		children: [child],
		build: (site, [compiled]) => {
			const { tick } = compiled;
			site.offerShape({ is: "inverse" });
			return {
				...compiled,
				tick: (board, agent, dt, state, base) => {
					const status = tick(board, agent, dt, state, base);
					if (status === "running") return status;
					return status === "success" ? "failure" : "success";
				},
			};
		},
	});
}
