// The examples that are written in Luau use the game's copy of the library, and not the one that TypeScript imports.
import type canopy from "@rbxts/canopy";
import { ReplicatedStorage, ServerScriptService } from "@rbxts/services";
import { at } from "./btrees";

export const gamesCanopy = require(at<ModuleScript>(ReplicatedStorage, "Canopy")) as typeof canopy;

export function requireExample<T>(name: string) {
	return require(at<ModuleScript>(ServerScriptService, `examples.headless.${name}`)) as T;
}
