// npm run place
import { main, run } from "./lib/command";
import { buildGame } from "./lib/game";

const PLACE = "build/example.rbxl";

main(async () => {
	await buildGame();
	run("rojo", ["build", "examples/place", "--output", PLACE]);
	console.log(`Open ${PLACE} in Roblox Studio, and press Play.`);
});
