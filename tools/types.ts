// npm run types
import { writeFileSync } from "node:fs";
import { main } from "./lib/command";
import { ENTRY, generateEntry } from "./lib/luau-types/entry";
import { fromRoot } from "./lib/paths";

main(() => writeFileSync(fromRoot(ENTRY), generateEntry()));
