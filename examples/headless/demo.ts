// What `npm run demo` runs.
import bt from "@rbxts/canopy";
import { playYard } from "./yard";

let explanation = "";
playYard(
	(seconds, who, event) => print("%5.1fs  %-8s  %s".format(seconds, who, event)),
	(context) => (explanation = bt.explain(context)),
);
print(`\nbt.explain, at 6 seconds:\n\n${explanation}`);
