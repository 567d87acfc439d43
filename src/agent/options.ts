// Checks the options of `bind` and `run`.
import { checkKeys, checkOptional, hasMethod, refuseValue } from "../core/validate";
import type { ContextOptions } from "../types";
import type { Settings } from "./record";

const OPTIONS: ReadonlyArray<keyof ContextOptions> = ["name", "model", "onError", "random", "clock"];

export function readSettings(where: string, options: ContextOptions | undefined, defaults: Settings): Settings {
	if (options === undefined) return defaults;
	checkKeys(where, "option", options, OPTIONS);
	const { name, model, onError, random, clock } = options;
	checkOptional(where, "name", name, "string");
	if (model !== undefined && !typeIs(model, "Instance")) refuseValue(where, "model", "an Instance", model);
	checkOptional(where, "onError", onError, "function");
	if (random !== undefined && !hasMethod(random, "NextNumber")) {
		refuseValue(where, "random", "a Random, or an object with NextNumber", random);
	}
	if (clock !== undefined && clock !== "dt" && !typeIs(clock, "function")) {
		refuseValue(where, "clock", 'a function or "dt"', clock);
	}
	return { scheduler: defaults.scheduler, name, model, onError, random, clock };
}
