// npm run build
import { existsSync } from "node:fs";
import { main } from "./lib/command";
import { buildLibrary } from "./lib/library";
import { buildCommand } from "./lib/bundle";
import { fromRoot } from "./lib/paths";

/** In a clone, `npx canopy` links the package into its cache, and npm runs `prepare` for that. */
const isForNpx = process.env.npm_lifecycle_event === "prepare" && process.env.npm_command === "exec";

main(async () => {
	if (isForNpx && ["bin/viewer.html", "out/init.luau"].every((file) => existsSync(fromRoot(file)))) return;
	buildLibrary();
	await buildCommand();
});
