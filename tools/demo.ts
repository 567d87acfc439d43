// npm run demo
import { canopy, main } from "./lib/command";
import { buildGame } from "./lib/game";

main(async () => {
	await buildGame();
	canopy(
		"run",
		"build/game/examples/headless/demo.luau",
		"--project",
		"game.project.json",
		"--players",
		"1",
		"--trace",
		"build/demo-trace.json",
	);
});
