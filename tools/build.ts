// npm run build
import { main } from "./lib/command";
import { buildLibrary } from "./lib/library";
import { buildCommand } from "./lib/bundle";

main(() => {
	buildLibrary();
	buildCommand();
});
