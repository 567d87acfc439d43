// The context that users hold: its record, with the public methods behind it.
import { rootOf } from "../core/definition";
import { modelOf } from "../core/model";
import type { OwnerServices } from "../core/owner";
import { createState, Slot } from "../core/state";
import { checkAmount, checkColon, entryPoint, refuseValue } from "../core/validate";
import type { Context, ContextOptions } from "../types";
import { createClock, readClock } from "./clock";
import { tickSoon } from "./scheduled-tick";
import { destroy, isDestroyed, isPaused, isStarted, pause, resume, setRate, setTree, start, stop } from "./life-cycle";
import { readSettings } from "./options";
import { chooseProgram } from "./program-choice";
import type { ContextRecord, RunState, Settings } from "./record";
import { reportFaults } from "./reporting";
import { register } from "./registry";
import { tickManually } from "./tick";
import { InstanceLifetime } from "./instance-lifetime";

type MethodName = Exclude<keyof Context, "board" | "agent" | "dt">;
type Method<Name extends MethodName> = (
	context: ContextRecord,
	argument: Parameters<Context[Name]>[0],
) => ReturnType<Context[Name]>;

// `tick` checks its own receiver, to spare a call.
const tick: Method<"tick"> = entryPoint(tickManually);
const methods: Partial<Record<MethodName, Callback>> = {};
const services: OwnerServices = {
	now: (context: ContextRecord) => readClock(context.state[Slot.Clock]),
	reportFaults: (context: ContextRecord, faults) => {
		context.observer?.noteFaults(faults);
		reportFaults(context, faults);
	},
	tickSoon,
};
const METATABLE = { __index: methods, services } as unknown as LuaMetatable<object>;

export function isContext(value: unknown): value is ContextRecord {
	return typeIs(value, "table") && getmetatable(value) === METATABLE;
}

export function addContextMethod<Name extends MethodName>(name: Name, method: Method<Name>): void {
	methods[name] = entryPoint((context: unknown, argument: Parameters<Context[Name]>[0]) => {
		checkColon("ctx", name, isContext(context));
		return method(context, argument);
	});
}

/** api.ts adds the method `trace`, since this layer may not import the recorder. */
const METHODS: { readonly [Name in Exclude<MethodName, "tick" | "trace">]: Method<Name> } = {
	start,
	setRate,
	stop,
	destroy,
	isRunning: isStarted,
	pause,
	resume,
	isPaused,
	isDestroyed,
	getRate: (context) => context.rate,
	setTree,
};
for (const [name, method] of pairs(METHODS)) addContextMethod(name, method as never);

export function contextOf(where: string, value: unknown): ContextRecord {
	if (!isContext(value)) refuseValue(where, "the context", "what bt.bind or bt.run returned", value);
	return value;
}

/** Functions that are called with every new context, as `traceAll` needs. */
export const creationHooks = new Array<(context: ContextRecord) => void>();

export function bindContext(
	where: string,
	defaults: Settings,
	root: unknown,
	board: unknown,
	agent?: unknown,
	options?: ContextOptions,
): Context {
	const definition = rootOf(where, root);
	const settings = readSettings(where, options, defaults);
	const context: ContextRecord = { tick, state: undefined!, board, agent, dt: 0, rate: 0, settings };
	const program = chooseProgram(context, definition);
	const state = (context.state = createState(program.slots, context) as RunState);
	state[Slot.Program] = program;
	state[Slot.Clock] = createClock(settings.clock);
	const model = modelOf(context);
	state[Slot.Lifetime] = typeIs(model, "Instance") && new InstanceLifetime(model);
	setmetatable(context, METATABLE);
	register(context);
	for (const hook of creationHooks) hook(context);
	return context as unknown as Context;
}

export function runContext(
	where: string,
	defaults: Settings,
	root: unknown,
	board: unknown,
	agent?: unknown,
	rate = 0,
	options?: ContextOptions,
): Context {
	checkAmount(where, "rate", rate);
	const context = bindContext(where, defaults, root, board, agent, options);
	start(contextOf(where, context), rate);
	return context;
}
