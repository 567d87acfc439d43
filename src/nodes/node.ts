// The object that users hold: a frozen definition, with the decorators as its methods.
import type { Definition } from "../core/program";
import { checkColon, entryPoint } from "../core/validate";
import { mapFirst, mapReturn } from "../core/values";
import type { Node } from "../types";
import { always } from "./decorators/always";
import { cooldown } from "./decorators/cooldown";
import { withFinally } from "./decorators/finally";
import { guard } from "./decorators/guard";
import { holding } from "./decorators/holding";
import { invert } from "./decorators/invert";
import { limit } from "./decorators/limit";
import { loop } from "./decorators/loop";
import { restartOn } from "./decorators/restart-on";
import { retry } from "./decorators/retry";
import { serve } from "./decorators/serve";
import { tag } from "./decorators/tag";
import { throttle } from "./decorators/throttle";
import { timeout } from "./decorators/timeout";
import { DEFINITION, isNode } from "../core/definition";

type MethodName = Exclude<keyof Node, "_nominal_Node">;

const DECORATORS: {
	readonly [Name in MethodName]: (child: Definition, ...args: Parameters<Node[Name]>) => Definition;
} = {
	always,
	cooldown,
	finally: withFinally,
	guard,
	holding,
	invert,
	limit,
	loop,
	restartOn,
	retry,
	serve,
	tag,
	throttle,
	timeout,
};

const methods: Record<string, unknown> = {};
const METATABLE = { __index: methods } as unknown as LuaMetatable<object>;

export function toNode(definition: Definition): Node {
	return table.freeze(setmetatable({ [DEFINITION]: definition }, METATABLE)) as unknown as Node;
}

for (const [name, decorate] of pairs(DECORATORS)) {
	const unwrap = (node: unknown): Definition => {
		checkColon("node", name, isNode(node));
		return node[DEFINITION];
	};
	methods[name] = entryPoint(mapReturn(mapFirst(unwrap, decorate), toNode));
}
