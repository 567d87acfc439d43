// npm run demo
import { canopy, main } from "./lib/command";
import { buildGame } from "./lib/game";

main(() => {
	buildGame();
	canopy(
		"run",
		"build/game/examples/headless/demo.luau",
		"--project",
		"game.project.json",
		"--trace",
		"build/demo-trace.json",
	);
});
