// The editor's own nodes, in terms of Canopy's.
import { reactiveSequence } from "../../nodes/composites/reactive-sequence";
import { selectNode } from "../../nodes/composites/select";
import { memorySelect, sequence } from "../../nodes/composites/sequence";
import { always } from "../../nodes/decorators/always";
import { cooldown } from "../../nodes/decorators/cooldown";
import { invert } from "../../nodes/decorators/invert";
import { limit } from "../../nodes/decorators/limit";
import { countedLoop, loop, StopOn } from "../../nodes/decorators/loop";
import { retry } from "../../nodes/decorators/retry";
import { timeout } from "../../nodes/decorators/timeout";
import { action } from "../../nodes/leaves/action";
import { waitNode } from "../../nodes/leaves/wait";
import type { Definition } from "../../core/program";
import type { Props, Status } from "../../types";
import { BuiltIn, composite, decorator, leaf } from "./built-in";

function readSeconds(props: Props, key: string): number {
	const milliseconds = props.number(key);
	if (milliseconds < 0) error(`property "${key}" is ${milliseconds}; expected 0 or more milliseconds`, 0);
	return milliseconds / 1000;
}

/** Returns a node's `maxLoop`, or nil if it has no bound. */
function readMaxLoop(props: Props): number | undefined {
	const count = props.number("maxLoop", -1);
	if (count < 0 || count === math.huge) return undefined;
	if (count % 1 !== 0) error(`property "maxLoop" is ${count}; expected a whole number`, 0);
	return count;
}

function repeater(stopOn: StopOn, unbounded: (child: Definition) => Definition): BuiltIn {
	return decorator((child, props) => {
		const count = readMaxLoop(props);
		return count === undefined ? unbounded(child) : countedLoop(child, count, stopOn);
	});
}

function constant(status: Status): BuiltIn {
	const returnConstant = (): Status => status;
	return leaf(() => action(returnConstant));
}

export const STANDARD_NODES: Readonly<Record<string, BuiltIn | undefined>> = {
	Sequence: composite(reactiveSequence),
	MemSequence: composite(sequence),
	Priority: composite(selectNode),
	MemPriority: composite(memorySelect),

	Inverter: decorator(invert),
	Repeater: repeater(undefined, (child) => loop(always(child, "success"))),
	RepeatUntilFailure: repeater("failure", loop),
	RepeatUntilSuccess: repeater("success", retry),
	Limiter: decorator((child, props) => limit(child, readMaxLoop(props) ?? math.huge)),
	Cooldown: decorator((child, props) => cooldown(child, readSeconds(props, "milliseconds"))),
	MaxTime: decorator((child, props) => {
		const seconds = readSeconds(props, "maxTime");
		if (seconds === 0) error(`property "maxTime" is 0, as the editor leaves it; set it, in milliseconds`, 0);
		return timeout(child, seconds);
	}),

	Wait: leaf((props) => waitNode(readSeconds(props, "milliseconds"))),
	Succeeder: constant("success"),
	Failer: constant("failure"),
	Runner: constant("running"),
	Error: leaf((_props, label) => action(() => error(`reached the Error node ${label}`, 0))),
};
