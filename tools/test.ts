// npm test [-- ARGUMENTS OF canopy test]
import { canopy, main } from "./lib/command";
import { buildGame } from "./lib/game";

main(async () => {
	await buildGame();
	// The property tests run for a long time between frames.
	canopy("test", "--project", "game.project.json", "--timeout", "300", "--time", "1e6", ...process.argv.slice(2));
});
